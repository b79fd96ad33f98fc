from playwright.sync_api import expect

from memory.models import Statement
from tests.browser.accessibility import check


def test_a_student_sees_corrects_and_deletes_what_is_remembered(visit, student):
    tab = visit(student).open_chat()
    page = tab.page
    page.on("dialog", lambda dialog: dialog.accept())
    tab.ask("I sell coffee from a cart outside the railway station. My budget is 200 dollars.")
    tab.answer.get_by_role("link", name="What Pandu remembers").click()
    expect(page.get_by_role("link", name="From your chat")).to_have_count(2)
    check(tab)

    page.get_by_role("link", name="Correct it").first.click()
    page.get_by_label("What Pandu should remember").fill("I sell tea")
    check(tab)
    tab.button("Save").click()
    expect(page.get_by_text("corrected by you")).to_be_visible()

    tab.button("Delete").last.click()
    expect(page.get_by_text("Pandu has forgotten it.")).to_be_visible()
    assert [each.text for each in Statement.objects.all()] == ["I sell tea"]

    tab.button("Switch memory off").click()
    expect(tab.button("Switch memory on")).to_be_visible()
    tab.button("Forget everything").click()
    expect(page.get_by_text("Nothing about you yet")).to_be_visible()
