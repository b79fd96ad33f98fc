"""What the parts share: the courses, a chat with any stack, and a measure with its target."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from django.core.cache import cache
from django.test import override_settings

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.understand.intents.classifier import classifier
from bench.common import PRICE, course_folders
from bench.courses import import_folder, likely_questions
from bench.live.browser import enrol
from bench.peers.provider import PANDU_MODEL, SUMMARY_MODEL, FairProvider
from bench.peers.traffic import Label
from budgets.models import ReusedAnswer
from courses.models import Course
from memory.facts.extraction import extract_facts
from memory.models import Turn
from memory.tasks import summarise

PANDU, PLAIN, AGENT, RERANKED = "Pandu", "Plain RAG", "LangChain", "LangChain with the reranker"


@dataclass(frozen=True)
class Setup:
    data: Path
    is_small: bool

    @property
    def slugs(self) -> tuple[str, ...]:
        return ("demo",) if self.is_small else ("demo", "python-id", "marketing-en")

    def course(self, slug: str) -> Course:
        """With its likely questions. The first part that needs it imports it."""
        folder, questions = course_folders(self.data)[slug], likely_questions(self.data, slug)
        return Course.objects.filter(slug=slug).first() or import_folder(folder, slug, questions)


@dataclass(frozen=True)
class Measure:
    name: str
    value: float
    least: float = float("-inf")
    most: float = float("inf")

    @property
    def is_met(self) -> bool:
        return self.least <= self.value <= self.most

    def cells(self) -> list[str]:
        target = f"≥ {self.least:,g}" if self.least > float("-inf") else f"≤ {self.most:,g}"
        value = f"{self.value:,.0f}" if self.value > 100 else f"{self.value:.3f}"
        return [self.name, value, target, "yes" if self.is_met else "NO"]


class Chat(ABC):
    @abstractmethod
    def ask(self, message: str) -> None: ...

    def rest(self) -> None:  # noqa: B027  (most stacks have no worker)
        """Do what a worker does between messages."""

    def end(self) -> None:  # noqa: B027
        """Do what a worker does once the conversation is idle."""


# It starts a conversation.
Stack = Callable[[], Chat]


class PanduChat(Chat):
    """An enrolled student's, through the same turn as the chat page's."""

    turn: Turn

    def __init__(self, course: Course) -> None:
        student = enrol(course, f"student-{uuid4().hex}")
        self._conversation = start_conversation(student, course, uuid4())

    def ask(self, message: str) -> None:
        self.turn = wait_for(send(self._conversation, uuid4(), message))

    def rest(self) -> None:
        summarise(str(self._conversation.pk))

    def end(self) -> None:
        extract_facts(self._conversation.pk)


@contextmanager
def fair_provider(searches_again: bool = False) -> Iterator[FairProvider]:
    """Nothing that was asked before is reused, neither an answer nor a search."""
    ReusedAnswer.objects.all().delete()
    cache.clear()
    models = {"PANDU_MODEL": PANDU_MODEL, "PANDU_CHEAP_MODEL": SUMMARY_MODEL}
    with (
        FairProvider(searches_again) as provider,
        override_settings(OPENAI_BASE_URL=provider.url, PANDU_MODEL_PRICE=PRICE, **models),
    ):
        yield provider


def own_seconds(chat: Chat, label: Label, provider: FairProvider, is_known: bool = False) -> float:
    """A turn's time, less the provider's. Its words are new to the process, unless `is_known`."""
    if not is_known:
        classifier().recent.clear()
    provider.expect(label)
    started, providers = time.perf_counter(), provider.seconds
    chat.ask(label["message"])
    return time.perf_counter() - started - (provider.seconds - providers)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}"
