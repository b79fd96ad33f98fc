"""A local server that speaks the Chat Completions wire format, in place of the paid provider."""

import json
import math
import re
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from pandu.simulation.pictures import USUAL_RATE, PictureRate, picture_sizes

Json = dict[str, Any]
# A tool's name and its arguments. A string is sent as it is, valid JSON or not.
Call = tuple[str, Json | str]
Model = Callable[[Json], str | Sequence[Call]]

BYTES_PER_TOKEN = 4
TOKENS_PER_MESSAGE = 4


@dataclass(frozen=True)
class Totals:
    """The provider's own count, to hold a ledger against."""

    calls: int = 0
    tokens_input: int = 0
    tokens_output: int = 0


def count_tokens(text: str) -> int:
    return math.ceil(len(text.encode()) / BYTES_PER_TOKEN)


def text_in(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def count_input(body: Json, rate: PictureRate = USUAL_RATE) -> int:
    """The tokens of a request's messages, their pictures and tool calls, and the tools' schemas."""
    texts = [json.dumps(tool["function"], ensure_ascii=False) for tool in body.get("tools", ())]
    for message in body["messages"]:
        texts.append(text_in(message))
        for call in message.get("tool_calls", ()):
            texts.append(call["function"]["name"] + call["function"]["arguments"])
    pictures = sum(rate(*size) for size in picture_sizes(body))
    return sum(map(count_tokens, texts)) + pictures + TOKENS_PER_MESSAGE * len(body["messages"])


class ProviderHandler(BaseHTTPRequestHandler):
    """One request, and the means to stream its reply."""

    server: "ProviderServer"
    body: Json
    written = ""

    def do_POST(self) -> None:
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with suppress(ConnectionError):
            try:
                list(picture_sizes(self.body))
            except ValueError as error:
                self.refuse(400, {"message": str(error), "type": "invalid_request_error"})
            else:
                self.server.respond(self)

    def refuse(self, status: int, error: Json) -> None:
        self.begin(status, "application/json")
        self.wfile.write(json.dumps({"error": error}).encode())

    def reply(self, reply: str | Sequence[Call]) -> None:
        self.begin_stream()
        self.finish_stream(self.write(reply), self.usage())

    def write(self, reply: str | Sequence[Call]) -> str:
        """Stream text or calls, and return the reason with which the stream is to finish."""
        if isinstance(reply, str):
            self.text(reply)
            return "stop"
        self.calls(reply)
        return "tool_calls"

    def begin(self, status: int, content_type: str, headers: Mapping[str, str] = {}) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def begin_stream(self) -> None:
        self.begin(200, "text/event-stream")
        self.delta({"role": "assistant"})

    def text(self, text: str) -> None:
        for piece in _pieces(text):
            self.written += piece
            self.delta({"content": piece})

    def calls(self, calls: Sequence[Call]) -> None:
        for index, (name, given) in enumerate(calls):
            arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
            self.written += name + arguments
            head = {"index": index, "id": f"call_{secrets.token_hex(12)}", "type": "function"}
            self.delta({"tool_calls": [{**head, "function": {"name": name, "arguments": ""}}]})
            for piece in _pieces(arguments):
                self.delta({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})

    def usage(self) -> Json:
        """Bill what was received and written so far."""
        sent, written = count_input(self.body, self.server.picture_rate), count_tokens(self.written)
        self.server.bill(sent, written)
        return {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}

    def finish_stream(self, reason: str, usage: Json | None) -> None:
        self.delta({}, reason)
        if usage and self.body.get("stream_options", {}).get("include_usage"):
            self.chunk(choices=[], usage=usage)
        self.wfile.write(b"data: [DONE]\n\n")

    def delta(self, delta: Json, finish_reason: str | None = None) -> None:
        self.chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    def chunk(self, **fields: Any) -> None:
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", **fields}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


class ProviderServer(ThreadingHTTPServer):
    """Answers each request with what `model` makes of its body. It serves inside a `with`."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), ProviderHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.model = model
        self.picture_rate = USUAL_RATE
        self.totals = Totals()
        self._billing = threading.Lock()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *args: object) -> None:
        self.shutdown()
        self.server_close()

    def respond(self, exchange: ProviderHandler) -> None:
        exchange.reply(self.model(exchange.body))

    def bill(self, tokens_input: int, tokens_output: int) -> None:
        with self._billing:
            self.totals = Totals(
                self.totals.calls + 1,
                self.totals.tokens_input + tokens_input,
                self.totals.tokens_output + tokens_output,
            )


def _pieces(text: str) -> list[str]:
    return re.findall(r"(?s).{1,5}", text)
