"""A curriculum writer makes a template, and a student gets it."""

from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.tab import DESKTOP

LIST = "/admin/budgets/fallbacktemplate/"
QUESTION = "Bagaimana cara menghitung ROAS?"


def test_writer_tries_a_question_and_writes_the_template_that_a_student_gets(
    visit, editor, phone, course, settings
):
    settings.PANDU_MODEL = ""
    module = course.modules.first()
    desk = visit(editor, DESKTOP).open(f"{LIST}try/")
    page = desk.page
    page.get_by_label("A student’s question").fill(QUESTION)
    desk.button("Try it").click()
    expect(page.locator("#result")).to_contain_text(f"It is about the module “{module.title}”.")
    page.get_by_role("link", name="Write one for this question").click()

    box, preview = page.locator("#id_body"), page.frame_locator("iframe").locator("article")
    page.locator("#id_module").select_option(label=module.title)
    box.fill("Halo {{ nama }}")
    expect(page.locator("markdown-editor .status")).to_contain_text(
        "Did you mean {{ student_name }}"
    )
    box.fill("Halo !")
    box.press("ArrowLeft")
    page.get_by_role("button", name="student_name").click()
    box.press("End")
    page.get_by_role("button", name="{{ evidence }}").click()
    expect(box).to_have_value("Halo {{ student_name }}!\n\n{{ evidence }}\n\n")
    expect(preview).to_contain_text("Halo Example Student!")
    page.locator("#id_language").select_option("id")
    page.get_by_label("nothing to fill in").check()
    expect(preview).to_contain_text("Halo kak!")
    check(desk)
    page.get_by_label("Publish: students can get this reply").check()
    desk.button("Save").click()
    expect(page.locator("td.field-used")).to_have_text("0")

    phone.open().ask("gmn cara ngitung roas kak")
    expect(phone.answer).to_contain_text("Halo Example student!")
    expect(phone.newest).to_contain_text("A prepared answer")
    with phone.page.expect_response("**/rating/"):
        phone.button("Helpful").click()
    page.reload()
    expect(page.locator("td:is(.field-used, .field-up, .field-down)")).to_have_text(["1", "1", "0"])
