"""Which turns may share an answer, and in what form it is kept."""

import re
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from assistant.core.agents import Agent
from assistant.core.events import Event, Noted, Waiting
from assistant.core.intents import Intent
from assistant.llm.model_round import Written
from assistant.replies.citations import cites_only
from assistant.understand.periods import period_in
from assistant.understand.two_questions import split_questions
from assistant.work import Work
from budgets import api as budgets
from courses.api import canonical, split_words
from memory.api import Reply, Source, dump_citation, load_citation
from memory.models import Turn

# For the turn that is writing the same answer. After that there is still time to write one.
LONGEST_WAIT_SECONDS = 25
PAUSE_SECONDS = 0.2

_ORIGIN = "reused:"
_is_off = threading.Event()


@contextmanager
def without_reuse() -> Iterator[None]:
    """Meanwhile no turn of this process is served an earlier answer, or leaves one."""
    _is_off.set()
    try:
        yield
    finally:
        _is_off.clear()


class Reuse:
    def __init__(self, work: Work, shared_as: Callable[[], tuple[object, ...]]) -> None:
        """`shared_as` may name what stands in for the question and the material."""
        self._work, self._shared_as = work, shared_as
        self._has_claim = False

    def find_or_claim(self) -> Generator[Event, None, Reply | None]:
        """With no answer to reuse, this turn may become the one that others wait for."""
        work = self._work
        # "Answer again" asks for something else.
        if not self._keys or work.turn.attempt > 1:
            return None
        if reply := (yield from self.find()):
            return reply
        self._has_claim = budgets.claim_answer(self._keys[0], work.occasion, work.turn.lease_until)
        if not self._has_claim:
            until = time.monotonic() + LONGEST_WAIT_SECONDS
            while budgets.is_claimed(self._keys[0]) and time.monotonic() < until:
                yield Waiting()
                time.sleep(PAUSE_SECONDS)
            work.asker.look_again()
        return (yield from self.find())

    def find(self, since: datetime | None = None) -> Generator[Event, None, Reply | None]:
        entry = budgets.find_answer(self._keys, since) if self._keys else None
        if entry is None or (kept := entry.answer) is None:
            return None
        reading = self._work.reading
        yield Noted({"question": reading.text, "topic": reading.asked.topic, **kept["fields"]})
        citations = tuple(map(load_citation, kept["citations"]))
        return Reply(kept["text"], Source.REUSED, citations, origin=f"{_ORIGIN}{entry.turn_id}")

    def keep(self, written: Written, reply: Reply) -> None:
        work = self._work
        is_whole = not (written.is_cut_short or work.troubled_tools or work.evidence.is_partial)
        is_sound = reply.source == Source.MODEL and cites_only(written.text, work.citable)
        # Its key names only its own lessons, and a further call may have read what others can't.
        has_strayed = work.is_for_everyone and len(work.called) > 1
        is_own = work.is_personal or has_strayed or _has_unread_words(work.request)
        may_share = not (is_own or work.rules.withhold(reply))
        if self._keys and is_whole and is_sound and may_share:
            kept = {
                "text": reply.text,
                "citations": [dump_citation(each) for each in reply.citations],
                "fields": {"evidence": work.noted().fields["evidence"]},
            }
            leading = [*work.quotes[:1], *(each.quote for each in reply.citations)]
            used_lesson = any(each.lesson_id == work.turn.open_lesson_id for each in leading)
            budgets.store_answer(self._keys[0 if used_lesson else -1], work.occasion, kept)

    def release(self) -> None:
        # An earlier attempt may have died with its claim.
        if self._has_claim or self._work.turn.attempt > 1:
            self._has_claim = False
            budgets.release_claims(self._work.turn.pk)

    @cached_property
    def _keys(self) -> list[str]:
        """With the open lesson, and then without it. None at all if the answer can't be shared."""
        work, asker = self._work, self._work.asker
        has_model = budgets.has_model() and asker.student.uses_model
        if not has_model or asker.draft or _is_off.is_set():
            return []
        if shared := self._shared_as():
            return [budgets.reuse_key(*shared, *self._setting())]
        if work.intent is not Intent.QUESTION or len(split_questions(work.turn.message)) > 1:
            return []
        question = canonical(work.reading.text)
        is_dated = period_in(work.turn.message, timezone.localdate()).days
        if is_dated or not (question and work.reading.is_self_contained):
            return []
        same = (question, work.material, asker.ratio, *self._setting())
        lessons = dict.fromkeys([work.turn.open_lesson_id, None])
        return [budgets.reuse_key(*same, lesson) for lesson in lessons]

    def _setting(self) -> tuple[object, ...]:
        work = self._work
        prompt = work.asker.language, Agent.TUTOR.instructions, work.asker.voice.for_the_model
        models = budgets.model_signature(), work.asker.student.is_simulated
        return *prompt, *models, work.rules.version


def _has_unread_words(message: str) -> bool:
    """A word too long to be one may be missing from the key, though the model has read it."""
    return any(not split_words(word) for word in re.findall(r"[^\W_]+", message))


def stop_reusing(turn: Turn) -> None:
    """Whether the turn wrote its answer or was served it."""
    budgets.forget_answer(written_in(turn.origin) or turn.pk)


def written_in(origin: str) -> UUID | None:
    """The turn that wrote a reused answer."""
    return UUID(origin.removeprefix(_ORIGIN)) if origin.startswith(_ORIGIN) else None
