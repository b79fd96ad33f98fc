"""Share the processor among more searches than it can run at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from common.connections import release_connection
from common.headcount import ThreadCounter
from text.encoding.cores import CORES, MOST_CORES

# More searches at once are no faster, and each would hold a connection that a page needs.
_slots = threading.BoundedSemaphore(min(CORES + 1, MOST_CORES))
_searching = ThreadCounter()


@contextmanager
def search_slot() -> Iterator[None]:
    release_connection()
    with _searching.counted(), _slots:
        yield


def search_backlog() -> int:
    """The searches that are running or waiting in this process."""
    return len(_searching)
