"""Fill in what a short request leaves unsaid from the messages before it."""

import re
from itertools import takewhile

from django.utils import timezone

from assistant.core.intents import Intent
from assistant.understand.intents.features import looks_like_question, standard_text
from assistant.understand.intents.recognition import recognise
from assistant.understand.periods import period_in
from assistant.understand.titles import MODULE, QUESTION, QUIZ, attempt_in, number_after
from memory.api import earlier_turns, previous_turn
from memory.models import Turn

LONGEST_BARE_REQUEST = 8  # words
LONGEST_RUN = 4  # turns

# Small talk has no kind.
_NOTHING_TO_PASS_ON = ("", Intent.SIMPLIFY, Intent.ASK_MENTOR, Intent.BOT, Intent.HUMAN)


def tool_argument(tool: str, turn: Turn) -> str:
    """The student's own words, for a tool that is called without a model."""
    message = turn.message
    if len(message.split()) > LONGEST_BARE_REQUEST:
        return message
    # "Tanyakan ke mentor dong" holds no question of its own.
    if tool == "ask_mentor" and not _holds_a_question(message):
        earlier = earlier_turns(turn).filter(forgotten=[]).exclude(intent__in=_NOTHING_TO_PASS_ON)
        asked = earlier.first()
        return asked.message if asked else message
    # "Book it" means what was just listed.
    if tool == "book_mentoring" and not _names_a_time(message):
        previous = previous_turn(turn)
        if previous and previous.intent == Intent.SCHEDULE:
            return f"{message}. {previous.message}"
    if tool in ("book_mentoring", "move_booking") and not _names_a_time(message):
        return _with_earlier_requests(turn)
    if tool == "review_quiz_attempt":
        return _with_earlier_attempt(turn)
    return message


def _names_a_time(message: str) -> bool:
    period = period_in(message, timezone.localdate())
    return bool(period.days or period.hours)


def _with_earlier_requests(turn: Turn) -> str:
    """Put the earlier requests before one that only narrows them: "jangan pagi" (not mornings)."""
    if not period_in(turn.message, timezone.localdate()).excluded:
        return turn.message
    return ". ".join([*reversed(_same_kind_before(turn)), turn.message])


def _with_earlier_attempt(turn: Turn) -> str:
    """Add the attempt or question number that a message leaves out, from the earlier ones."""
    message = turn.message
    named = _attempt_and_question(message)
    if named.count(None) != 1 or re.search(rf"\b(?:{QUIZ}|{MODULE})", message, re.IGNORECASE):
        return message
    missing = named.index(None)
    earlier = (_attempt_and_question(text)[missing] for text in _same_kind_before(turn))
    number = next((n for n in earlier if n is not None), None)
    return f"{message}, {('attempt', 'question')[missing]} {number}" if number else message


def _attempt_and_question(message: str) -> tuple[int | None, int | None]:
    attempt, rest = attempt_in(message)
    return attempt, number_after(QUESTION, rest)


def _same_kind_before(turn: Turn) -> list[str]:
    """The run of messages of this kind that led up to it, newest first."""
    run = takewhile(lambda old: old.intent == turn.intent, earlier_turns(turn)[:LONGEST_RUN])
    return [old.message for old in run]


def _holds_a_question(message: str) -> bool:
    _request, *rest = re.split(r"[:,]", message)
    asked = (
        part for part in rest if len(part.split()) > 1 and looks_like_question(standard_text(part))
    )
    is_announced = bool(message.partition(":")[2].strip())
    return is_announced or any(recognise(part) is not Intent.ASK_MENTOR for part in asked)
