"""The path of a turn."""

from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass

from assistant import smalltalk, tutor
from assistant.fallback import fall_back, try_again
from assistant.searching import Found, search
from budgets.api import ModelUnavailable, Occasion, has_model
from memory.api import Reply
from memory.models import Turn


@dataclass(frozen=True)
class Searched:
    found: Found


@dataclass(frozen=True)
class Draft:
    """The reply so far. A later draft or the end replaces it."""

    reply: Reply


@dataclass(frozen=True)
class Waiting:
    """The model is silent: a chance to notice that the turn was stopped."""


@dataclass(frozen=True)
class Done:
    reply: Reply
    # Set if no model call stands for this turn in the metrics.
    unrecorded: Occasion | None = None


Event = Searched | Draft | Waiting | Done


def answer(turn: Turn, use_model: bool = True) -> Generator[Event, None, None]:
    """Answer a stored student message, ending with exactly one Done."""
    if reply := smalltalk.reply_to(turn):
        yield _unsearched(turn, reply)
        return
    found = search(turn)
    occasion = tutor.occasion_of(turn, found)
    yield Searched(found)
    if use_model and has_model():
        with suppress(ModelUnavailable):  # the gateway has recorded why
            yield from _written(turn, found, occasion)
            return
    yield Done(fall_back(turn, found), occasion)


def failed(turn: Turn) -> Done:
    return _unsearched(turn, try_again(turn))


def _written(turn: Turn, found: Found, occasion: Occasion) -> Generator[Event, None, None]:
    with closing(tutor.write(turn, found, occasion)) as drafts:
        for reply in drafts:
            yield Draft(reply) if reply else Waiting()
    assert reply is not None
    yield Done(reply)


def _unsearched(turn: Turn, reply: Reply) -> Done:
    return Done(reply, Occasion(turn.conversation.course_id, turn.conversation_id, turn.pk))
