"""The tutor's tool on long-term memory: what the student told, and what they should review."""

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.core.agents import Agent
from assistant.core.intents import Intent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.practice.review import review_link
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.registry import Text, ToolContext, tool
from courses.outline import ModuleEntry
from courses.progress.deck import Deck
from courses.progress.firmness import section_standings
from courses.progress.overview import Step
from courses.progress.revision import RevisionPlan, WeakLesson, WeakQuiz, plan_revision
from memory import api as memory

MOST_LESSONS, MOST_FOUNDATIONS = 6, 3
LONGEST_MESSAGE = 160


# What the student deletes must not be served again, so nothing is cached.
@tool(Agent.TUTOR, gettext_lazy("What Pandu remembers"), lambda asker: "", cacheable=False)
def recall_memory(call: ToolContext, about: Text = "", review: bool = False) -> ToolOutput:
    """What the student said earlier, in any conversation, on `about`. With `review`, the lessons
    to go over again, by their wrong quiz answers."""
    turn = call.asker.turn
    if review or turn.intent == Intent.REVISE:
        return ToolOutput(_review_advice(call.asker))
    return ToolOutput(_recall(call.asker, about or turn.message))


def memory_link(asker: StudentContext) -> str:
    """A link to the memory page. Empty for the preview student, who has none."""
    return "" if asker.student.is_preview else link(_("What Pandu remembers"), reverse("memory"))


def _recall(asker: StudentContext, about: str) -> str:
    if asked := memory.earlier_messages(asker.turn, about):
        return paragraphs(_("Earlier, you asked:"), _quotes(asked))
    if said := memory.search_memory(asker.turn, about):
        return paragraphs(_("This is what you have told me:"), _quotes(said), memory_link(asker))
    if not memory.has_memory(asker.student.pk):
        words = _("Your memory is switched off, so I don't keep what you tell me.")
    else:
        words = _("I don't remember you telling me that. Tell me, and I'll keep it in mind.")
    return paragraphs(words, memory_link(asker))


def _quotes(texts: list[str]) -> str:
    return bullets(f"“{plain(Truncator(text).chars(LONGEST_MESSAGE))}”" for text in texts)


def _review_advice(asker: StudentContext) -> str:
    """What to go over again, by the daily review and by the quizzes."""
    overview = asker.overview()
    found, deck = plan_revision(asker.student, overview), Deck(asker.student, overview)
    shaky = [section for section in section_standings(deck.items(), deck.today) if section.shaky]
    is_quizzed = found.lessons or found.quizzes
    return paragraphs(
        _quiz_advice(found, overview.resume) if is_quizzed or not shaky else "",
        _("In practice you are still shaky on:") if shaky else "",
        bullets((link(section.title, section.url) for section in shaky), MOST_LESSONS),
        review_link(asker, deck.workload.left) if deck.workload.left else "",
    )


def _quiz_advice(found: RevisionPlan, step: Step | None) -> str:
    onward = _("Next: %(step)s") % {"step": link(step.title, step.url)} if step else ""
    if not found.has_results:
        return paragraphs(_("Once you have finished a quiz, I can tell what to review."), onward)
    if not (found.lessons or found.quizzes):
        if found.is_withheld:
            text = _("From the quiz results that I may show, nothing stands out.")
            return paragraphs(text, onward)
        return paragraphs(_("You got everything right in your latest quiz attempts."), onward)
    foundations = bullets(map(_module, found.foundations[:MOST_FOUNDATIONS]))
    return paragraphs(
        _("Going by your latest quiz attempts, these are worth reading again:"),
        bullets([*map(_lesson, found.lessons), *map(_quiz, found.quizzes)], MOST_LESSONS),
        _("If that is still hard, go back to what it builds on:") if foundations else "",
        foundations,
    )


def _lesson(weak: WeakLesson) -> str:
    title = link(weak.lesson.title, weak.lesson.url)
    count = ngettext("%(count)d question missed", "%(count)d questions missed", weak.missed)
    return f"{title} ({count % {'count': weak.missed}})" if weak.missed else title


def _quiz(weak: WeakQuiz) -> str:
    values = {"module": _module(weak.module), "quiz": link(weak.review.title, weak.review.url)}
    return _("%(module)s, going by your score in %(quiz)s") % values


def _module(module: ModuleEntry) -> str:
    first = next((lesson for lesson in module.lessons if lesson.is_readable), None)
    return link(module.title, first.url) if first else plain(module.title)
