"""Spread the encoders' work over the processor's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_CORES = 8
_usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(_usable or 1, MOST_CORES)
# One input to each core is nearly twice as fast as each input over all of them.
_cores = ThreadPoolExecutor(CORES, thread_name_prefix="encoder")


def on_all_cores(function: Callable[[T], R], inputs: Iterable[T]) -> list[R]:
    return list(_cores.map(function, inputs))
