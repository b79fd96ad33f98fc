"""Pandu, on localhost, in a frame of an LMS on 127.0.0.1, which is another site."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.tab import OPENING, Tab
from tests.lms.platform import INSTRUCTOR, Lms


@pytest.fixture
def lms(live_server, course, provider, settings):
    settings.PANDU_URL = live_server.url
    provider.says(OPENING)
    with Lms() as server:
        server.add_by_hand(course)
        yield server


def open_in_frame(page, lms, **visit):
    page.goto(f"{lms.url}/course?{urlencode({'login': lms.login_url(**visit)})}")
    return page.frame_locator("iframe")


def allow_third_party_cookies(page, is_allowed):
    controls = {
        "enableThirdPartyCookieRestriction": not is_allowed,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    browser = page.context.new_cdp_session(page)
    browser.send("Network.enable")
    browser.send("Network.setCookieControls", controls)


def ask_and_follow_the_citation(page):
    tab = Tab(page)
    tab.ask()
    tab.newest.locator(".citation a").first.click()
    expect(page.locator(".lesson article")).to_contain_text("ROAS")


@pytest.mark.parametrize("is_allowed", [True, False], ids=["cookies on", "cookies off"])
def test_a_teacher_places_the_chat_and_a_student_asks_in_the_frame(visit, lms, is_allowed):
    page = visit(None).page
    allow_third_party_cookies(page, is_allowed)
    lms.fetch_tool_keys()
    frame = open_in_frame(page, lms, sub="guru", roles=[INSTRUCTOR], is_deep_linking=True)
    frame.get_by_role("button", name="Link this course").click()
    frame.get_by_label("Chat with the assistant").check()
    frame.get_by_role("button", name="Add", exact=True).click()
    expect(frame.get_by_text("Placed")).to_be_visible()

    frame = open_in_frame(page, lms, custom=lms.placed[0]["custom"])
    ask_and_follow_the_citation(frame)

    # Another site can't be framed, and a new tab of Pandu's would have no session.
    links = f'<a href="{lms.url}/away">Away</a> <a href="/account/data/" target="_blank">Own</a>'
    frame.locator("h1").evaluate("(heading, links) => heading.innerHTML = links", links)
    with page.context.expect_page():
        frame.get_by_role("link", name="Away").click()
    with page.expect_download():
        frame.get_by_role("link", name="Own").click()


def test_where_a_frame_keeps_no_cookie_one_button_opens_a_window(
    visit, lms, course, editor, monkeypatch
):
    lms.link(course)
    # Such as Safari before 26.2, which passes over the word.
    monkeypatch.setattr("lms.lti.cookies.SAME_SITE", "None")
    page = visit(editor).page
    allow_third_party_cookies(page, False)
    frame = open_in_frame(page, lms, name="Contoh Siswa", custom={"target": "chat"})

    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new window").click()
    ask_and_follow_the_citation(opened.value)

    expect(opened.value.locator(".menu-items")).to_contain_text("Contoh Siswa")
    page.goto("/")
    expect(page.locator(".menu-items")).to_contain_text(editor.email)
