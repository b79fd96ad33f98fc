import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from icalendar import Calendar

from courses.mentoring.bookings import RefusalReason, book
from courses.mentoring.series import SlotEdit, edit_series
from courses.models import Booking, Role, User
from tests.conftest import enrol
from tests.courses.mentoring.planning import DAY, HOUR, LINK, START, Filled, make_slot, pass_time

SCHEDULE = "/courses/uji/schedule/"
HOST = "meet.example.com"


def at(name, thing):
    return reverse(name, args=[thing.pk])


def test_times_are_in_the_viewers_zone(client_of, slot, student):
    client = client_of(student)
    for zone, shown in [
        ("Asia/Jakarta", "14:30–15:30 WIB"),
        ("Asia/Makassar", "15:30–16:30 WITA"),
        ("Asia/Jayapura", "16:30–17:30 WIT<"),
    ]:
        User.objects.filter(pk=student.pk).update(timezone=zone)
        assert shown in client.get(SCHEDULE).text
        assert shown in client.get(at("slot", slot)).text


def test_link_and_calendar_come_with_the_seat_and_go_with_it(client_of, slot, student):
    client = client_of(student)

    def has_access():
        is_shown = HOST in client.get(at("slot", slot)).text
        return is_shown, client.get(at("slot-file", slot)).status_code

    assert has_access() == (False, 404)
    client.post(at("book-slot", slot), Filled(client.get(at("slot", slot))).values)
    assert has_access() == (True, 200)
    client.post(at("cancel-booking", slot))
    assert has_access() == (False, 404)


def test_class_link_is_not_for_someone_who_leaves_before_it(client_of, live_class, student):
    client = client_of(student)
    assert HOST in client.get(at("slot", live_class)).text
    student.enrolments.update(ends_at=START - DAY)
    assert HOST not in client.get(at("slot", live_class)).text
    assert live_class.title not in client.get(SCHEDULE).text


def test_calendar_file_holds_the_event(client_of, cohort, mentor, slot, student):
    title = "Tanya; jawab, “ROAS” \\n " + "é" * 100
    make_slot(cohort, mentor, START + DAY, capacity=None, title=title, description="a\nEND:VEVENT")
    make_slot(cohort, mentor, START + 2 * DAY)
    book(student, slot.pk)
    client = client_of(student)

    response = client.get(at("slot-file", slot))
    (event,) = Calendar.from_ical(response.content).events
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert response["Content-Disposition"] == 'attachment; filename="tanya-jawab.ics"'
    assert (event["uid"], event["location"]) == (str(slot.uid), LINK)
    assert (event.start, event.end) == (START, START + HOUR)
    whole = Calendar.from_ical(client.get("/courses/uji/schedule.ics").content)
    assert [each["summary"] for each in whole.events] == [slot.title, title]


def test_refused_booking_says_why_and_keeps_the_note(client_of, slot, student):
    client = client_of(student)
    seen = Filled(client.get(at("slot", slot))).values | {"note": "Soal <b>ROAS"}
    edit_series(slot, SlotEdit(start=START + DAY))

    response = client.post(at("book-slot", slot), seen)
    assert response.status_code == 409
    assert str(RefusalReason.MOVED.label) in response.text
    assert client.post(at("book-slot", slot), {"start": "besok"}).status_code == 400
    assert not Booking.objects.exists()
    client.post(at("book-slot", slot), Filled(response).values)
    assert Booking.objects.get().note == "Soal <b>ROAS"


def test_late_cancellation_is_refused_but_the_mentor_can_free_the_seat(
    client_of, slot, student, mentor
):
    booking = book(student, slot.pk)
    pass_time(slot, HOUR)
    response = client_of(student).post(at("cancel-booking", slot))
    assert response.text.count("The deadline for cancelling has passed") == 1
    assert Booking.objects.held().exists()

    client_of(mentor).post(at("remove-booking", booking))
    assert not Booking.objects.held().exists()


def test_staff_see_who_booked_and_classmates_do_not(
    client_of, course, cohort, slot, student, classmate, mentor, editor
):
    book(student, slot.pk, "<i>Soal ROAS")
    colleague = enrol("colleague", course, Role.MENTOR)

    def sees(user):
        text = client_of(user).get(at("slot", slot)).text
        return student.name in text, "&lt;i&gt;Soal ROAS" in text, HOST in text

    assert sees(mentor) == sees(editor) == (True, True, True)
    assert sees(colleague) == (True, False, False)
    assert sees(classmate) == (False, False, False)
    assert student.name in client_of(mentor).get(at("cohort-slots", cohort)).text


def test_recording_is_for_those_who_were_to_attend(client_of, slot, student, classmate):
    book(student, slot.pk)
    pass_time(slot, -DAY)
    edit_series(slot, SlotEdit({"recording_url": "https://video.example.com/1"}))

    text = client_of(student).get(at("slot", slot)).text
    assert "video.example.com" in text
    assert HOST not in text
    assert "Recording" in client_of(student).get(SCHEDULE).text
    assert "video.example.com" not in client_of(classmate).get(at("slot", slot)).text


def test_others_can_neither_read_nor_change(client_of, course, cohort, slot, student, outsider):
    booking = book(student, slot.pk)
    later = course.cohorts.create(name="Cohort 2", starts_on=START.date())
    changes = [at("edit-slot", slot), at("cancel-slot", slot), at("remove-booking", booking)]
    teaching = [at("cohort-slots", cohort), at("new-slot", cohort)]
    reading = [at("slot", slot), at("slot-file", slot)]
    booking_routes = [at("book-slot", slot), at("cancel-booking", slot)]

    for user, gets, posts in [
        (enrol("colleague", course, Role.MENTOR, cohort), [], changes),
        (student, teaching, changes),
        (enrol("elsewhere", course, Role.MENTOR, later), teaching + reading, changes),
        (outsider, [*teaching, *reading, SCHEDULE], changes + booking_routes),
    ]:
        client = client_of(user)
        answers = [client.get(each) for each in gets] + [client.post(each) for each in posts]
        assert {each.status_code for each in answers} == {404}, user
    assert Booking.objects.held().filter(slot__is_cancelled=False).exists()


@pytest.mark.parametrize("show", ["coming", "offered", "past"])
def test_query_counts_do_not_grow_with_slots(client_of, course, cohort, student, mentor, show):
    def add(number):
        teacher = enrol(f"teacher{number}", course, Role.MENTOR)
        own, old, offered = (
            make_slot(cohort, teacher, START + (3 * number + n) * DAY) for n in range(3)
        )
        book(student, own.pk)
        book(student, old.pk)
        book(enrol(f"guest{number}", course), offered.pk)
        pass_time(old, -DAY)

    def counts():
        for client, address in pages:
            client.get(address)
            with CaptureQueriesContext(connection) as queries:
                assert "Tanya" in client.get(address, {"show": show}).text
            yield len(queries)

    pages = [(client_of(student), SCHEDULE), (client_of(mentor), at("cohort-slots", cohort))]
    add(0)
    few = list(counts())
    for number in range(1, 4):
        add(number)
    assert list(counts()) == few
