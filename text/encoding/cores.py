"""Spread the encoders' work over the processor's cores."""

import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_CORES = 8
_usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(_usable or 1, MOST_CORES)
# One input to each core is nearly twice as fast as each input over all of them.
_cores = ThreadPoolExecutor(CORES, thread_name_prefix="encoder")
_delegated_seconds = ContextVar("delegated_seconds", default=0.0)


def on_all_cores(function: Callable[[T], R], inputs: Iterable[T]) -> list[R]:
    def timed(given: T) -> tuple[R, float]:
        started = time.thread_time()
        return function(given), time.thread_time() - started

    results = list(_cores.map(timed, inputs))
    _delegated_seconds.set(_delegated_seconds.get() + sum(spent for _result, spent in results))
    return [result for result, _spent in results]


def processor_time() -> float:
    """A clock of the seconds that this thread has computed, with what it ran `on_all_cores`.

    It stands still while the thread waits for a core or a lock, so others' work doesn't move it.
    """
    return time.thread_time() + _delegated_seconds.get()
