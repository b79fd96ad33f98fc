from playwright.sync_api import expect

from budgets.models import CourseBudget, SettingProposal, SiteBudget
from tests.assistant.tools.test_replays import ROAS, SEARCH, repeat
from tests.browser.accessibility import check
from tests.budgets.controls.rows import budget_of


def test_ops_try_a_budget_apply_it_undo_it_and_stop_paid_calls(visit, ops, chat, course, provider):
    repeat(provider, SEARCH)
    chat.ask(ROAS)
    grounds = {"days": 8, "conversations": 240, "p75": 1, "hits": 12}
    SettingProposal.objects.create(
        course=course, name="replays", tool="read_lesson", before=3, after=2, grounds=grounds
    )
    tab = visit(ops).open("/ops/?course=uji")
    page, log = tab.page, tab.page.locator("#log li")
    budget = page.locator("[name=search_modules]")

    page.get_by_role("navigation", name="Budget dashboard").get_by_text("What if").click()
    budget.fill("1")
    tab.button("Show what would happen").click()
    expect(page.get_by_role("row", name="search_modules")).to_contain_text("3 → 1")
    check(tab)
    page.get_by_label("Reason").fill("Loops cost too much")
    tab.button("Apply these budgets").click()
    expect(log.first).to_contain_text("Loops cost too much")
    assert budget_of(course) == 1

    budget.fill("2")
    page.get_by_label("Reason").fill("One is too few")
    tab.button("Save").click()
    expect(log.first).to_contain_text("1 → 2")
    log.last.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_contain_text("Not undone")
    log.first.get_by_role("button", name="Undo").click()
    expect(budget).to_have_value("1")
    check(tab)

    tab.button("Dismiss").click()
    expect(tab.button("Accept")).to_have_count(0)
    tab.button("Stop paid calls").click()
    expect(tab.button("Allow paid calls")).to_be_visible()
    assert SiteBudget.current().is_stopped


def test_a_setting_is_saved_for_the_course_that_was_picked(visit, ops, course):
    tab = visit(ops).open("/ops/controls/")
    page = tab.page

    page.get_by_role("navigation", name="Settings of").get_by_text(course.title).click()
    expect(page.locator("#settings h2")).to_have_text(course.title)
    page.locator("[name=monthly_cap_idr]").fill("700")
    page.get_by_label("Reason").fill("A small course")
    tab.button("Save").click()
    expect(page.locator("#log li")).to_have_count(1)
    assert CourseBudget.of(course.pk).monthly_cap_idr == 700
    assert SiteBudget.current().monthly_cap_idr is None

    tab.open("/ops/what-if/?search_modules=1")
    expect(tab.button("Apply these budgets")).to_be_visible()
    page.get_by_label("Course", exact=True).select_option(course.slug)
    expect(tab.button("Apply these budgets")).to_be_hidden()
