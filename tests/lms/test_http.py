import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from lms.encryption import Secret, UnreadableSecret
from lms.http import CallFailed, ReplyTooLarge, Session

pytestmark = pytest.mark.quick


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"]))
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        query = parse_qs(urlsplit(self.path).query)
        if "drop" in query:
            return
        body = gzip.compress(b"x" * int(query.get("size", [1])[0]))
        self.send_response(307 if "to" in query else 200)
        self.send_header("Location", query.get("to", [""])[0])
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def sites():
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
    for server in servers:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield servers
    for server in servers:
        server.shutdown()
        server.server_close()


def test_no_token_follows_a_redirect_to_another_site(sites):
    own, other = sites
    session, bearer = Session(token="rahasia"), {"Authorization": "Bearer rahasia"}

    assert session.get(own.url, params={"to": "/next"}, headers=bearer).text == "x"
    assert own.seen[-1] == ("/next", "Bearer rahasia")
    assert session.get(own.url, params={"to": other.url}, headers=bearer).text == "x"
    with pytest.raises(CallFailed):
        session.post(own.url, params={"to": other.url}, data={"wstoken": "rahasia"})
    with pytest.raises(CallFailed):
        session.get(own.url, params={"to": f"{other.url}?token=rahasia"})
    assert other.seen == [("/", None)]


def test_size_is_limited_after_unpacking(sites):
    session = Session(most_bytes=100_000)
    assert len(session.get(sites[0].url, params={"size": 100_000}).content) == 100_000
    with pytest.raises(ReplyTooLarge):
        session.get(sites[0].url, params={"size": 100_001})


def test_a_failure_does_not_tell_the_token(sites):
    with pytest.raises(CallFailed) as failure:
        Session().get(sites[0].url, params={"drop": 1, "token": "rahasia"})
    assert "rahasia" not in str(failure.value)


def test_a_site_with_https_calls_nothing_without_it(sites, settings):
    settings.PANDU_URL = "https://belajar.example"
    with pytest.raises(CallFailed):
        Session().get(sites[0].url)
    assert sites[0].seen == []


def test_a_secret_is_read_only_under_its_own_key(settings):
    secret = Secret.of("rahasia")
    assert secret.reveal() == "rahasia"
    assert "rahasia" not in f"{secret} {secret!r} {secret.ciphertext}"
    settings.SECRET_KEY = "another"
    with pytest.raises(UnreadableSecret):
        secret.reveal()
