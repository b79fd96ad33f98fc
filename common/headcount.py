from collections.abc import Iterator
from contextlib import contextmanager


class ThreadCounter:
    """Counts this process's threads that are inside `counted`. A set needs no lock."""

    def __init__(self) -> None:
        self._tickets: set[object] = set()

    def __len__(self) -> int:
        return len(self._tickets)

    @contextmanager
    def counted(self) -> Iterator[None]:
        self._tickets.add(ticket := object())
        try:
            yield
        finally:
            self._tickets.discard(ticket)
