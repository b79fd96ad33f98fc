"""Share the database pool and the processor among more turns than either can hold at once."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from courses.api import release_connection

# More searches at once are no faster, and each would hold a connection that a page needs.
_searches = threading.BoundedSemaphore(min((os.cpu_count() or 1) + 1, 8))


@contextmanager
def search_slot() -> Iterator[None]:
    release_connection()
    with _searches:
        yield
