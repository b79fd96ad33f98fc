"""The simulated provider, with a queue of replies and the faults of real ones."""

import json
import queue
import threading

from pandu.simulation.server import ProviderServer, text_in

USAGE = {"prompt_tokens": 600, "completion_tokens": 100, "total_tokens": 700}
COUNTED = object()


class Provider(ProviderServer):
    """Plays queued replies in order, and keeps the requests that it was sent.

    `totals` holds what it counted itself: a reply with a made-up `usage` adds nothing.
    """

    def __init__(self):
        super().__init__(model=None)
        self.requests = []
        self.headers = {}
        self.scripts = queue.SimpleQueue()
        self.closing = threading.Event()

    def __exit__(self, *args):
        self.closing.set()
        super().__exit__(*args)

    def says(self, *parts, finish="stop", usage=COUNTED):
        """Stream each text in small chunks. An Event among them holds the stream until it is set,
        a list is tool calls, a dict is a delta, and bytes are sent as they are. With no `finish`,
        the stream just closes."""
        self.scripts.put(lambda exchange: self._stream(exchange, parts, finish, usage))

    def calls(self, *calls, finish="tool_calls", usage=COUNTED):
        """A round of (name, arguments). Arguments given as a string are sent as they are."""
        self.says(list(calls), finish=finish, usage=usage)

    def always(self, model):
        """With nothing queued, reply `model(body)`: text, or a list of (name, arguments)."""
        self.model = model

    def refuses(self, status, message="no", headers=None, **error):
        self.scripts.put(lambda exchange: _refuse(exchange, status, message, headers, **error))

    def hangs(self):
        self.scripts.put(lambda exchange: self.closing.wait())

    def trickles(self):
        """Keep the connection busy with comments, and never send a token."""
        self.scripts.put(self._trickle)

    @property
    def prompt(self):
        return "\n".join(map(text_in, self.requests[-1]["messages"]))

    @property
    def authorization(self):
        return self.headers.get("Authorization")

    def respond(self, exchange):
        self.headers = exchange.headers
        self.requests.append(exchange.body)
        try:
            script = self.scripts.get_nowait()
        except queue.Empty:
            script = super().respond if self.model else _unexpected
        script(exchange)

    def _stream(self, exchange, parts, finish, usage):
        exchange.begin_stream()
        for part in parts:
            match part:
                case threading.Event():
                    while not (part.wait(0.02) or self.closing.is_set()):
                        pass
                case bytes():
                    exchange.wfile.write(part)
                case dict():
                    exchange.delta(part)
                case list():
                    exchange.calls(part)
                case _:
                    exchange.text(part)
        usage = exchange.usage() if usage is COUNTED else usage
        if finish:
            exchange.finish_stream(finish, usage)

    def _trickle(self, exchange):
        exchange.begin(200, "text/event-stream")
        while not self.closing.wait(0.05):
            exchange.wfile.write(b": thinking\n\n")


def _refuse(exchange, status, message, headers=None, **error):
    exchange.begin(status, "application/json", headers or {})
    exchange.wfile.write(json.dumps({"error": {"message": message, **error}}).encode())


def _unexpected(exchange):
    # A refusal that is not retried, so that one unexpected call shows as one request.
    _refuse(exchange, 400, "the test queued no reply", code="content_filter")
