from playwright.sync_api import expect

from assistant.models import CourseVoice
from courses.models import User
from tests.browser.accessibility import check
from tests.browser.tab import METRICS
from tests.conftest import PASSWORD


def test_a_student_is_told_chooses_downloads_and_leaves(phone, provider, course):
    starters = "\n".join(f"Bagaimana cara menghitung hasil iklan nomor {n}?" for n in range(4))
    CourseVoice.objects.create(course=course, published={"starters": starters})
    phone.page.set_viewport_size({"width": 360, "height": 560})
    page = phone.open_chat(METRICS).page
    choice = page.get_by_label("Answer me without outside AI")
    expect(page.get_by_text("go to AI at the school’s own server")).to_be_in_viewport(ratio=1)
    expect(choice).to_be_in_viewport(ratio=1)
    expect(phone.box).to_be_in_viewport(ratio=1)
    check(phone)

    page.context.set_offline(True)
    choice.click()
    expect(phone.notice).to_contain_text("can’t be reached")
    expect(choice).not_to_be_checked()
    page.context.set_offline(False)
    choice.click()
    expect(page.get_by_text("go to no AI provider")).to_be_visible()
    phone.ask()
    expect(phone.newest).to_contain_text("Quoted from the course")
    expect(choice).to_be_hidden()
    assert provider.requests == []
    phone.box.fill("belum terkirim")

    phone.open("/account/")
    page.get_by_role("link", name="Open privacy").click()
    expect(phone.button("Allow AI again")).to_be_visible()
    check(phone)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert "Apa itu ROAS?" in download.value.path().read_text()

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    check(phone)
    phone.button("Delete my account for good").click()
    expect(page.get_by_role("heading", name="Your account is deleted")).to_be_visible()
    page.wait_for_function("() => localStorage.length === 0")
    assert not User.objects.exists()
