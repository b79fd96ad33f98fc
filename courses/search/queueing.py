"""Share the processor among more searches than it can run at once."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from courses.connections import release_connection
from courses.headcount import Headcount

T = TypeVar("T")
R = TypeVar("R")

MOST_CORES = 8
_usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(_usable or 1, MOST_CORES)

# One input to each core is nearly twice as fast as each input over all of them.
_cores = ThreadPoolExecutor(CORES, thread_name_prefix="encoder")
# More searches at once are no faster, and each would hold a connection that a page needs.
_slots = threading.BoundedSemaphore(min(CORES + 1, MOST_CORES))
_searching = Headcount()


def on_all_cores(function: Callable[[T], R], inputs: Iterable[T]) -> list[R]:
    return list(_cores.map(function, inputs))


@contextmanager
def search_slot() -> Iterator[None]:
    release_connection()
    with _searching.counted(), _slots:
        yield


def search_backlog() -> int:
    """The searches that are running or waiting in this process."""
    return len(_searching)
