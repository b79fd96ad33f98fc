"""Students who arrive at random, whether or not those before them have been answered."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from random import Random
from threading import Event, Thread
from typing import Self
from uuid import UUID, uuid4

from django.db.models import TextField, Value
from django.db.models.functions import MD5, Concat

from bench.live.browser import Browser, Message, Refusal, Unreachable
from bench.live.provider import ANSWER_SECONDS
from bench.live.stack import Stack, have_ended, in_background
from bench.load.questions import Question
from budgets.models import LedgerEntry, Purpose, ReusedAnswer, TurnMetric
from memory.api import Source
from memory.models import Turn

# Longer than a turn may wait and then take.
DRAIN_SECONDS = 90
PAGE_PAUSE_SECONDS = 0.25
MOST_PAGES = 1000


@dataclass(frozen=True)
class Stage:
    name: str
    messages: list[Message]
    # The turns that went down the fallback ladder, and why.
    fell_back: dict[UUID, str]
    # How often each turn called the provider.
    calls: Counter[UUID]
    cut_short: int

    @classmethod
    def of(cls, name: str, messages: list[Message]) -> Self:
        ids = [message.id for message in messages]
        fallbacks = TurnMetric.objects.filter(pk__in=ids).exclude(cause="")
        entries = LedgerEntry.objects.filter(turn_id__in=ids, purpose=Purpose.ANSWER)
        return cls(
            name,
            messages,
            dict(fallbacks.values_list("pk", "cause")),
            Counter(entries.values_list("turn_id", flat=True)),
            Turn.objects.filter(pk__in=ids, reranking="none").count(),
        )

    @property
    def refused(self) -> list[Message]:
        return [one for one in self.messages if one.refusal and one.refusal.is_overload]

    @property
    def answered(self) -> list[Message]:
        """A fallback counts as a failure."""
        return [one for one in self.messages if one.record and one.id not in self.fell_back]

    @property
    def failed(self) -> int:
        return len(self.messages) - len(self.answered) - len(self.refused)

    @property
    def is_whole(self) -> bool:
        return len(self.answered) == len(self.messages)

    def seconds(self, share: float) -> float:
        return percentile([one.seconds for one in self._new], share)

    def own_seconds(self, share: float) -> float:
        """Less the provider's time in all rounds, by its set pace."""
        own = [one.seconds - self.calls[one.id] * ANSWER_SECONDS for one in self._new]
        return percentile(own, share)

    @property
    def _new(self) -> list[Message]:
        """Reuse would flatter the times."""
        return [one for one in self.answered if one.source != Source.REUSED]


class Crowd:
    def __init__(
        self, stack: Stack, browsers: Sequence[Browser], questions: Sequence[Question]
    ) -> None:
        self._stack = stack
        self._browsers, self._questions = cycle(browsers), cycle(questions)
        self._threads: list[Thread] = []

    def next_questions(self, count: int) -> list[Question]:
        return list(islice(self._questions, count))

    def stage(self, name: str, rate: float, seconds: float) -> Stage:
        """Poisson arrivals. The count is fixed, so that the rate is just the one that is named."""
        random = Random(f"{rate} {seconds}")
        moments = sorted(random.uniform(0, seconds) for _ in range(round(rate * seconds)))
        messages = self.send_at(moments)
        self.drain()
        return Stage.of(name, messages)

    def send_at(
        self, moments: Sequence[float], questions: Sequence[Question] = (), persist: bool = False
    ) -> list[Message]:
        """Each in a new conversation, timed from when it was due. Sent once, unless `persist`."""
        # A question of an earlier stage may come again. The rows stay, to count in the size.
        ReusedAnswer.objects.update(
            key=MD5(Concat("key", Value(uuid4().hex), output_field=TextField()))
        )
        questions = questions or self.next_questions(len(moments))
        started, messages = time.monotonic(), []
        for moment, question in zip(moments, questions, strict=True):
            time.sleep(max(started + moment - time.monotonic(), 0))
            messages.append(Message(uuid4(), question.text, sent_at=started + moment))
            browser = replace(next(self._browsers), course=question.course)
            send = partial(browser.persist, closed=Event()) if persist else browser.send
            self._threads.append(in_background(send, messages[-1]))
        return messages

    def drain(self) -> None:
        self._stack.wait_until(lambda: have_ended(self._threads), DRAIN_SECONDS)
        self._threads.clear()


@contextmanager
def reading(browser: Browser, pages: Sequence[str], times: list[float]) -> Iterator[None]:
    """Meanwhile one student opens page after page. One that fails takes for ever."""
    ended = Event()

    def read() -> None:
        for _count, page in zip(range(MOST_PAGES), cycle(pages)):
            try:
                times.append(browser.seconds_to_load(page))
            except (Unreachable, Refusal):
                times.append(math.inf)
            if ended.wait(PAGE_PAUSE_SECONDS):
                return

    reader = in_background(read)
    try:
        yield
    finally:
        ended.set()
    reader.join()


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank. Of nothing it is infinite, and so meets no target."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf
