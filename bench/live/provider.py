"""A scripted provider that writes at a real model's pace, and can be slowed or stalled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from pandu.simulation.server import Json, ProviderHandler, ProviderServer
from pandu.simulation.writer import write_answer

MODEL, CHEAP_MODEL = "scripted", "scripted-cheap"
ANSWER_SECONDS = 2.2
FIRST_TOKEN_SECONDS = 0.4
TICK_SECONDS = 0.05
# No call stays open for longer, whatever is done to the pace.
LONGEST_SECONDS = 90
SUMMARY_WORDS = 80
BOOK = "book_mentoring"


class PacedProvider(ProviderServer):
    def __init__(self) -> None:
        super().__init__(_reply)
        self.received = 0
        self._seconds = ANSWER_SECONDS
        self._share = 1.0

    @contextmanager
    def slowed(self, seconds: float) -> Iterator[None]:
        """Meanwhile text comes at the pace of an answer that takes this long."""
        self._seconds = seconds
        try:
            yield
        finally:
            self._seconds = ANSWER_SECONDS

    @contextmanager
    def stalled(self, share: float = 0) -> Iterator[None]:
        """Meanwhile no reply, new or begun, gets beyond this share of its text."""
        self._share = share
        try:
            yield
        finally:
            self._share = 1

    def respond(self, exchange: ProviderHandler) -> None:
        with self._billing:
            self.received += 1
        if _wants_booking(exchange.body):
            exchange.reply([(BOOK, {})])
            return
        text, has_begun = str(self.model(exchange.body)), False
        try:
            for share in self._progress():
                if not has_begun:
                    has_begun = True
                    exchange.begin_stream()
                exchange.text(text[len(exchange.written) : round(share * len(text))])
        finally:
            # A provider also charges for a reply that its caller didn't stay for.
            usage = exchange.usage() if has_begun else None
        if exchange.written == text:
            exchange.finish_stream("stop", usage)

    def _progress(self) -> Iterator[float]:
        """How much of the reply is due, each time that grows."""
        started, share = time.monotonic(), 0.0
        before = started + FIRST_TOKEN_SECONDS
        time.sleep(FIRST_TOKEN_SECONDS)
        while share < 1 and before < started + LONGEST_SECONDS:
            writing = self._seconds - FIRST_TOKEN_SECONDS
            time.sleep(min(TICK_SECONDS, (1 - share) * writing))
            now = time.monotonic()
            if share < self._share:
                share = min(share + (now - before) / writing, self._share)
                yield share
            before = now


def _wants_booking(body: Json) -> bool:
    """Whether the student has just asked for a seat, which a model proposes through the tool."""
    offered = [tool["function"]["name"] for tool in body.get("tools", ())]
    return BOOK in offered and all(message["role"] != "tool" for message in body["messages"])


def _reply(body: Json) -> str:
    asked = body["messages"][-1]["content"]
    if body["model"] == MODEL:
        return write_answer(body, Random(asked))
    if "write NONE" in body["messages"][0]["content"]:  # it is asked for a student's facts
        return "NONE"
    return "Ringkasan: " + " ".join(asked.split()[:SUMMARY_WORDS])
