from playwright.sync_api import expect

from courses.models import Lesson
from courses.publication import publish
from tests.browser.tab import METRICS, OPENING
from tests.formats.documents.samples import VIDEO

TALK = "".join(f"<!-- time 0:{n + 10} -->Kalimat pengisi nomor {n}.\n\n" for n in range(30))


def test_citation_cues_the_video_which_loads_only_on_a_tap(phone, course, provider):
    lesson = Lesson.objects.get(key="01-iklan/01-metrik")
    lesson.body = f"![Metrik]({VIDEO})\n\n{TALK}<!-- time 1:05 -->\n\n{lesson.body}\n\n{TALK}"
    lesson.save()
    publish(lesson)
    provider.says(OPENING)
    loaded = []

    def stand_in(route):
        loaded.append(route.request.url)
        route.fulfill(body="")

    phone.page.route("https://**/*", stand_in)
    phone.open_chat(METRICS).ask()
    expect(phone.newest.locator(".citation")).to_contain_text("minute 1:05")
    phone.answer.locator("a.mark").click()
    for _arrival in ("from the chat", "by the address"):
        expect(phone.page.locator(":target")).to_be_in_viewport()
        expect(phone.page.get_by_text("Play from 1:05")).to_be_in_viewport()
        phone.page.reload()
    assert loaded == []

    with phone.page.expect_response("https://**/*"):
        phone.page.get_by_text("Play from 1:05").click()
    assert loaded == [
        "https://www.youtube-nocookie.com/embed/abcdefghijk?rel=0&autoplay=1&start=65"
    ]
    phone.page.get_by_role("link", name="0:12").last.click()
    assert "start=12" in phone.page.locator(".video iframe").get_attribute("src")
