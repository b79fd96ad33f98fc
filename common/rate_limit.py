"""Rate limits, as atomic counters that all processes share."""

import hashlib
import math
import time
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache

from common.connections import delete_keys

MINUTE, HOUR, DAY = 60, 3600, 86_400


@dataclass(frozen=True)
class Limit:
    """A limit of `most` actions in a window that opens with the first of them."""

    name: str
    most: int
    seconds: int

    def take(self, who: str) -> bool:
        """Count one action, and say whether it is within the limit."""
        counter = self._counter_key(who)
        cache.add(counter, 0, self.seconds * 2)
        try:
            return cache.incr(counter) <= self.most
        except ValueError:  # Redis was emptied, or went down, between the two calls
            return True

    def give_back(self, who: str) -> None:
        with suppress(ValueError):
            cache.incr(self._counter_key(who), -1)

    def seconds_left(self, who: str) -> int:
        return math.ceil(self.seconds - self._window(who)[1] % self.seconds)

    def _counter_key(self, who: str) -> str:
        name, age = self._window(who)
        return f"{name}:{int(age // self.seconds)}"

    def _window(self, who: str) -> tuple[str, float]:
        """The current window's cache key, and the seconds since it opened."""
        key, now = f"limit:{self.name}:{_digest(who)}", time.time()
        cache.add(key, now, self.seconds)
        opened = cache.get(key, now)
        return f"{key}:{opened}", max(now - opened, 0)


def delete_counters(who: str) -> bool:
    """Delete someone's counters. False if Redis is down."""
    digest = _digest(who)
    return delete_keys(lambda parts: digest in parts)


def _digest(who: str) -> str:
    return hashlib.sha256(who.encode()).hexdigest()
