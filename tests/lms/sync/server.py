"""A local server that keeps what it was asked, and can be told to answer wrongly."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

TEACHER, STUDENT = "7eac4e57" * 4, "57d0de47" * 4
PAST, FUTURE = 1_600_000_000, 3_000_000_000


@dataclass
class Answer:
    # Bytes, or what is sent as JSON.
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    # Of the query and the form.
    values: dict
    headers: dict


def redirect(address):
    return Answer(status=307, headers={"Location": address})


def web_page(text):
    return Answer(text.encode(), headers={"Content-Type": "text/html; charset=utf-8"})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, address = self.server.site, urlsplit(self.path)
        form = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        values = dict(parse_qsl(f"{address.query}&{form}"))
        site.requests.append(request := Request(unquote(address.path), values, dict(self.headers)))
        answer = site.fault_for(request) or site.answer(request)
        body, headers = answer.body, answer.headers
        if not isinstance(body, bytes):
            body, headers = (
                json.dumps(body).encode(),
                {"Content-Type": "application/json"} | headers,
            )
        self.send_response(answer.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass


class Site:
    """By itself, a store of files by their paths."""

    def __init__(self):
        self.requests, self.files = [], {}
        # By the end of a path or a function's name. A list is used up, and the rest repeat.
        self.faults = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site, self.url = self, f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def fault_for(self, request):
        asked = request.values.get("wsfunction", request.path)
        fault = next((fault for end, fault in self.faults.items() if asked.endswith(end)), None)
        return fault.pop() if fault and isinstance(fault, list) else fault

    def answer(self, request):
        return Answer(self.files[request.path])
