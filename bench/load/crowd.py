"""Students who arrive at random, whether or not those before them have been answered."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from random import Random
from threading import Event, Thread
from typing import Self
from uuid import UUID, uuid4

from django.db.models.functions import MD5

from bench.live.browser import Browser, Message, Refusal, Unreachable
from bench.live.stack import Stack, have_ended, in_background
from budgets.models import ReusedAnswer, TurnMetric
from memory.api import Source
from pandu.console import SetupError

# Longer than a turn may take.
DRAIN_SECONDS = 75
PAGE_PAUSE_SECONDS = 0.25
MOST_PAGES = 1000


@dataclass(frozen=True)
class Stage:
    name: str
    messages: list[Message]
    # The turns that went down the fallback ladder.
    fell_back: frozenset[UUID]

    @classmethod
    def of(cls, name: str, messages: list[Message]) -> Self:
        turns = TurnMetric.objects.filter(pk__in=[each.id for each in messages]).exclude(cause="")
        return cls(name, messages, frozenset(turns.values_list("pk", flat=True)))

    @property
    def refused(self) -> list[Message]:
        return [each for each in self.messages if is_polite_refusal(each)]

    @property
    def answered(self) -> list[Message]:
        """A fallback counts as a failure, and so does reuse, which would flatter the times."""
        ended = [e for e in self.messages if e.source not in (None, Source.REUSED)]
        return [each for each in ended if each.id not in self.fell_back]

    @property
    def failed(self) -> int:
        return len(self.messages) - len(self.answered) - len(self.refused)

    @property
    def is_whole(self) -> bool:
        return len(self.answered) == len(self.messages)

    def seconds(self, share: float) -> float:
        return percentile([each.seconds for each in self.answered], share)


class Crowd:
    def __init__(self, stack: Stack, browsers: Sequence[Browser], questions: Sequence[str]) -> None:
        self._stack, self._most = stack, len(questions)
        self._browsers, self._questions = cycle(browsers), cycle(questions)
        self._threads: list[Thread] = []

    def stage(self, name: str, rate: float, seconds: float) -> Stage:
        """Poisson arrivals. The count is fixed, so that the rate is just the one that is named."""
        random = Random(f"{rate} {seconds}")
        moments = sorted(random.uniform(0, seconds) for _ in range(round(rate * seconds)))
        messages = self.send_at(moments)
        self.drain()
        return Stage.of(name, messages)

    def send_at(self, moments: Sequence[float]) -> list[Message]:
        """Each in a new conversation, and once. It is timed from when it was due."""
        if len(moments) > self._most:
            raise SetupError(f"A stage needs {len(moments)} questions, and there are {self._most}.")
        # A question of an earlier stage may come again. The rows stay, to count in the size.
        ReusedAnswer.objects.update(key=MD5("key"))
        started, messages = time.monotonic(), []
        for moment in moments:
            time.sleep(max(started + moment - time.monotonic(), 0))
            messages.append(Message(uuid4(), next(self._questions), sent_at=started + moment))
            self._threads.append(in_background(next(self._browsers).send, messages[-1]))
        return messages

    def drain(self) -> None:
        self._stack.wait_until(lambda: have_ended(self._threads), DRAIN_SECONDS)
        self._threads.clear()


@contextmanager
def reading(browser: Browser, pages: Sequence[str]) -> Iterator[list[float]]:
    """Meanwhile one student opens page after page. One that fails takes for ever."""
    times: list[float] = []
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
        yield times
    finally:
        ended.set()
    reader.join()


def is_polite_refusal(message: Message) -> bool:
    refusal = message.refusal
    return bool(
        refusal and (refusal.status, refusal.code) == (503, "overloaded") and refusal.retry_after
    )


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank. Of nothing it is infinite, and so meets no target."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf
