from playwright.sync_api import expect

from courses.mentoring.slots import cancel_slots
from courses.models import Booking, VerifiedAnswer
from tests.browser.accessibility import check
from tests.courses.mentoring.planning import DAY, START, make_slot


def test_student_books_and_asks_a_mentor_who_answers(visit, student, mentor, cohort, settings):
    settings.PANDU_MODEL = ""
    slots = [make_slot(cohort, mentor, START + n * DAY) for n in range(2)]
    phone = visit(student, timezone_id="Asia/Jakarta").open()
    page = phone.page
    phone.ask("mau booking mentoring dong")
    expect(phone.newest).to_contain_text("From the course’s records")
    check(phone)
    phone.button("Book a seat").last.dblclick()
    expect(page.locator(".proposal")).to_have_count(1)
    expect(page.locator(".proposal")).to_contain_text("Your seat is booked.")
    assert Booking.objects.get().slot == slots[1]

    phone.ask("Siapa presiden pertama Brasil?")
    phone.button("Ask a mentor").click()
    expect(page.get_by_label("What the mentor will see")).to_contain_text("mau booking mentoring")
    page.get_by_label("Question for the mentor").fill("Izin PIRT diurus di mana?")
    check(phone)
    phone.button("Send to the mentor").click()
    expect(phone.newest.get_by_text("The mentor’s reply will appear here.")).to_be_visible()
    phone.ask("Apa itu ROAS?")
    expect(phone.button("Ask a mentor")).to_have_count(0)
    phone.button("Not helpful").last.click()
    expect(phone.button("Ask a mentor")).to_be_visible()

    desk = visit(mentor).open("/")
    desk.page.get_by_role("banner").get_by_role("link", name="waiting for a reply: 1").click()
    check(desk)
    desk.page.get_by_role("link", name="Izin PIRT").click()
    desk.page.get_by_label("Your reply").fill("Lewat **OSS**, tanpa biaya.")
    desk.button("Send the reply").click()
    expect(desk.page.get_by_role("status")).to_have_text("Your reply is sent.")
    check(desk)
    desk.page.get_by_role("link", name="Publish as a verified answer").click()
    desk.page.get_by_label("Nothing in it is about this student").check()
    check(desk)
    desk.button("Publish").click()
    expect(desk.page.get_by_role("link", name="Edit the verified answer")).to_be_visible()
    assert VerifiedAnswer.objects.get().question == "Izin PIRT diurus di mana?"

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Lewat OSS, tanpa biaya.")).to_be_attached()
    phone.open("/notifications/").page.get_by_role("link", name="Your mentor has replied").click()
    expect(page.get_by_text("Lewat OSS, tanpa biaya.")).to_be_in_viewport()
    expect(page.locator("#bell")).to_be_hidden()
    check(phone)
    phone.ask("ngurus izin pirt dmn kak")
    expect(phone.newest).to_contain_text("Verified by the course team")


def test_an_open_chat_shows_a_cancelled_class_without_reloading(visit, student, mentor, cohort):
    slot = make_slot(cohort, mentor, capacity=None, title="Kelas <b>iklan</b>")
    phone = visit(student)
    page = phone.page
    page.clock.install()
    with page.expect_response("**/notifications/unread/"):
        phone.open()
    cancel_slots([slot])
    page.clock.fast_forward(21_000)

    expect(page.get_by_role("alert").get_by_role("link", name=slot.title)).to_be_visible()
    expect(page.locator("#bell .badge")).to_have_text("1")
    check(phone)
    phone.button("Mark as read").click()
    expect(page.locator("#bell")).to_be_hidden()
    assert student.notifications.get().is_read


def test_a_move_on_the_page_and_a_cancellation_in_the_chat_reach_the_earlier_cards(
    visit, student, mentor, cohort, settings
):
    settings.PANDU_MODEL = ""
    first, second = (make_slot(cohort, mentor, START + n * DAY) for n in range(2))
    phone = visit(student, timezone_id="Asia/Jakarta").open()
    page = phone.page
    phone.ask("mau booking mentoring dong")
    phone.button("Book a seat").first.click()
    expect(page.locator(".proposal")).to_have_count(1)

    other = phone.another().open(second.get_absolute_url())
    check(other)
    other.button("Move my booking here").click()
    expect(other.page.get_by_role("status")).to_have_text("Your booking is moved.")
    assert Booking.objects.held().get().slot == second

    phone.ask("reschedule mentoringku ke hari sabtu")
    phone.button("Move my booking").click()
    expect(phone.newest).to_contain_text("Your booking is moved.")
    assert Booking.objects.held().get().slot == first
    phone.ask("batalin booking mentoring saya")
    phone.button("Cancel my booking").click()
    expect(page.get_by_text("This booking has since been cancelled or moved.")).to_have_count(2)
