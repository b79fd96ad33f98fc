"""A lesson, a reply or a message runs nothing and fetches nothing."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from courses.models import Lesson
from courses.publication import publish
from tests.browser.tab import DESKTOP, METRICS, OPENING, QUESTION


class _Recorder(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetched.append(self.path)
        self.send_error(404)


@pytest.fixture
def outside():
    """Another origin, which notes what it is asked for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Recorder) as server:
        server.fetched = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_scripts_and_outside_pictures_are_inert(visit, student, provider, outside):
    url = f"http://127.0.0.1:{outside.server_port}"
    tag = f'<img src="{url}/tag.png" onerror="window.ran = true">'
    hostile = (
        f"<script>window.ran = true</script>\n\n{tag}\n\n![gambar]({url}/picture.png)\n\n"
        "[tautan](javascript:window.ran=true)\n\n"
    )
    lesson = Lesson.objects.get(key="01-iklan/01-metrik")
    lesson.body = f"## ROAS\n\nROAS adalah pendapatan `{tag}` dibagi biaya iklan.\n\n{hostile}"
    lesson.save()
    publish(lesson)
    provider.says(OPENING, hostile)
    # Without the content security policy, which would hide a fault in the first line of defence.
    tab = visit(student, DESKTOP, bypass_csp=True)
    requested = []
    tab.page.on("request", lambda request: requested.append(request.url))

    tab.open_chat(METRICS).ask(f"{QUESTION} {tag}")

    expect(tab.answer).to_contain_text("<script>")
    expect(tab.newest.locator("[data-part=quote]")).to_contain_text("<img")
    expect(tab.page.locator(".with-panel").locator("script, img")).to_have_count(0)
    expect(tab.page.locator("[href^='javascript']")).to_have_count(0)
    assert tab.page.evaluate("window.ran") is None
    assert not [each for each in requested if each.startswith(url)]
    assert not outside.fetched
