from playwright.sync_api import expect

from bench.traffic import fill
from tests.browser.accessibility import check


def test_ops_go_from_the_dashboard_to_the_turns_and_a_file(visit, ops, course):
    tab = visit(ops)
    page = tab.page
    page.goto("/")
    expect(page.locator("#on-quality")).to_contain_text("Too little data")
    fill([course], 300, 3)

    expect(page.get_by_label("First day")).to_be_hidden()
    page.get_by_label("Period").select_option(label="Other dates")
    expect(page.get_by_label("First day")).to_be_visible()
    page.get_by_label("Period").select_option(label="Last 7 days")
    page.get_by_label("Course", exact=True).select_option(course.slug)
    tab.button("Show").click()
    expect(page.locator(".totals")).to_contain_text("300")
    check(tab)

    page.get_by_role("group", name="Spend (Rp)").get_by_role("link").last.click()
    expect(page.get_by_role("heading", name="Turns found")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV").click()
    assert started.value.suggested_filename.startswith("pandu-turns-uji-")
