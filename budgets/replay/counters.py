"""A conversation's replay counts and cached results in Redis, by tool and data version."""

import hashlib
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.cache import cache

from budgets.replay.limits import ToolLimits

SEEN_SECONDS = 24 * 60 * 60
# Raise it when the classes of tools' results change or move, since results are pickled.
RESULT_FORMAT = 3


class CallHistory:
    def __init__(self, session_id: UUID, tool: str, version: str, limits: ToolLimits) -> None:
        self._scope = f"replay:{session_id}:{tool}:{_digest(version)}"
        self._limits = limits

    def keep_counting(self) -> None:
        """Renew the counter's lifetime, as every call of the tool does."""
        cache.touch(self._scope, self._limits.counter_seconds)

    def count_replay(self) -> int:
        while True:
            cache.add(self._scope, 0, self._limits.counter_seconds)
            with suppress(ValueError):  # it expired, or Redis went down, this very moment
                return cache.incr(self._scope)

    def has_seen(self, key: str) -> bool:
        return cache.get(self._cache_key("seen", key)) is not None

    def result_of(self, key: str) -> Any:
        """The cached result, or None unless it is within the window as it is set now."""
        stored_at, result = cache.get(self._cache_key("result", key), (0, None))
        return result if time.time() - stored_at < self._limits.window_seconds else None

    def note(self, keys: Iterable[str], result: Any = None) -> None:
        for key in set(keys):
            cache.set(self._cache_key("seen", key), 1, SEEN_SECONDS)
            if result is not None and self._limits.window_seconds:
                stored = (time.time(), result)
                cache.set(self._cache_key("result", key), stored, self._limits.window_seconds)

    def _cache_key(self, what: str, key: str) -> str:
        return f"{self._scope}:{what}{RESULT_FORMAT}:{_digest(key)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
