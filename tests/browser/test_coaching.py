from playwright.sync_api import expect

from courses.models import Mark
from tests.browser.accessibility import check
from tests.courses.assignments.samples import hand_in, make_assignment

DRAFT = "Anggaran 50 ribu sehari, untuk ibu muda di Bandung."
REMARK = "Rencanakan <b>tujuh</b> hari."


def test_a_draft_is_coached_and_a_mentor_takes_a_drafted_remark(
    visit, course, student, mentor, provider
):
    assignment = make_assignment(course)
    phone = visit(student).open(assignment.get_absolute_url())
    provider.says("Rencananya harus tujuh hari [1].")
    phone.page.get_by_label("Your answer").fill(DRAFT)
    phone.button("Check it with Pandu").click()
    phone.expect_status("done")
    expect(phone.answer).to_be_visible()
    assert DRAFT in provider.prompt

    work = hand_in(student, assignment, DRAFT)
    desk = visit(mentor).open(f"/submissions/{work.pk}/")
    provider.says(f"C1: {REMARK} [1]\nC2: Sudah jelas.")
    box = desk.page.get_by_label("Remark").first
    box.fill("Dariku.")
    desk.button("Draft remarks with AI").click()
    expect(desk.page.locator(".suggestion")).to_have_count(2)
    expect(box).to_have_value("Dariku.")
    check(desk)
    desk.button("Use this draft").first.click()
    desk.button("Save and hold").click()
    expect(desk.page.locator(".message.success")).to_be_visible()
    mark = Mark.objects.get()
    assert mark.ratings[0].remark.startswith(f"Dariku.\n\n{REMARK}")
    assert (mark.ratings[1].remark, mark.score, mark.released_at) == ("", None, None)
