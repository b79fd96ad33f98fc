"""The routing table: one row for each intent."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from assistant.core.agents import Agent
from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.handlers import fixed_replies as say
from assistant.handlers.administration import add_student_status, administration, certificate
from assistant.handlers.apply import apply, encourage
from assistant.handlers.assignments import (
    add_own_status,
    assignment_status,
    coach,
    decline_to_write,
)
from assistant.handlers.explain import explain, skip_if_repeated
from assistant.handlers.fixed_replies import fixed_reply
from assistant.handlers.question import Handler, answer_question
from assistant.handlers.records import from_records, on_request, review_quiz, start_review
from assistant.handlers.summary import summarise, summary_key
from memory.api import Reply, Source


@dataclass(frozen=True)
class Route:
    # What staff are shown.
    title: object
    handler: Handler = answer_question
    agent: Agent = Agent.TUTOR
    # Schemas cost tokens, so the first round is offered only these beside the search.
    # Without a model, the first of them answers.
    tools: tuple[str, ...] = ()
    # What becomes of a verified answer. None passes it over.
    on_verified: Callable[[TurnContext, Message, Reply], Reply | None] | None = None
    # What, other than its question, makes a reply the same for every student.
    share_key: Callable[[TurnContext, Message], tuple[object, ...]] | None = None


def _records(title: object, agent: Agent, *tools: str, is_informative: bool = False) -> Route:
    """A route whose first tool is called in advance."""
    return Route(title, from_records(tools[0], is_informative), agent, tools)


def _request(title: object, agent: Agent, *tools: str) -> Route:
    return Route(title, on_request(tools[0]), agent, tools)


_TUTOR, _COACH, _SCHEDULER = Agent.TUTOR, Agent.QUIZ_COACH, Agent.SCHEDULER

ROUTES = {
    Intent.QUESTION: Route(_("A question about the material")),
    Intent.SCHEDULE: _records(
        _("The schedule, a link or a recording"),
        _SCHEDULER,
        "mentoring_schedule",
        "book_mentoring",
        is_informative=True,
    ),
    Intent.MY_BOOKINGS: _records(
        _("Their bookings"), _SCHEDULER, "my_bookings", "mentoring_schedule"
    ),
    Intent.BOOK: _request(_("Booking a session"), _SCHEDULER, "book_mentoring", "move_booking"),
    Intent.CANCEL_BOOKING: _request(
        _("Cancelling a booking"), _SCHEDULER, "cancel_booking", "move_booking"
    ),
    Intent.MOVE_BOOKING: _request(_("Moving a booking"), _SCHEDULER, "move_booking"),
    Intent.ASK_MENTOR: _request(_("A question for a mentor"), _SCHEDULER, "ask_mentor"),
    Intent.QUIZZES: _records(
        _("Scores, deadlines and attempts left"),
        _COACH,
        "list_quizzes",
        "review_quiz_attempt",
        is_informative=True,
    ),
    Intent.QUIZ_REVIEW: Route(
        _("Why an answer was wrong"), review_quiz, _COACH, ("review_quiz_attempt", "list_quizzes")
    ),
    Intent.QUIZ_ANSWERS: Route(_("Asking for a quiz’s answers")),
    Intent.ASSIGNMENT: Route(
        _("An assignment’s dates, rubric or mark"),
        assignment_status,
        _COACH,
        ("my_assignments",),
        on_verified=add_own_status,
    ),
    Intent.COACHING: Route(_("A draft of an assignment"), coach, tools=("my_assignments",)),
    Intent.DO_MY_WORK: Route(
        _("Asking Pandu to write an assignment"), decline_to_write, tools=("my_assignments",)
    ),
    Intent.PRACTICE: _request(_("Asking for practice"), _COACH, "practice_question"),
    Intent.DUE_REVIEW: Route(
        _("Asking for the daily review"), start_review, _COACH, ("practice_question",)
    ),
    Intent.REVISE: _records(_("What to read again"), _TUTOR, "recall_memory", "my_progress"),
    Intent.PROGRESS: _records(_("Their progress"), _TUTOR, "my_progress", "course_outline"),
    Intent.OUTLINE: _records(
        _("What the course holds"), _TUTOR, "course_outline", is_informative=True
    ),
    Intent.RECALL: _records(_("What Pandu remembers of them"), _TUTOR, "recall_memory"),
    Intent.FORGET: _request(_("Asking Pandu to forget"), _TUTOR, "forget_memory"),
    Intent.SUMMARY: Route(_("Asking for a summary"), summarise, share_key=summary_key),
    Intent.SIMPLIFY: Route(_("Asking for simpler words"), explain, on_verified=skip_if_repeated),
    Intent.APPLY: Route(_("Advice for their own business"), apply),
    Intent.FEEDBACK: Route(_("Feedback on their own text"), apply),
    Intent.DRAFT: Route(_("Asking Pandu to write something"), apply),
    Intent.CALCULATE: Route(_("A sum with their own figures"), apply),
    Intent.DISCOURAGED: Route(_("Feeling discouraged"), encourage),
    Intent.DISTRESS: Route(_("Self-harm or a crisis")),
    Intent.STATEMENT: Route(_("Telling about themselves"), say.statement),
    Intent.OPENER: Route(_("An opener with no question"), fixed_reply(say.invitation)),
    Intent.HELP: Route(_("Trouble with the site"), fixed_reply(say.trouble, offers_mentor=True)),
    Intent.SCREENSHOT: Route(_("A picture or screenshot"), say.picture),
    Intent.NEWS: Route(
        _("Announcements"), fixed_reply(say.news, is_informative=True, source=Source.EXTRACT)
    ),
    Intent.BOT: Route(_("Asking whether Pandu is a bot"), fixed_reply(say.capabilities)),
    Intent.HUMAN: Route(_("Asking for a person or a contact"), say.contact),
    Intent.PRIVACY: Route(_("Privacy"), fixed_reply(say.privacy)),
    Intent.CERTIFICATE: Route(
        _("Their certificate"),
        certificate,
        tools=("my_certificate",),
        on_verified=add_student_status,
    ),
    Intent.ADMIN: Route(
        _("Payment, certificate or account"), administration, on_verified=add_student_status
    ),
}
