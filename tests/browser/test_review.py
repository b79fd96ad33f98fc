from playwright.sync_api import expect

from courses.models import CardState, ReviewItem
from tests.browser.accessibility import check
from tests.courses.cards.samples import CPM, ROAS, add_card, open_lesson


def test_an_accepted_card_is_reviewed_and_shown_to_the_mentor(visit, student, editor, cohort):
    add_card(ROAS, CardState.DRAFT), add_card(CPM, CardState.DRAFT)
    open_lesson(student)
    desk = visit(editor).open("/courses/uji/cards/")
    check(desk)
    desk.page.get_by_label("Answer").first.fill("Tiap pekan")
    desk.button("Accept the lesson’s cards").click()
    expect(desk.page.get_by_role("link", name="Accepted (2)")).to_be_visible()

    phone = visit(student).open("/")
    phone.page.get_by_role("link", name="2 questions to review today").click()
    for answer, verdict in ("Tiap pekan", "I knew it"), (CPM.answer, "I didn’t know"):
        expect(phone.page.get_by_text(answer, exact=True)).to_be_hidden()
        phone.page.get_by_text("Show the answer").click()
        expect(phone.page.get_by_text(answer, exact=True)).to_be_visible()
        check(phone)
        with phone.page.expect_navigation():
            phone.button(verdict).click()
    check(phone)
    assert ReviewItem.objects.get(firm_until=None).card.question == CPM.question

    desk.open(f"/cohorts/{cohort.pk}/review/").page.get_by_text("Who is shaky").click()
    expect(desk.page.get_by_role("main").get_by_text(student.name)).to_be_visible()
    check(desk)
