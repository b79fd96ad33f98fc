"""The queue in which a web process's requests and turns wait for the database and the cores.

A place comes with a connection and goes with it (see `pandu/postgres/base.py`). So
`release_connection` gives up both, and the next query waits for them again.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum
from threading import Event, Lock

from django.utils import timezone

RETRY_SECONDS = 5
# So that no priority starves, one place in this many goes to whoever arrived first.
FAIR_EVERY = 4
# Work that has taken this long is probably waiting for a lock, and no longer counts against a core.
SLOW_SECONDS = 5
CHECK_SECONDS = 1


class Priority(IntEnum):
    """The lowest goes first."""

    SAVE = 0
    ATTEMPT = 1
    PAGE = 2
    CHAT = 3


class Overloaded(Exception):
    """No place came free in time."""


@dataclass(eq=False)
class Ticket:
    """A request's standing in the queue, which it keeps each time that it comes back."""

    priority: Priority
    # Both by `time.monotonic`.
    arrived: float = field(default_factory=time.monotonic)
    gives_up: float = math.inf


@dataclass(eq=False)
class Place:
    ticket: Ticket
    is_granted: Event = field(default_factory=Event)
    granted: float = math.inf


class Gate:
    """Lets `places` work at once, and up to `most` while some of them are slow."""

    def __init__(self, places: int, most: int) -> None:
        self._places, self._most = places, most
        self._lock = Lock()
        self._held: set[Place] = set()
        self._waiting: list[Place] = []
        self._grants = 0

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def enter(self, ticket: Ticket) -> Place:
        """Wait for a place. Raises `Overloaded` once the ticket gives up."""
        place = Place(ticket)
        with self._lock:
            self._waiting.append(place)
            self._grant()
        while not place.is_granted.wait(min(ticket.gives_up - time.monotonic(), CHECK_SECONDS)):
            with self._lock:
                self._grant()
                if place not in self._held and time.monotonic() >= ticket.gives_up:
                    self._waiting.remove(place)
                    raise Overloaded
        return place

    def leave(self, place: Place) -> None:
        with self._lock:
            self._held.discard(place)
            self._grant()

    def _grant(self) -> None:
        now = time.monotonic()
        while self._waiting and self._has_room(now):
            place = self._next()
            self._waiting.remove(place)
            self._held.add(place)
            place.granted = now
            place.is_granted.set()

    def _has_room(self, now: float) -> bool:
        working = sum(now - place.granted < SLOW_SECONDS for place in self._held)
        return working < self._places and len(self._held) < self._most

    def _next(self) -> Place:
        self._grants += 1
        if self._grants % FAIR_EVERY == 0:
            return min(self._waiting, key=lambda place: place.ticket.arrived)
        return min(self._waiting, key=lambda place: (place.ticket.priority, place.ticket.arrived))


_ticket: ContextVar[Ticket | None] = ContextVar("ticket", default=None)


def current_ticket() -> Ticket | None:
    """None in a command, a task or the health check, which don't queue."""
    return _ticket.get()


@contextmanager
def queueing_as(ticket: Ticket) -> Iterator[None]:
    before = _ticket.set(ticket)
    try:
        yield
    finally:
        _ticket.reset(before)


def arrived_at() -> datetime:
    """When the whole of this request had arrived, before any wait. Outside a request, now."""
    ticket = current_ticket()
    return timezone.now() - timedelta(seconds=time.monotonic() - ticket.arrived if ticket else 0)


_saves: set[Ticket] = set()


@contextmanager
def saving_as(ticket: Ticket) -> Iterator[None]:
    _saves.add(ticket)
    try:
        yield
    finally:
        _saves.discard(ticket)


def has_save_from_before(moment: datetime) -> bool:
    """Whether a save that had arrived by then is still waiting or working in this process."""
    then = time.monotonic() - (timezone.now() - moment).total_seconds()
    return any(ticket.arrived <= then for ticket in _saves.copy())
