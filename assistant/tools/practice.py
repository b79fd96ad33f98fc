"""The quiz coach's practice questions."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.intents import Intent
from assistant.core.results import ToolOutput
from assistant.practice.review import review_status
from assistant.practice.rounds import begin_round
from assistant.replies.markdown import plain
from assistant.tools.quizzes import quizzes_version
from assistant.tools.registry import Text, ToolContext, tool
from assistant.tools.studies import why_locked
from assistant.understand.titles import MODULE, module_named, number_after


@tool(Agent.QUIZ_COACH, gettext_lazy("A practice question"), quizzes_version, cacheable=False)
def practice_question(call: ToolContext, about: Text = "", review: bool = False) -> ToolOutput:
    """Start a round of practice on `about`, a topic or module, or of the daily `review`."""
    if review or call.asker.turn.intent == Intent.DUE_REVIEW:
        return ToolOutput(begin_round(call.asker, about, True) or review_status(call.asker))
    if number_after(MODULE, about) is not None:
        module = module_named(call.asker.overview().modules, about)
        if module is None:
            return ToolOutput(_("I can't find that module."))
        if reason := why_locked(module):
            return ToolOutput(f"**{plain(module.entry.title)}**: {reason}")
    none = _("I have no new practice question for you in this course.")
    return ToolOutput(begin_round(call.asker, about) or none)
