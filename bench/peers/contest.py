"""Put the same messages to each stack, and note what it found, spent and took."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

from django.test import override_settings
from tqdm import tqdm

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from bench.common import PRICE
from bench.live.browser import enrol
from bench.peers.provider import SUMMARY_MODEL, FairProvider
from bench.peers.traffic import Conversation
from budgets.models import ReusedAnswer
from courses.models import Course
from memory.facts.extraction import extract_facts
from memory.models import Turn
from memory.tasks import summarise

# The lesson and the text of each piece.
Evidence = list[tuple[str, str]]


class Chat(ABC):
    @abstractmethod
    def ask(self, message: str) -> Evidence: ...

    def rest(self) -> None:  # noqa: B027  (most stacks have no worker)
        """Do what a worker does between messages."""


# It starts a conversation.
Stack = Callable[[], Chat]


class PanduChat(Chat):
    """An enrolled student's, through the same turn as the chat page's."""

    turn: Turn

    def __init__(self, course: Course) -> None:
        student = enrol(course, f"student-{uuid4().hex}")
        self._conversation = start_conversation(student, course, uuid4())

    def ask(self, message: str) -> Evidence:
        self.turn = wait_for(send(self._conversation, uuid4(), message))
        return [(each["lesson"], each["text"]) for each in self.turn.evidence]

    def rest(self) -> None:
        summarise(str(self._conversation.pk))
        extract_facts(self._conversation.pk)


@dataclass(frozen=True)
class Asked:
    evidence: Evidence
    # Without the provider's.
    seconds: float


@dataclass(frozen=True)
class Tokens:
    """Of a conversation, on average."""

    input: float
    output: float
    calls: float


@contextmanager
def fair_provider() -> Iterator[FairProvider]:
    models = {"PANDU_MODEL": "scripted", "PANDU_CHEAP_MODEL": SUMMARY_MODEL}
    with (
        FairProvider() as provider,
        override_settings(OPENAI_BASE_URL=provider.url, PANDU_MODEL_PRICE=PRICE, **models),
    ):
        yield provider


def timed(chat: Chat, message: str, provider: FairProvider) -> Asked:
    started, providers = time.perf_counter(), provider.seconds
    evidence = chat.ask(message)
    return Asked(evidence, time.perf_counter() - started - (provider.seconds - providers))


def forget_answers() -> None:
    ReusedAnswer.objects.all().delete()


def tokens_of(
    stacks: Mapping[str, Stack], traffic: Sequence[Conversation], provider: FairProvider
) -> dict[str, Tokens]:
    forget_answers()
    return {name: _play(name, stack, traffic, provider) for name, stack in stacks.items()}


def _play(
    name: str, stack: Stack, traffic: Sequence[Conversation], provider: FairProvider
) -> Tokens:
    before = provider.totals
    for conversation in tqdm(traffic, name):
        chat = stack()
        for message in conversation:
            chat.ask(message)
            chat.rest()
    after, count = provider.totals, len(traffic)
    return Tokens(
        (after.tokens_input - before.tokens_input) / count,
        (after.tokens_output - before.tokens_output) / count,
        (after.calls - before.calls) / count,
    )
