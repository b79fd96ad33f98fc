from playwright.sync_api import expect

from tests.browser.accessibility import check


def test_an_editor_tries_a_rule_and_finds_out_why(visit, editor, chat, cohort, provider):
    provider.always(lambda body: "ROAS adalah pendapatan dibagi biaya [1].")
    chat.ask("Apa itu ROAS?")
    chat.ask("jelaskan lagi")
    tab = visit(editor)
    page = tab.page

    page.goto("/admin/memory/storedrule/add/")
    expect(page.locator("#id_withheld")).to_be_hidden()
    page.locator("#id_name").fill("Promo")
    page.locator("#id_phrases").fill("kode promo")
    page.locator("#id_text_id").fill("Tidak ada kode promo.")
    page.get_by_label("A student’s message").fill("ada kode promonya ga kak")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("[data-outcome]")).to_contain_text("Tidak ada kode promo.")
    check(tab)
    page.locator("[name=_save]").click()
    page.wait_for_url("**/storedrule/")

    page.goto(cohort.get_absolute_url())
    page.get_by_role("link", name="Conversations").click()
    page.get_by_role("link", name="Example student").click()
    page.get_by_role("link", name="Why this answer?").last.click()
    expect(page.get_by_text("before compaction")).to_be_visible()
    check(tab)

    tab.open_chat().ask("ada kode promo?")
    page.get_by_role("link", name="Why this answer?").click()
    expect(page.get_by_role("link", name="Promo")).to_be_visible()
