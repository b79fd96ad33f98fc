import re
from threading import Event

from playwright.sync_api import expect

from memory.models import Turn
from tests.browser.tab import ENDING, FUNNEL, METRICS, OPENING, QUESTION
from tests.conftest import PASSWORD


def test_student_signs_in_asks_and_follows_a_citation(visit, student, provider):
    provider.says(OPENING, rest := Event(), ENDING)
    phone = visit(None).open("/")
    page = phone.page
    page.get_by_label("Email").fill(student.email)
    page.get_by_label("Password").fill(PASSWORD)
    phone.button("Sign in").click()
    page.get_by_role("link", name="Kursus Uji").click()
    page.get_by_role("link", name="Funnel pemasaran").click()
    page.wait_for_url(f"**{FUNNEL}")
    phone.button("Ask Pandu").click()

    phone.send()
    expect(phone.answer).to_contain_text("ROAS adalah pendapatan")
    phone.expect_status("writing")
    rest.set()
    phone.expect_status("done")
    expect(phone.answer).to_contain_text(ENDING)
    expect(phone.newest).to_contain_text("Written by AI from the course")
    expect(page.get_by_role("status")).to_contain_text(ENDING)
    assert Turn.objects.get().open_lesson.key == "01-iklan/02-funnel"

    quote = phone.newest.locator("blockquote")
    expect(quote).to_be_visible()
    sentence = quote.inner_text()
    phone.answer.locator("a.mark").click()
    target = page.locator(":target")
    expect(target).to_have_text(sentence)
    expect(target).to_be_in_viewport(ratio=1)
    expect(target).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")

    phone.button("Ask Pandu").click()
    expect(phone.answer).to_contain_text(ENDING)


def test_without_a_model_the_reply_is_a_labelled_quote(phone, settings):
    settings.PANDU_MODEL = ""
    phone.open_chat().ask("Bagaimana cara mengurutkan isi list?")

    expect(phone.newest).to_contain_text("Quoted from the course")
    phone.newest.get_by_text("Sources").click()
    expect(phone.newest.locator("blockquote > code").first).to_have_text("sort()")
    expect(phone.answer.locator("pre")).to_contain_text("angka.sort()")


def test_cited_code_is_quoted_as_a_block(phone, provider):
    provider.always(lambda body: f"Pakai ini {provider.prompt.split(' code: ')[0].split()[-1]}.")
    phone.open_chat().ask("Bagaimana cara mengurutkan isi list?")

    expect(phone.newest.locator("blockquote pre")).to_be_visible()


def test_reply_is_stopped_and_retried(phone, provider):
    provider.says(OPENING, Event())
    provider.says("Jawaban kedua [1].")
    phone.open_chat().send()
    expect(phone.answer).to_contain_text("ROAS adalah")

    phone.button("Stop").click()
    expect(phone.newest.get_by_text("Stopped")).to_be_visible()
    expect(phone.answer).to_contain_text("ROAS adalah")

    phone.button("Answer again").click()
    expect(phone.answer).to_have_text("Jawaban kedua [1].")
    phone.expect_status("done")
    expect(phone.newest.get_by_text("Stopped")).to_be_hidden()
    assert Turn.objects.count() == 1


def test_only_the_newest_reply_offers_a_retry(phone):
    phone.open_chat().ask("halo")
    phone.ask("terima kasih")

    expect(phone.button("Answer again")).to_have_count(1)
    expect(phone.newest.get_by_label("Answer again")).to_be_visible()


def test_reply_is_copied_on_plain_http(phone, provider):
    provider.says(OPENING)
    phone.page.add_init_script(
        "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"
    )
    phone.open_chat(METRICS).ask()

    phone.button("Copy").click()
    expect(phone.page.get_by_role("status")).to_have_text("Copied")
    phone.box.press("ControlOrMeta+V")
    expect(phone.box).to_have_value(re.compile(rf"^ROAS adalah.*\n\n\[1\] Metrik.*{METRICS}#s-"))


def test_rating_is_kept_and_can_be_taken_back(phone):
    phone.open_chat().ask("halo")

    with phone.page.expect_response("**/rating/"):
        phone.button("Not helpful").click()
    assert Turn.objects.get().rating == "down"
    phone.page.reload()
    expect(phone.button("Not helpful")).to_have_attribute("aria-pressed", "true")

    with phone.page.expect_response("**/rating/"):
        phone.button("Not helpful").click()
    assert Turn.objects.get().rating == ""


def test_enter_sends_on_a_desktop(desktop):
    desktop.open_chat(METRICS).box.fill("halo")
    desktop.box.press("Shift+Enter")
    expect(desktop.box).to_have_value("halo\n")
    desktop.box.press("Enter")
    desktop.expect_status("done")


def test_enter_is_a_new_line_on_a_touch_keyboard(phone):
    phone.open_chat().box.fill(QUESTION)
    phone.box.press("Enter")
    expect(phone.box).to_have_value(f"{QUESTION}\n")


def test_composer_stays_in_view_when_a_keyboard_takes_half_the_screen(phone):
    phone.open_chat(METRICS).box.fill("baris\n" * 20)
    phone.page.set_viewport_size({"width": 360, "height": 330})

    expect(phone.box).to_be_in_viewport(ratio=0.99)
    expect(phone.button("Send")).to_be_in_viewport(ratio=0.99)


def test_long_reply_is_read_from_its_start_and_never_moves_the_reader(phone, provider):
    lines = "Satu baris lagi.\n\n" * 30
    provider.says(OPENING, lines, "Tengah jalan. Lalu ", rest := Event(), lines, ENDING)
    phone.open_chat().ask("halo")
    phone.send()
    expect(phone.answer).to_contain_text("Tengah jalan")
    expect(phone.answer.locator("p").first).to_be_in_viewport(ratio=1)

    phone.transcript.evaluate("box => box.scrollTop = 40")
    rest.set()
    phone.expect_status("done")
    assert phone.transcript.evaluate("box => box.scrollTop") == 40
