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
from assistant.llm.instructions import base_instructions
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
ShareKey = Callable[[TurnContext, Message], tuple[object, ...]]


@contextmanager
def without_reuse() -> Iterator[None]:
    """Switch off serving and storing reused answers, for every turn of this process."""
    _is_off.set()
    try:
        yield
    finally:
        _is_off.clear()


class Reuse:
    """A turn's use of the reuse store. Leaving it releases the turn's claim."""

    def __init__(self, context: TurnContext, message: Message, share_key: ShareKey) -> None:
        self._context, self._message, self._share_key = context, message, share_key
        self._has_claim = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def find_or_claim(self) -> Generator[Event, None, Reply | None]:
        """Find an answer to reuse. With none, claim the question or wait for the turn that has."""
        context = self._context
        # "Answer again" asks for something else.
        if not self._keys or context.turn.attempt > 1:
            return None
        if reply := (yield from self.find()):
            return reply
        key = self._keys[0]
        self._has_claim = budgets.claim_answer(key, context.call_context, context.turn.lease_until)
        if self._has_claim and len(self._keys) == 1:
            return None  # a key that can be claimed has no answer
        if not self._has_claim:
            until = time.monotonic() + LONGEST_WAIT_SECONDS
            while budgets.is_claimed(key) and time.monotonic() < until:
                yield Waiting()
                time.sleep(PAUSE_SECONDS)
            context.asker.refresh_index()
        return (yield from self.find())

    def find(self, since: datetime | None = None) -> Generator[Event, None, Reply | None]:
        entry = budgets.find_answer(self._keys, since) if self._keys else None
        if entry is None or (answer := entry.answer) is None:
            return None
        yield TurnDetails(answer["fields"])
        citations = tuple(map(load_citation, answer["citations"]))
        return Reply(answer["text"], Source.REUSED, citations, origin=f"{_ORIGIN}{entry.turn_id}")

    def store(self, plan: Plan, output: RoundOutput, reply: Reply) -> None:
        context = self._context
        state = context.state
        is_partial = any(search.is_partial for search in state.searches)
        is_whole = not (output.is_cut_short or state.failed_tools or is_partial)
        is_sound = reply.source == Source.MODEL and cites_only(output.text, state.citable)
        # Its key names only its own lessons, and a further call may have read what others can't.
        has_strayed = plan.is_for_everyone and any(call.round for call in state.calls)
        is_personal = state.is_personal or has_strayed or _has_overlong_word(self._message.text)
        may_share = not (is_personal or context.rules.withhold(reply))
        if self._keys and reply.citations and is_whole and is_sound and may_share:
            answer = {
                "text": reply.text,
                "citations": [dump_citation(citation) for citation in reply.citations],
                "fields": {"evidence": context.details().fields["evidence"]},
            }
            leading = [*state.quotes[:1], *(citation.quote for citation in reply.citations)]
            used_lesson = any(quote.lesson_id == context.turn.open_lesson_id for quote in leading)
            key = self._keys[0 if used_lesson else -1]
            budgets.store_answer(key, context.call_context, answer)
            if key == self._keys[0]:
                self._has_claim = False  # the answer has taken its row

    def release(self) -> None:
        # An earlier attempt may have died with its claim.
        if self._has_claim or self._context.turn.attempt > 1:
            self._has_claim = False
            budgets.release_claims(self._context.turn.pk)

    @cached_property
    def _keys(self) -> list[str]:
        """The reuse keys, with the open lesson and then without. Empty if it can't be shared."""
        context, asker = self._context, self._context.asker
        has_model = budgets.has_model() and asker.student.uses_model
        if not has_model or asker.draft or context.turn.picture_count or _is_off.is_set():
            return []
        if shared := self._share_key(context, self._message):
            return [budgets.reuse_key(*shared, *self._key_suffix())]
        message = self._message
        question = canonical(message.question.text)
        stands_alone = not (message.parts or message.is_follow_up or message.question.follows)
        if message.intent is not Intent.QUESTION or not (question and stands_alone):
            return []
        if period_in(message.text, timezone.localdate()).days:
            return []
        parts = (question, context.material, asker.ratio, *self._key_suffix())
        lessons = dict.fromkeys([context.turn.open_lesson_id, None])
        return [budgets.reuse_key(*parts, lesson) for lesson in lessons]

    def _key_suffix(self) -> tuple[object, ...]:
        context = self._context
        prompt = context.asker.language, base_instructions(Agent.TUTOR, context.asker)
        models = budgets.model_signature(), context.asker.student.is_simulated
        return *prompt, *models, context.rules.version


def _has_overlong_word(message: str) -> bool:
    """Whether a word is too long to be in the key, though the model has read it."""
    return any(not split_words(word) for word in re.findall(r"[^\W_]+", message))


def stop_reusing(turn: Turn) -> None:
    """Remove a turn's answer from the reuse store, whether it wrote it or was served it."""
    budgets.forget_answer(source_turn_id(turn.origin) or turn.pk)


def source_turn_id(origin: str) -> UUID | None:
    """The id of the turn that first wrote a reused answer."""
    return UUID(origin.removeprefix(_ORIGIN)) if origin.startswith(_ORIGIN) else None
