from playwright.sync_api import expect

from assistant.models import MentorQuestion
from memory.models import TurnPicture
from tests.assistant.test_pictures import model, pictures_sent
from tests.courses.folders import picture

PASTE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def attach(tab, *contents):
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Attach a picture").click()
    files = [{"name": "a.png", "mimeType": "image/png", "buffer": each} for each in contents]
    chooser.value.set_files(files)


def test_pictures_survive_a_reload_and_a_failed_send(phone, provider):
    provider.always(model)
    page = phone.open().page
    previews, note = page.locator(".attached canvas"), page.locator(".attached p")
    attach(phone, b"no picture", picture((20, 20)), picture((4200, 4200)))
    expect(previews).to_have_count(2)
    expect(phone.notice).to_be_visible()
    phone.box.evaluate(PASTE, list(picture((30, 10))))
    expect(previews).to_have_count(3)
    attach(phone, picture((5, 5)))
    expect(phone.notice).to_contain_text("three")
    phone.button("Remove the picture").first.click()
    page.reload()
    expect(previews).to_have_count(2)
    expect(note).to_contain_text("go to AI")

    page.route("**/turns/", lambda route: route.abort())
    phone.send("")
    expect(phone.unsent.locator("canvas")).to_have_count(2)
    phone.button("Edit the message").click()
    expect(note).to_contain_text("go to AI")
    page.unroute("**/turns/")
    phone.send("")
    phone.expect_status("done")

    expect(phone.newest.locator("img").first).to_have_js_property("naturalWidth", 1449)
    assert list(TurnPicture.objects.values_list("width", "height")) == [(1449, 1449), (30, 10)]
    assert pictures_sent(provider)[-2:] == [2, 0]
    assert "/9j/" not in phone.stored()


def test_a_student_is_told_first_that_no_model_will_see_it(phone, visit, mentor):
    page = phone.open().page
    attach(phone, picture((20, 20)))
    expect(page.locator(".attached p")).to_contain_text("go to AI")
    page.get_by_label("Answer me without outside AI").click()
    expect(page.locator(".attached .is-warning")).to_contain_text("mentor")
    phone.send("")
    phone.button("Check and send").click()
    expect(page.get_by_role("dialog").locator("img")).to_be_visible()
    phone.button("Send to the mentor").click()
    expect(phone.newest.locator(".mentor")).to_be_visible()

    inbox = visit(mentor).open(MentorQuestion.objects.get().get_absolute_url()).page
    expect(inbox.get_by_alt_text("Picture 1")).to_have_js_property("naturalWidth", 20)
