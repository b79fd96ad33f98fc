"""Queue each request by its priority, and refuse those that are past a limit."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from io import IOBase
from typing import IO, Any

from django.db import OperationalError
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from common.admission import Overloaded, Priority, Ticket, queueing_as, saving_as
from common.connections import hold_connection, release_connection
from common.headcount import ThreadCounter
from pandu.web.middleware import Handler
from pandu.web.unavailable import unavailable

# Under the 25 s after which the chat page takes silence for a dead connection.
LONGEST_WAIT_SECONDS = 20
# Requests that wait, work or stream, each in a thread of gunicorn's. No other kind is refused.
MOST_OPEN = {Priority.PAGE: 200, Priority.CHAT: 150}

_PRIORITIES = {
    ("POST", "save-answers"): Priority.SAVE,
    ("POST", "attempt"): Priority.SAVE,
    ("POST", "save-work"): Priority.SAVE,
    ("GET", "attempt"): Priority.ATTEMPT,
    # The clock is running, and a browser doesn't ask again for a picture that was refused.
    ("GET", "quiz-image"): Priority.ATTEMPT,
    # Its token lives a minute, and a browser asks before it sends another site's form again.
    ("POST", "lti-launch"): Priority.ATTEMPT,
    ("POST", "api-turn-list"): Priority.CHAT,
    ("POST", "api-turn-retry"): Priority.CHAT,
    ("GET", "api-turn-detail"): Priority.CHAT,
}
_MONITORING = {"healthz", "metrics"}
_open = {priority: ThreadCounter() for priority in Priority}


def admission_middleware(get_response: Handler) -> Handler:
    """List it after the middleware for static files, and before any that uses the database."""

    def handle(request: Any) -> HttpResponseBase:
        if (route := _route(request)) in _MONITORING:
            return get_response(request)
        ticket = Ticket(_PRIORITIES.get((request.method, route), Priority.PAGE))
        request._stream = _Body(request._stream, ticket)
        with ExitStack() as stay:
            stay.enter_context(_open[ticket.priority].counted())
            if ticket.priority is Priority.SAVE:
                stay.enter_context(saving_as(ticket))
            if not _admit(ticket):
                return unavailable(request)
            try:
                with queueing_as(ticket):
                    response: Any = get_response(request)
            finally:
                release_connection()
            if response.streaming and not isinstance(response, FileResponse):
                response.streaming_content = _Stream(iter(response), ticket, stay.pop_all())
            return response

    return handle


def _route(request: HttpRequest) -> str:
    with suppress(Resolver404):
        request.resolver_match = resolve(request.path_info)
        return request.resolver_match.view_name
    return ""


def _admit(ticket: Ticket) -> bool:
    """Wait for a first place. A request that has had one is never refused."""
    if ticket.priority in MOST_OPEN:
        if len(_open[ticket.priority]) > MOST_OPEN[ticket.priority]:
            return False
        ticket.gives_up = ticket.arrived + LONGEST_WAIT_SECONDS
    release_connection()  # one that the thread still has came with no place
    try:
        with queueing_as(ticket):
            hold_connection()
    except (Overloaded, OperationalError):
        return False
    ticket.gives_up = math.inf
    return True


class _Body(IOBase):
    """A request's body, which is read without a place, since its sender may be slow."""

    def __init__(self, stream: IO[bytes], ticket: Ticket) -> None:
        self._stream, self._ticket = stream, ticket

    def read(self, size: int = -1) -> bytes:
        return self._receive(self._stream.read, size)

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._receive(self._stream.readline, -1 if size is None else size)

    def _receive(self, read: Callable[[int], bytes], size: int) -> bytes:
        release_connection()
        started = time.monotonic()
        content = read(size)
        # Or a form that was begun before a deadline could be finished after it.
        self._ticket.arrived += time.monotonic() - started
        return content


class _Stream:
    """A response's parts. Each is made with a place, and sent without one."""

    def __init__(self, parts: Iterator[bytes], ticket: Ticket, stay: ExitStack) -> None:
        self._parts, self._ticket, self.close = parts, ticket, stay.close

    def __iter__(self) -> Iterator[bytes]:
        return self

    def __next__(self) -> bytes:
        try:
            with queueing_as(self._ticket):
                return next(self._parts)
        finally:
            release_connection()
