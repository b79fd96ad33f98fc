"""A signed-in student's browser, which uses the API as the chat page does."""

import http.client
import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from random import Random
from threading import Event
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.test import Client
from django.utils.crypto import get_random_string

from courses.models import Course, Enrolment, Role, User
from pandu.embedded.ports import LOOPBACK
from pandu.simulation.server import Json

ROOT = "/api/v1/conversations/"
JSON, EVENTS = "application/json", "text/event-stream"
# Both as in `static/js/chat/`.
SILENCE_SECONDS = 25
LONGEST_PAUSE_SECONDS = 30
# The page never gives up, but a benchmark must end.
MOST_TRIES = 12


class Unreachable(Exception):
    """No usable answer came. The request may or may not have been carried out."""


@dataclass
class Refusal(Exception):
    status: int
    code: str
    retry_after: str | None

    @property
    def is_overload(self) -> bool:
        return (self.status, self.code) == (503, "overloaded") and bool(self.retry_after)


@dataclass
class Message:
    """One message, and what its sender saw of it. Times are by `time.monotonic`."""

    conversation: UUID
    text: str
    # Whether the conversation may not exist yet.
    starts: bool = True
    id: UUID = field(default_factory=uuid4)
    sent_at: float = field(default_factory=time.monotonic)
    is_accepted: bool = False
    setbacks: int = 0
    # How often it was sent again after a clean 503.
    postponements: int = 0
    # Whether its search is over.
    has_begun: bool = False
    shown: str = ""
    ended_at: float | None = None
    record: Json | None = None
    refusal: Refusal | None = None

    @property
    def path(self) -> str:
        return f"{ROOT}{self.conversation}/turns/{self.id}/"

    @property
    def seconds(self) -> float:
        return (self.ended_at or time.monotonic()) - self.sent_at

    @property
    def source(self) -> str | None:
        return self.record["source"] if self.record else None


@dataclass(frozen=True)
class Browser:
    port: int
    course: str
    student_id: int
    headers: dict[str, str]

    @property
    def session(self) -> str:
        return SimpleCookie(self.headers["Cookie"])[settings.SESSION_COOKIE_NAME].value

    def send(self, message: Message) -> None:
        """One try: deliver the message or attach to its turn, and read to the end."""
        try:
            with self._stream(message) as response:
                message.is_accepted, message.shown = True, ""
                _read_events(response, message)
        except Refusal as refusal:
            message.refusal = refusal
        except Unreachable:
            message.setbacks += 1
            return
        message.ended_at = time.monotonic()

    def persist(self, message: Message, closed: Event) -> None:
        """Try again under the same ids, until the reply is whole or it is refused for good."""
        for pause in pauses(message.id):
            self.send(message)
            least = 0
            if message.refusal and message.refusal.is_overload:
                least = int(message.refusal.retry_after or 0)
                message.refusal = message.ended_at = None
                message.postponements += 1
            if message.ended_at or closed.wait(least + pause):
                return

    def post(self, path: str, body: Json | None = None) -> Json:
        with self._open("POST", path, JSON, body) as response:
            return json.load(response)

    def seconds_to_load(self, path: str) -> float:
        started = time.monotonic()
        with self._open("GET", path, "text/html") as response:
            response.read()
        return time.monotonic() - started

    def _stream(self, message: Message) -> Any:
        if message.is_accepted:
            return self._open("GET", message.path, EVENTS)
        if message.starts:
            self.post(ROOT, {"id": str(message.conversation), "course": self.course})
        body = {"id": str(message.id), "message": message.text}
        return self._open("POST", f"{ROOT}{message.conversation}/turns/", EVENTS, body)

    @contextmanager
    def _open(
        self, method: str, path: str, accept: str, body: Json | None = None
    ) -> Iterator[http.client.HTTPResponse]:
        headers = self.headers | {"Accept": accept, "Content-Type": JSON}
        try:
            # Not urllib, which would go through a proxy named in the environment.
            connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=SILENCE_SECONDS)
            with closing(connection):
                connection.request(method, path, json.dumps(body) if body else None, headers)
                with connection.getresponse() as response:
                    if response.status >= http.client.MULTIPLE_CHOICES:
                        code = json.load(response)["code"]
                        raise Refusal(response.status, code, response.getheader("Retry-After"))
                    yield response
        except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
            raise Unreachable from error


def pauses(seed: UUID) -> Iterator[float]:
    random = Random(seed.int)
    return (min(2**n, LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1) for n in range(MOST_TRIES))


def enrol(course: Course, name: str, role: Role = Role.STUDENT) -> User:
    user = User.objects.create_user(f"{name}@example.com", name=f"Example {name}")
    Enrolment.objects.create(user=user, course=course, role=role)
    return user


def signed_in(course: Course, name: str, port: int) -> Browser:
    """For a new student of the course."""
    student, client, token = enrol(course, name), Client(), get_random_string(32)
    client.force_login(student)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    cookies = f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={token}"
    headers = {"Cookie": cookies, "X-CSRFToken": token, "Accept-Language": "id"}
    return Browser(port, course.slug, student.pk, headers)


def _read_events(response: http.client.HTTPResponse, message: Message) -> None:
    name = ""
    for line in response:
        kind, _, value = line.decode(errors="replace").rstrip("\n").partition(": ")
        message.has_begun |= kind == "data" and (name != "status" or "writing" in value)
        if kind == "event":
            name = value
        elif kind == "data" and name in ("text", "replace"):
            message.shown = (message.shown if name == "text" else "") + json.loads(value)["text"]
        elif kind == "data" and name == "done":
            message.record = json.loads(value)
            return
    raise Unreachable
