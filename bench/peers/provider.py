"""One scripted provider for every stack. It counts what it is sent, and the time that it takes."""

import io
import re
import time
from collections.abc import Sequence
from itertools import cycle
from random import Random

from bench.conversations import Searcher
from bench.peers.traffic import Label
from pandu.simulation.server import Call, Json, ProviderHandler, ProviderServer, count_tokens
from pandu.simulation.writer import REPLY_TOKENS, write_answer

SEARCH_TOOL = "search_course"
PANDU_MODEL, PEER_MODEL, SUMMARY_MODEL = "scripted", "scripted-peer", "scripted-cheap"
SUMMARY_TOKENS = (200, 300)
DECLINE = "NOT_COVERED"


class FairProvider(ProviderServer):
    """A message gets a reply of the same length from every stack, or the same decline."""

    def __init__(self, searches_again: bool) -> None:
        super().__init__(self._reply)
        self.seconds = 0.0
        # For the present message, without those for summaries and facts.
        self.requests: list[Json] = []
        self._searches_again = searches_again
        self._searcher = Searcher()

    def expect(self, label: Label) -> None:
        self._searcher, self.requests = Searcher(label), []

    def respond(self, exchange: ProviderHandler) -> None:
        """The reply is made whole before it is sent, so its time overlaps none of the caller's."""
        started, socket, buffer = time.perf_counter(), exchange.wfile, io.BytesIO()
        exchange.wfile = buffer
        super().respond(exchange)
        exchange.wfile = socket
        self.seconds += time.perf_counter() - started
        socket.write(buffer.getvalue())

    def _reply(self, body: Json) -> str | Sequence[Call]:
        if body["model"] == SUMMARY_MODEL:
            return self._summary_or_facts(body)
        self.requests.append(body)
        reply = self._to_peer(body) if body["model"] == PEER_MODEL else self._to_pandu(body)
        is_answer = isinstance(reply, str) and reply != DECLINE
        return self._stretch(str(reply), REPLY_TOKENS) if is_answer else reply

    def _to_pandu(self, body: Json) -> str | Sequence[Call]:
        return self._searcher(body) if self._searches_again else write_answer(body, Random(1))

    def _to_peer(self, body: Json) -> str | Sequence[Call]:
        """An agent searches once, with the rewording, which is the best that a model would do."""
        label, last = self._searcher.label, body["messages"][-1]
        if body.get("tools") and last["role"] == "user":
            return [(SEARCH_TOOL, {"query": label["query"] or label["message"]})]
        return last["content"] if label["must"] else DECLINE

    def _summary_or_facts(self, body: Json) -> str:
        text = body["messages"][-1]["content"]
        if "write NONE" in body["messages"][0]["content"]:
            # Every sentence is taken for a fact, which costs the most.
            return "\n".join(f"{n} other" for n in re.findall(r"^\d+", text, re.MULTILINE))
        return self._stretch(f"Siswa {text}", SUMMARY_TOKENS)

    def _stretch(self, source: str, tokens: tuple[int, int]) -> str:
        """Repeat or cut a text to a length that the message alone decides."""
        length = Random(self._searcher.label["message"]).randint(*tokens)
        text, words = "", cycle(re.findall(r"\S+", source))
        while count_tokens(text) < length:
            text += f"{next(words)} "
        return text.strip()
