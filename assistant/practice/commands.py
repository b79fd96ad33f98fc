"""Recognise "stop", "more" and unreadable answers in a practice round."""

import re
from enum import Enum, auto

from assistant.core.intents import Intent
from assistant.models import PracticeQuestion, Side
from assistant.practice.answers import response_in
from memory.models import Turn
from text.spelling import normalise
from text.terms import split_words

_STOP = re.compile(r"(?:stop|berhenti|udahan|sudahan|selesai|quit|enough)(?: dulu| saja| now)*")
_MORE = re.compile(r"(?:mau |tambah |satu |one |\d+ )?(?:lagi|more|again|another(?: one| round)?)")
# Letters and numbers that pick nothing, such as "E" of four choices.
_CODES = re.compile(r"(?:\d{0,2}[a-z]?(?: |$)){1,12}")


class PracticeCommand(Enum):
    STOP = auto()
    MORE = auto()
    UNREADABLE = auto()


def command_in(
    turn: Turn, previous: Turn | None
) -> tuple[PracticeCommand, PracticeQuestion] | None:
    """The command in a message, if any, with the question that was last asked."""
    if previous is None or previous.intent not in (Intent.PRACTICE, Intent.DUE_REVIEW):
        return None
    asked = PracticeQuestion.objects.filter(turn__conversation=turn.conversation_id)
    last = asked.filter(turn__number__lt=turn.number).order_by("turn__number").last()
    if last is None or not (text := " ".join(split_words(normalise(turn.message)))):
        return None
    if last.turn_id != previous.pk:
        return (PracticeCommand.MORE, last) if _MORE.fullmatch(text) else None
    response = response_in(last.item, turn.message)
    # "Stop" may be the very word that a short answer asks for.
    is_key = any(split_words(answer.text) == [text] for answer in last.item.content.answers)
    if _STOP.fullmatch(text) and not is_key:
        return PracticeCommand.STOP, last
    is_unreadable = response is None and last.side != Side.FRONT and _CODES.fullmatch(text)
    return (PracticeCommand.UNREADABLE, last) if is_unreadable else None
