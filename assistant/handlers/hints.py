"""Hints before answers: a nudge, then the concept, then a similar case that is worked out.

They are for a problem to be solved. A question about what the course says is simply answered.
"""

from dataclasses import replace
from itertools import takewhile

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.question import offer_mentor
from assistant.llm.instructions import prompt_text
from assistant.replies.markdown import link, paragraphs
from assistant.replies.quotes import quote_reply
from assistant.tools.calls import search_course
from common.precompiled import precompiled
from courses.models import Question as QuizQuestion
from courses.models import Quiz
from courses.search.blocks import blocks_of
from courses.search.results import Evidence, Excerpt, SearchRequest
from memory.api import Reply, Source
from text.spelling import normalise
from text.terms import split_words

STAGES = 3
# A shorter question of a quiz is one that any student might ask by themselves.
SHORTEST_COPIED = 6  # words
LONGEST_REQUEST = 6  # words

_ORIGIN = "hint:"
_ASKS_FOR_MORE = {"petunjuk", "hint", "clue", "lagi", "jawabannya", "another", "more", "answer"}


def hint_plan(context: TurnContext, message: Message) -> Plan | None:
    """Plan a hint, if the message is a problem that gets hints or asks for the next one."""
    if (due := _problem_and_stage(context, message)) is None:
        return None
    problem, stage = due
    origin = f"{_ORIGIN}{stage}"

    def without_model(best: Evidence) -> Reply:
        if stage < STAGES:
            closing = _("Give it a try. If you are still stuck, ask for another hint.")
        else:
            closing = offer_mentor(context, problem)
        helped = hint(context, best, stage)
        return replace(helped, text=paragraphs(helped.text, closing), origin=origin)

    return Plan(
        search_course(context, SearchRequest(normalise(problem))),
        without_model,
        # Only a worked case takes writing, and a model can't be trusted to hold an answer back.
        uses_model=stage == STAGES and context.asker.course.allows_own_words,
        task=prompt_text("similar"),
        polish=lambda reply: replace(reply, origin=origin),
        looks_back=True,
    )


def hint(context: TurnContext, evidence: Evidence, stage: int) -> Reply:
    """Give a stage's hint: a nudge, then the block that answers, then its whole section."""
    if stage > 1 and evidence.coverage:
        excerpt = evidence.excerpts[0]
        block = next(block for block in blocks_of(excerpt.quotes, {}) if excerpt.cited[0] in block)
        quoted = quote_reply([excerpt if stage == STAGES else Excerpt(excerpt.cited, block)])
        lead = _("The course says:") if stage == STAGES else _("The idea behind it:")
        return replace(quoted, text=paragraphs(lead, quoted.text))
    nudge = _("What is being asked, and what do you already know? Write both down first.")
    places = (quote for quote in evidence.nearest if not quote.lesson_key.startswith("@"))
    if evidence.coverage and (best := next(places, None)):
        section = link(best.headings[0], context.asker.url_of(best))
        nudge += " " + _("Then look in %(lesson)s.") % {"lesson": section}
    return Reply(nudge, Source.RULE)


def _problem_and_stage(context: TurnContext, message: Message) -> tuple[str, int] | None:
    previous, turn = message.previous, context.turn
    if previous and previous.origin.startswith(_ORIGIN) and _wants_more(message):
        earlier = turn.conversation.turns.filter(number__lt=turn.number)[:STAGES]
        run = list(takewhile(lambda turn: turn.origin != f"{_ORIGIN}1", earlier))
        stage = int(previous.origin.removeprefix(_ORIGIN)) + 1
        problem = earlier[len(run)].message if stage <= STAGES else ""
        return (problem, stage) if problem else None  # a picture alone leaves no words
    is_a_sum = message.intent is Intent.CALCULATE and context.asker.course.hints_first
    problem = message.question.text if context.reading else message.text
    return (problem, 1) if is_a_sum or _is_copied(context, message) else None


def _wants_more(message: Message) -> bool:
    words = split_words(normalise(message.text))
    is_request = len(words) <= LONGEST_REQUEST and not _ASKS_FOR_MORE.isdisjoint(words)
    return is_request or message.intent is Intent.SIMPLIFY


def _is_copied(context: TurnContext, message: Message) -> bool:
    """Whether the message holds a question of a quiz that gives hints first."""
    words = _plain_words(f"{message.text} {context.reading}")
    if len(words) < SHORTEST_COPIED:
        return False
    if not _any_with_hints(context.asker.course.pk):  # as in most courses, and much quicker to ask
        return False
    announced = context.asker.course.quizzes.with_hints().announced_to(context.asker.student)
    texts = QuizQuestion.objects.filter(quiz__in=announced).values_list("text", flat=True)
    asked = (quiz for text in texts if len(quiz := _plain_words(text)) >= SHORTEST_COPIED)
    return any(" ".join(quiz) in " ".join(words) for quiz in asked)


def _plain_words(text: str) -> list[str]:
    return [word for word in split_words(text) if word.isalnum()]


@precompiled
def _any_with_hints(course_id: int) -> QuerySet[Quiz, int]:
    quizzes = Quiz.objects.with_hints().filter(course=course_id)
    return quizzes.order_by().values_list("pk", flat=True)[:1]
