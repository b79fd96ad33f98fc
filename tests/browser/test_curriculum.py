from playwright.sync_api import expect

from assistant.tasks import group_questions
from tests.browser.accessibility import check
from tests.chat import Chat

ANSWER = "Pajak UMKM dibayar lewat kode billing."


def test_an_editor_answers_a_group_and_the_next_student_gets_it(
    visit, editor, student, classmate, course, provider
):
    provider.always(lambda body: "NOT_COVERED")
    Chat(student, course).ask("Bagaimana cara bayar pajak UMKM?")
    Chat(classmate, course).ask("pajak umkm bayarnya gimana ya")
    group_questions()
    tab = visit(editor).open("/")
    page = tab.page

    page.get_by_role("main").get_by_role("link", name="Curriculum inbox").click()
    group = page.get_by_role("article", name="Bagaimana cara bayar pajak UMKM?")
    group.get_by_text("How students put it").click()
    expect(group.get_by_role("listitem")).to_have_count(2)
    check(tab)

    group.get_by_role("link", name="Answer from the course").click()
    page.get_by_label("The section that answers it").select_option(index=1)
    page.get_by_label("Use wording 1").check()
    check(tab)
    tab.button("Draft a verified answer").click()
    expect(page.locator("#id_question")).to_have_value("Bagaimana cara bayar pajak UMKM?")
    check(tab)
    page.locator("#id_answer").fill(ANSWER)
    tab.button("Publish").click()

    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    check(tab)

    phone = visit(student).open_chat()
    phone.ask("kak cara bayar pajak umkm gimana?")
    expect(phone.answer).to_contain_text(ANSWER)
