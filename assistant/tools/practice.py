"""The quiz coach's practice questions."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.practice.asking import begin_round
from assistant.tools.quizzes import quizzes_version
from assistant.tools.registry import Call, Result, Text, tool


@tool(gettext_lazy("A practice question"), quizzes_version, cacheable=False)
def practice_question(call: Call, about: Text = "") -> Result:
    """Start a round of practice on `about`, a topic or module. Pass the question on word for
    word. The student's answer is marked for you."""
    none = _("I have no new practice question for you in this course.")
    return Result(begin_round(call.asker, about) or none)
