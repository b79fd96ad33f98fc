"""What a short request leaves unsaid, because the messages before it have said it."""

import re

from django.utils import timezone

from assistant.core.intents import Intent
from assistant.understand.intents.features import asks, gist
from assistant.understand.intents.recognition import recognise
from assistant.understand.periods import period_in
from memory.api import earlier_turns, previous_turn
from memory.models import Turn

LONGEST_BARE_REQUEST = 8  # words

# Small talk has no kind.
_NOTHING_TO_PASS_ON = ("", Intent.SIMPLIFY, Intent.ASK_MENTOR, Intent.BOT, Intent.HUMAN)


def words_for(tool: str, turn: Turn) -> str:
    """The student's own words, for a tool that is called without a model."""
    message = turn.message
    if len(message.split()) > LONGEST_BARE_REQUEST:
        return message
    # "Tanyakan ke mentor dong" holds no question of its own.
    if tool == "ask_mentor" and not _holds_a_question(message):
        asked = earlier_turns(turn).exclude(intent__in=_NOTHING_TO_PASS_ON).first()
        return asked.message if asked else message
    # "Book it" means what was just listed.
    if tool == "book_mentoring" and not period_in(message, timezone.localdate()):
        previous = previous_turn(turn)
        if previous and previous.intent == Intent.SCHEDULE:
            return f"{message} {previous.message}"
    return message


def _holds_a_question(message: str) -> bool:
    _request, *rest = re.split(r"[:,]", message)
    asked = (each for each in rest if len(each.split()) > 1 and asks(gist(each)))
    is_announced = bool(message.partition(":")[2].strip())
    return is_announced or any(recognise(each) is not Intent.ASK_MENTOR for each in asked)
