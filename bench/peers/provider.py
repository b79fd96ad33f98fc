"""One scripted provider for every stack. It counts what it is sent, and the time that it takes."""

import io
import re
import time
from collections.abc import Sequence
from itertools import cycle
from random import Random

from pandu.simulation.server import Call, Json, ProviderHandler, ProviderServer, count_tokens
from pandu.simulation.writer import REPLY_TOKENS, write_answer

SEARCH_TOOL = "search_course"
SUMMARY_MODEL = "scripted-cheap"
SUMMARY_TOKENS = (200, 300)


class FairProvider(ProviderServer):
    """An agent searches once and then answers, which is the best that a real model would do."""

    def __init__(self) -> None:
        super().__init__(self._reply)
        self.seconds = 0.0
        self._random = Random(9)

    def respond(self, exchange: ProviderHandler) -> None:
        """The reply is made whole before it is sent, so its time overlaps none of the caller's."""
        started, socket, buffer = time.perf_counter(), exchange.wfile, io.BytesIO()
        exchange.wfile = buffer
        super().respond(exchange)
        exchange.wfile = socket
        self.seconds += time.perf_counter() - started
        socket.write(buffer.getvalue())

    def _reply(self, body: Json) -> str | Sequence[Call]:
        last = body["messages"][-1]
        tools = {tool["function"]["name"] for tool in body.get("tools", ())}
        if body["model"] == SUMMARY_MODEL:
            return self._filler(f"Siswa {last['content']}", SUMMARY_TOKENS)
        if SEARCH_TOOL in tools and last["role"] == "user":
            return [(SEARCH_TOOL, {"query": last["content"]})]
        if "hand_over" in tools:
            return write_answer(body, self._random)
        return self._filler(last["content"], REPLY_TOKENS)

    def _filler(self, source: str, tokens: tuple[int, int]) -> str:
        length, text, words = self._random.randint(*tokens), "", cycle(re.findall(r"\S+", source))
        while count_tokens(text) < length:
            text += f"{next(words)} "
        return text.strip()
