"""What a short request leaves unsaid, because the messages before it have said it."""

import re
from itertools import takewhile

from django.utils import timezone

from assistant.core.intents import Intent
from assistant.understand.intents.features import asks, gist
from assistant.understand.intents.recognition import recognise
from assistant.understand.periods import period_in
from assistant.understand.titles import MODULE, QUESTION, QUIZ, attempt_in, number_after
from memory.api import earlier_turns, previous_turn
from memory.models import Turn

LONGEST_BARE_REQUEST = 8  # words
LONGEST_RUN = 4  # turns

# Small talk has no kind.
_NOTHING_TO_PASS_ON = ("", Intent.SIMPLIFY, Intent.ASK_MENTOR, Intent.BOT, Intent.HUMAN)


def words_for(tool: str, turn: Turn) -> str:
    """The student's own words, for a tool that is called without a model."""
    message = turn.message
    if len(message.split()) > LONGEST_BARE_REQUEST:
        return message
    # "Tanyakan ke mentor dong" holds no question of its own.
    if tool == "ask_mentor" and not _holds_a_question(message):
        asked = (
            earlier_turns(turn).filter(forgotten=[]).exclude(intent__in=_NOTHING_TO_PASS_ON).first()
        )
        return asked.message if asked else message
    # "Book it" means what was just listed.
    if tool == "book_mentoring" and not _names_a_time(message):
        previous = previous_turn(turn)
        if previous and previous.intent == Intent.SCHEDULE:
            return f"{message}. {previous.message}"
    if tool in ("book_mentoring", "move_booking") and not _names_a_time(message):
        return _with_earlier_wishes(turn)
    if tool == "review_quiz_attempt":
        return _with_earlier_attempt(turn)
    return message


def _names_a_time(message: str) -> bool:
    period = period_in(message, timezone.localdate())
    return bool(period.days or period.hours)


def _with_earlier_wishes(turn: Turn) -> str:
    """ "Jangan pagi" narrows the request before it, and doesn't replace it."""
    if not period_in(turn.message, timezone.localdate()).excluded:
        return turn.message
    return ". ".join([*reversed(_same_kind_before(turn)), turn.message])


def _with_earlier_attempt(turn: Turn) -> str:
    """ "Kalau nomor 3?" stays in the attempt, and "kalau percobaan kedua?" with the question."""
    message = turn.message
    named = _attempt_and_question(message)
    if named.count(None) != 1 or re.search(rf"\b(?:{QUIZ}|{MODULE})", message, re.IGNORECASE):
        return message
    missing = named.index(None)
    earlier = (_attempt_and_question(each)[missing] for each in _same_kind_before(turn))
    number = next((each for each in earlier if each is not None), None)
    return f"{message}, {('attempt', 'question')[missing]} {number}" if number else message


def _attempt_and_question(message: str) -> tuple[int | None, int | None]:
    attempt, rest = attempt_in(message)
    return attempt, number_after(QUESTION, rest)


def _same_kind_before(turn: Turn) -> list[str]:
    """The run of messages of this kind that led up to it, newest first."""
    run = takewhile(lambda each: each.intent == turn.intent, earlier_turns(turn)[:LONGEST_RUN])
    return [each.message for each in run]


def _holds_a_question(message: str) -> bool:
    _request, *rest = re.split(r"[:,]", message)
    asked = (each for each in rest if len(each.split()) > 1 and asks(gist(each)))
    is_announced = bool(message.partition(":")[2].strip())
    return is_announced or any(recognise(each) is not Intent.ASK_MENTOR for each in asked)
