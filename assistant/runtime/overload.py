"""Detect overload, when students are asked to retry. By then searches already rerank less."""

import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from assistant.runtime import runner
from common.headcount import ThreadCounter
from courses.search.slots import search_backlog

# Each follower holds one of gunicorn's threads, and the others are kept for pages.
MOST_FOLLOWERS = 140
# A few seconds of work. A backlog under the second figure has as good as cleared.
MOST_BACKLOG, CLEARED_BACKLOG = 24, 6
BURST_SECONDS = 10


@dataclass
class Backlog:
    """Tells a short burst of searches, which can queue, from a lasting overload."""

    cleared_at: float = field(default_factory=time.monotonic)

    def is_sustained(self, searches: int, now: float) -> bool:
        if searches < CLEARED_BACKLOG:
            self.cleared_at = now
        return searches >= MOST_BACKLOG and now - self.cleared_at > BURST_SECONDS


_backlog = Backlog()
_followers = ThreadCounter()


def is_overloaded() -> bool:
    is_behind = _backlog.is_sustained(search_backlog(), time.monotonic())
    return is_behind or runner.is_full() or is_crowded()


def is_crowded() -> bool:
    return len(_followers) >= MOST_FOLLOWERS


def following() -> AbstractContextManager[None]:
    return _followers.counted()
