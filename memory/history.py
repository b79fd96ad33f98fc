"""What a turn gets to know of the turns before it. It doesn't grow with the conversation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from memory.models import Summary, Turn
from memory.replies import Source
from text.sentences import split_sentences
from text.terms import terms

RECENT_TURNS = 6
# Twice the turns between two summaries, so that one late summary leaves no gap.
WINDOW = 12

BULKY_FIELDS = ("evidence", "packed", "packets")

_MARKS = re.compile(r" (?:\[\d+\])+(?=[.,;:!?]|$)", re.MULTILINE)


@dataclass(frozen=True)
class Exchange:
    """An earlier turn, without what the student has had forgotten."""

    number: int
    message: str
    reply: str = ""
    # What kind of message it was taken for.
    intent: str = ""
    is_answered: bool = True


@dataclass(frozen=True)
class History:
    summary: str = ""
    summarised_through: int = 0
    # Replies up to this turn may repeat a forgotten fact, so only a follow-up gets one.
    doubted_through: int = 0
    # Newest first.
    exchanges: tuple[Exchange, ...] = ()


def recent_turns(turn: Turn) -> list[Turn]:
    """The last few questions, newest first. Greetings and thanks don't count."""
    if turn.number == 1:
        return []
    return list(earlier_turns(turn).exclude(question="")[:RECENT_TURNS])


def previous_turn(turn: Turn) -> Turn | None:
    """The turn just before, unless this one may not know of it."""
    return earlier_turns(turn).filter(number=turn.number - 1).first() if turn.number > 1 else None


def earlier_turns(turn: Turn) -> QuerySet[Turn]:
    """The turns before this one that it may know of, newest first."""
    if turn.number == 1:
        return Turn.objects.none()
    return turn.conversation.turns.filter(turn.may_know, number__lt=turn.number).defer(
        *BULKY_FIELDS
    )


def history_of(turn: Turn) -> History:
    """Load a turn's history, in two queries however long the conversation."""
    if turn.number == 1:
        return History()
    window = earlier_turns(turn).filter(number__gte=turn.number - WINDOW).defer("citations")
    exchanges = exchanges_of(window)
    summary = Summary.objects.filter(conversation=turn.conversation_id).first() or Summary()
    # A mentor may be asked about an old turn, and is then told nothing of those after it.
    if summary.through > turn.number or (summary.is_private and not turn.is_private):
        return History(doubted_through=summary.doubted_through, exchanges=exchanges)
    return History(summary.text, summary.through, summary.doubted_through, exchanges)


def exchanges_of(turns: Iterable[Turn]) -> tuple[Exchange, ...]:
    """Convert turns to exchanges, leaving out greetings and thanks."""
    return tuple(exchange_of(turn) for turn in turns if turn.intent or turn.source != Source.RULE)


def exchange_of(turn: Turn) -> Exchange:
    # A reply that quotes memory would keep a fact alive after the student has deleted it.
    is_recital = turn.intent != "revise" and any(t["name"] == "recall_memory" for t in turn.tools)
    message, reply = turn.remembered, "" if is_recital or turn.is_answer_withheld else turn.answer
    if message != turn.message:
        # "Untuk usaha kopimu, …" would bring the forgotten fact back.
        forgotten = set(terms(turn.message)) - set(terms(message))
        reply = "\n".join(s for s in split_sentences(reply) if forgotten.isdisjoint(terms(s)))
    return Exchange(turn.number, message, reply, turn.intent, turn.source != Source.NOT_FOUND)


def gist_of(reply: str) -> str:
    """A reply on one line, without its citation marks."""
    return " ".join(_MARKS.sub("", reply).split())
