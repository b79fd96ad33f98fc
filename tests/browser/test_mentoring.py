from pathlib import Path

from icalendar import Calendar
from playwright.sync_api import expect

from courses.mentoring.bookings import book
from courses.models import Booking, Slot
from tests.browser.accessibility import check
from tests.courses.mentoring.planning import DAY, HOUR, LINK, START, by_reader, events_in, make_slot
from tests.smtp import text_of


def follow(tab, name):
    tab.page.get_by_role("link", name=name).click()


def test_student_books_and_cancels(visit, student, cohort, mentor):
    slot = make_slot(cohort, mentor, place="Ruang 2")
    tab = visit(student, timezone_id="Asia/Makassar").open("/courses/uji/")
    page = tab.page
    page.on("dialog", lambda dialog: dialog.accept())
    follow(tab, "Schedule")
    check(tab)
    follow(tab, "15:30–16:30 WITA")
    check(tab)
    page.get_by_label("What would you like to discuss?").fill("Soal ROAS")
    tab.button("Book a seat").click()

    expect(page.get_by_role("status")).to_have_text("Your seat is booked.")
    expect(page.get_by_role("link", name="Join the session")).to_have_attribute("href", LINK)
    assert Booking.objects.held().get().note == "Soal ROAS"
    check(tab)
    with page.expect_download() as download:
        follow(tab, "Add to my calendar")
    (event,) = Calendar.from_ical(Path(download.value.path()).read_bytes()).events
    assert (event["uid"], event.start) == (str(slot.uid), START)

    tab.button("Cancel my booking").click()
    expect(page.get_by_role("status")).to_have_text("Your booking is cancelled.")
    expect(page.get_by_text("1 seat left")).to_be_visible()
    assert not Booking.objects.held().exists()


def test_mentor_publishes_and_moves_a_slot_and_the_student_is_told(
    visit, mentor, student, cohort, inbox
):
    tab = visit(mentor, timezone_id="Asia/Jakarta").open(f"/cohorts/{cohort.pk}/schedule/")
    page = tab.page
    follow(tab, "New session")
    page.get_by_label("Title").fill("Konsultasi iklan")
    page.get_by_label("Date").fill("2077-05-15")
    page.get_by_label("Start time (WIB)").fill("14:30")
    page.get_by_label("Number of weeks").fill("2")
    check(tab)
    tab.button("Publish").click()
    expect(page.get_by_text("0 of 1 booked")).to_have_count(2)
    book(student, Slot.objects.first().pk, "Soal ROAS")
    inbox.take()
    page.reload()
    check(tab)

    follow(tab, "Example student")
    expect(page.get_by_text("Soal ROAS")).to_be_visible()
    check(tab)
    follow(tab, "Edit or move")
    page.get_by_label("Date").fill("2077-05-16")
    page.get_by_label("Start time (WIB)").fill("15:30")
    tab.button("Save").click()
    expect(page.get_by_text("Sunday, 16 May 2077, 15:30–16:30 WIB")).to_be_visible()

    message = by_reader(inbox)["student"]
    assert "Minggu, 16 Mei 2077, 15.30–16.30 WIB" in text_of(message)
    assert events_in(message)[0].start == START + DAY + HOUR
    phone = visit(student).open("/courses/uji/schedule/")
    row = phone.page.get_by_role("link", name="Konsultasi iklan")
    expect(row).to_contain_text("Sunday, 16 May 2077, 15:30–16:30 WIB")
    expect(row).to_contain_text("New time")
