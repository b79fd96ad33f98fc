"""A real browser on the real site. A script error or a blocked resource fails the test."""

import os
from concurrent.futures import wait

import pytest
from playwright.sync_api import Locator, expect, sync_playwright
from pytest_django.live_server_helper import LiveServer

from assistant.runtime import runner
from pandu.launcher.browser import browser_on_path
from tests.browser.tab import DESKTOP, PHONE, Tab

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Or it would emulate a graphics card.
PLAIN = ["--disable-gpu", "--disable-software-rasterizer"]

# Only a failing test waits this long.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("PANDU_BROWSER") or browser_on_path()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=QUIET + PLAIN)


@pytest.fixture(scope="package")
def live_server(static_files):
    """WhiteNoise serves the hashed, compressed files, where the stock server would look for
    their sources."""
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = lambda application: application
    server.start()
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def clicks_wait_for_scripts(monkeypatch):
    """Or a test could use the page that a click opens before that page's scripts have run."""
    click = Locator.click

    def click_and_wait(locator, **options):
        click(locator, **options)
        locator.page.wait_for_load_state("domcontentloaded")

    monkeypatch.setattr(Locator, "click", click_and_wait)


@pytest.fixture
def visit(browser, live_server, site, provider, client):
    """Open a browser of someone's own, signed in as them."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_as(user, device=PHONE, **options):
        context = browser.new_context(base_url=live_server.url, locale="en", **device, **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_violation)
        contexts.append(context)
        if user:
            client.cookies.clear()
            client.force_login(user)
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        return Tab(context.new_page())

    yield open_as
    for context in contexts:
        context.close()
    # A reply that is still being written would race the emptying of the database.
    provider.closing.set()
    wait(list(runner._running))
    assert not faults


@pytest.fixture
def phone(visit, student):
    return visit(student)


@pytest.fixture
def desktop(visit, student):
    return visit(student, DESKTOP)
