"""A local server that speaks the Chat Completions wire format, in place of the paid provider."""

import json
import queue
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 600, "completion_tokens": 100, "total_tokens": 700}


class Provider(ThreadingHTTPServer):
    """Plays queued replies in order, and keeps the requests that it was sent."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.authorization = None
        self.scripts = queue.SimpleQueue()
        self.closing = threading.Event()

    def says(self, *parts, finish="stop", usage=USAGE):
        """Stream each text in small chunks. An Event among them holds the stream until it is set,
        and bytes are sent as they are. With no `finish`, the stream just closes."""
        self.scripts.put(lambda handler: handler.stream(parts, finish, usage))

    def refuses(self, status, message="no"):
        self.scripts.put(lambda handler: handler.refuse(status, message))

    def hangs(self):
        self.scripts.put(lambda handler: self.closing.wait())

    def trickles(self):
        """Keep the connection busy with comments, and never send a token."""
        self.scripts.put(lambda handler: handler.trickle())

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.requests[-1]["messages"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.authorization = self.headers["Authorization"]
        self.server.requests.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        with suppress(ConnectionError):
            try:
                script = self.server.scripts.get_nowait()
            except queue.Empty:
                return self.refuse(500, "the test queued no reply")
            script(self)

    def stream(self, parts, finish, usage):
        self._begin(200, "text/event-stream")
        self._choice({"role": "assistant"})
        for part in parts:
            if isinstance(part, threading.Event):
                while not (part.wait(0.02) or self.server.closing.is_set()):
                    pass
            elif isinstance(part, bytes):
                self.wfile.write(part)
            else:
                for chunk in re.findall(r"(?s).{1,5}", part):
                    self._choice({"content": chunk})
        if finish:
            self._choice({}, finish)
            if usage:
                self._chunk(choices=[], usage=usage)
            self.wfile.write(b"data: [DONE]\n\n")

    def refuse(self, status, message):
        self._begin(status, "application/json")
        self.wfile.write(json.dumps({"error": {"message": message}}).encode())

    def trickle(self):
        self._begin(200, "text/event-stream")
        while not self.server.closing.wait(0.05):
            self.wfile.write(b": thinking\n\n")

    def _begin(self, status, content_type):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def _choice(self, delta, finish=None):
        self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish}])

    def _chunk(self, **fields):
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", **fields}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *args):
        pass
