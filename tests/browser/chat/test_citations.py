import pytest
from playwright.sync_api import expect

from courses.models import Lesson
from courses.publication import publish, unpublish
from tests.browser.tab import CHAT, DESKTOP, METRICS, OPENING, PHONE

FILLER = "".join(f"Kalimat pengisi nomor {n}.\n\n" for n in range(40))


@pytest.fixture
def lesson(course, provider):
    provider.says(OPENING)
    return Lesson.objects.get(key="01-iklan/01-metrik")


def rewrite(lesson, body):
    lesson.body = body
    lesson.save()
    publish(lesson)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_citation_of_the_open_lesson_scrolls_to_its_sentence(visit, student, lesson, device):
    rewrite(lesson, f"{FILLER}{lesson.body}\n\n## Penutup\n\n{FILLER}")
    tab = visit(student, device).open_chat(METRICS)
    tab.ask()

    # The second time, the address doesn't change.
    for link in (".prose a.mark", ".citation a"):
        tab.newest.locator(link).click()
        expect(tab.page.locator("#sheet")).to_be_hidden()
        expect(tab.page.locator(":target")).to_be_in_viewport(ratio=1)
        tab.page.locator(":target").click(trial=True)
        tab.page.evaluate("scrollTo(0, 0)")
        if device is PHONE:
            tab.button("Ask Pandu").click()


def test_citation_newer_than_the_open_page_reloads_it(phone, lesson):
    phone.open_chat(METRICS)
    rewrite(lesson, "## ROAS\n\nROAS adalah hasil iklan dibagi ongkos iklan.")
    phone.ask()

    phone.answer.locator("a.mark").click()
    expect(phone.page.locator(":target")).to_contain_text("ongkos iklan")


def test_citation_of_an_edited_lesson_is_marked_as_earlier(phone, lesson):
    phone.open_chat().ask()
    rewrite(lesson, "Semuanya ditulis ulang.")
    phone.page.reload()

    expect(phone.newest.get_by_text("From an earlier version")).to_be_visible()
    expect(phone.newest.locator("blockquote")).to_contain_text("ROAS")
    phone.answer.locator("a.mark").click()
    expect(phone.page.get_by_text("no longer in this lesson")).to_be_in_viewport()


def test_citation_of_a_withdrawn_lesson_keeps_its_quote_and_has_no_link(phone, lesson):
    phone.open_chat().ask()
    unpublish(lesson)
    phone.open(CHAT)

    expect(phone.newest.get_by_text("no longer available")).to_be_visible()
    expect(phone.newest.get_by_role("link")).to_have_count(0)
    phone.answer.locator("a.mark").click()
    expect(phone.newest.locator(".citation")).to_be_focused()
