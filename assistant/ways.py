"""How each kind of message is served: by which agent, and with no model by which tool."""

from dataclasses import dataclass

from assistant.agents import Agent
from assistant.intents import Intent, recognise
from assistant.subjects import content_words, ordinal
from assistant.tools.periods import is_time_word
from courses.api import normalise
from memory.models import Turn


@dataclass(frozen=True)
class Way:
    agent: Agent = Agent.TUTOR
    # Schemas cost tokens, so a round is offered only what its question may need.
    tools: tuple[str, ...] = ("search_modules",)
    # The tool whose result is the answer. With none, the course is searched before any round.
    lookup: str = ""


def _by(agent: Agent, lookup: str, *others: str) -> Way:
    return Way(agent, (lookup, *others), lookup)


WAYS = {
    Intent.SCHEDULE: _by(Agent.SCHEDULER, "mentoring_schedule", "book_mentoring"),
    Intent.MY_BOOKINGS: _by(Agent.SCHEDULER, "my_bookings", "mentoring_schedule"),
    Intent.BOOK: _by(Agent.SCHEDULER, "book_mentoring", "mentoring_schedule"),
    Intent.CANCEL_BOOKING: _by(Agent.SCHEDULER, "cancel_booking", "book_mentoring"),
    Intent.ASK_MENTOR: _by(Agent.SCHEDULER, "ask_mentor"),
    Intent.QUIZZES: _by(Agent.QUIZ_COACH, "list_quizzes", "review_quiz_attempt"),
    Intent.QUIZ_REVIEW: _by(Agent.QUIZ_COACH, "review_quiz_attempt", "list_quizzes"),
    Intent.REVISE: _by(Agent.QUIZ_COACH, "review_quiz_attempt", "list_quizzes"),
    Intent.PRACTICE: _by(Agent.QUIZ_COACH, "practice_question"),
    Intent.PROGRESS: _by(Agent.TUTOR, "my_progress", "course_outline"),
    Intent.OUTLINE: _by(Agent.TUTOR, "course_outline", "search_modules"),
}

_NARROWING = frozenset({"modul", "module", "bab", "kuis", "quiz", "soal", "nomor", "no"})


def way_of(intent: Intent) -> Way:
    return WAYS.get(intent, Way())


def intent_of(turn: Turn, previous: Turn | None) -> Intent:
    """ "Kalau besok?" and "modul 3?" ask again what was just looked up."""
    before = Intent(previous.intent) if previous and previous.intent else Intent.QUESTION
    words = content_words(normalise(turn.message))
    if way_of(before).lookup and words and all(map(_narrows, words)):
        return before
    return recognise(turn.message)


def _narrows(word: str) -> bool:
    return word.isdecimal() or word in _NARROWING or ordinal(word) is not None or is_time_word(word)
