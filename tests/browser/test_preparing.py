from playwright.sync_api import expect

from assistant.preparation.tasks import prepare_courses
from courses.models import LikelyQuestion, QuestionOrigin
from pandu.simulation.preparer import write_preparation
from tests.browser.accessibility import check
from tests.conftest import enrol

LESSON = "# Metrik\n\n## ROAS\n\nROAS adalah omzet yang dibagi dengan biaya iklan.\n"


def test_an_editor_accepts_the_estimate_and_rewords_a_question(visit, load, provider):
    provider.always(write_preparation)
    course = load({"metrik.md": LESSON}).course
    tab = visit(enrol("editor", course, "editor")).open(
        f"/admin/courses/course/{course.pk}/change/"
    )
    page = tab.page

    page.get_by_role("link", name="Prepare this course").click()
    expect(page.locator("#content")).to_contain_text("Rp ")
    tab.button("Accept and prepare").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    check(tab)

    prepare_courses()
    page.reload()
    page.get_by_role("link", name="Metrik").click()
    page.get_by_label("ROAS").fill("iklanku untung gak")
    check(tab)
    with page.expect_navigation():
        tab.button("Save").click()
    stored = LikelyQuestion.objects.values_list("text", "origin")
    assert list(stored) == [("iklanku untung gak", QuestionOrigin.EDITOR)]
