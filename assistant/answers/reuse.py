"""Which turns may share an answer, and in what form it is kept."""

import re
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Self
from uuid import UUID

from django.utils import timezone

from assistant.core.agents import Agent
from assistant.core.context import TurnContext
from assistant.core.events import Event, TurnDetails, Waiting
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.llm.instructions import standing_rules
from assistant.llm.model_round import RoundOutput
from assistant.replies.citations import cites_only
from assistant.understand.periods import period_in
from budgets import api as budgets
from memory.api import Reply, Source, dump_citation, load_citation
from memory.models import Turn
from text.canonical import canonical
from text.terms import split_words

# For the turn that is writing the same answer. After that there is still time to write one.
LONGEST_WAIT_SECONDS = 25
PAUSE_SECONDS = 0.2

_ORIGIN = "reused:"
_is_off = threading.Event()

# It may name what stands in for the question and the material.
SharedAs = Callable[[TurnContext, Message], tuple[object, ...]]


@contextmanager
def without_reuse() -> Iterator[None]:
    """Meanwhile no turn of this process is served an earlier answer, or leaves one."""
    _is_off.set()
    try:
        yield
    finally:
        _is_off.clear()


class Reuse:
    """A turn's use of the reuse store. Leaving it releases the turn's claim."""

    def __init__(self, context: TurnContext, message: Message, shared_as: SharedAs) -> None:
        self._context, self._message, self._shared_as = context, message, shared_as
        self._has_claim = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def find_or_claim(self) -> Generator[Event, None, Reply | None]:
        """With no answer to reuse, this turn may become the one that others wait for."""
        context = self._context
        # "Answer again" asks for something else.
        if not self._keys or context.turn.attempt > 1:
            return None
        if reply := (yield from self.find()):
            return reply
        self._has_claim = budgets.claim_answer(
            self._keys[0], context.occasion, context.turn.lease_until
        )
        if not self._has_claim:
            until = time.monotonic() + LONGEST_WAIT_SECONDS
            while budgets.is_claimed(self._keys[0]) and time.monotonic() < until:
                yield Waiting()
                time.sleep(PAUSE_SECONDS)
            context.asker.look_again()
        return (yield from self.find())

    def find(self, since: datetime | None = None) -> Generator[Event, None, Reply | None]:
        entry = budgets.find_answer(self._keys, since) if self._keys else None
        if entry is None or (kept := entry.answer) is None:
            return None
        yield TurnDetails(kept["fields"])
        citations = tuple(map(load_citation, kept["citations"]))
        return Reply(kept["text"], Source.REUSED, citations, origin=f"{_ORIGIN}{entry.turn_id}")

    def keep(self, plan: Plan, written: RoundOutput, reply: Reply) -> None:
        context = self._context
        state = context.state
        is_partial = any(each.is_partial for each in state.searches)
        is_whole = not (written.is_cut_short or state.troubled_tools or is_partial)
        is_sound = reply.source == Source.MODEL and cites_only(written.text, state.citable)
        # Its key names only its own lessons, and a further call may have read what others can't.
        has_strayed = plan.is_for_everyone and any(each.round for each in state.called)
        is_own = state.is_personal or has_strayed or _has_unread_words(self._message.text)
        may_share = not (is_own or context.rules.withhold(reply))
        if self._keys and reply.citations and is_whole and is_sound and may_share:
            kept = {
                "text": reply.text,
                "citations": [dump_citation(each) for each in reply.citations],
                "fields": {"evidence": context.noted().fields["evidence"]},
            }
            leading = [*state.quotes[:1], *(each.quote for each in reply.citations)]
            used_lesson = any(each.lesson_id == context.turn.open_lesson_id for each in leading)
            budgets.store_answer(self._keys[0 if used_lesson else -1], context.occasion, kept)

    def release(self) -> None:
        # An earlier attempt may have died with its claim.
        if self._has_claim or self._context.turn.attempt > 1:
            self._has_claim = False
            budgets.release_claims(self._context.turn.pk)

    @cached_property
    def _keys(self) -> list[str]:
        """With the open lesson, and then without it. None at all if the answer can't be shared."""
        context, asker = self._context, self._context.asker
        has_model = budgets.has_model() and asker.student.uses_model
        if not has_model or asker.draft or _is_off.is_set():
            return []
        if shared := self._shared_as(context, self._message):
            return [budgets.reuse_key(*shared, *self._setting())]
        message = self._message
        question = canonical(message.question.text)
        stands_alone = not (message.parts or message.is_follow_up or message.question.follows)
        if message.intent is not Intent.QUESTION or not (question and stands_alone):
            return []
        if period_in(message.text, timezone.localdate()).days:
            return []
        same = (question, context.material, asker.ratio, *self._setting())
        lessons = dict.fromkeys([context.turn.open_lesson_id, None])
        return [budgets.reuse_key(*same, lesson) for lesson in lessons]

    def _setting(self) -> tuple[object, ...]:
        context = self._context
        prompt = context.asker.language, standing_rules(Agent.TUTOR, context.asker)
        models = budgets.model_signature(), context.asker.student.is_simulated
        return *prompt, *models, context.rules.version


def _has_unread_words(message: str) -> bool:
    """A word too long to be one may be missing from the key, though the model has read it."""
    return any(not split_words(word) for word in re.findall(r"[^\W_]+", message))


def stop_reusing(turn: Turn) -> None:
    """Whether the turn wrote its answer or was served it."""
    budgets.forget_answer(written_in(turn.origin) or turn.pk)


def written_in(origin: str) -> UUID | None:
    """The turn that wrote a reused answer."""
    return UUID(origin.removeprefix(_ORIGIN)) if origin.startswith(_ORIGIN) else None
