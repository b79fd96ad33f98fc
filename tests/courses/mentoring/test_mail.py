from django.utils import timezone

from courses.mentoring.bookings import book, cancel_booking, release_bookings
from courses.mentoring.series import SlotEdit, edit_series, publish_series
from courses.mentoring.slots import cancel_slots, save_slot
from courses.mentoring.tasks import send_reminders
from courses.models import Mail, Role, Slot, User
from tests.conftest import enrol
from tests.courses.mentoring.planning import (
    DAY,
    HOUR,
    LINK,
    START,
    by_reader,
    events_in,
    make_slot,
    pass_time,
)
from tests.smtp import text_of


def in_english():
    User.objects.update(language="en")


def test_both_sides_hear_of_a_booking_in_their_own_language_and_zone(slot, student, mentor, inbox):
    User.objects.filter(pk=mentor.pk).update(language="en", timezone="Asia/Jayapura")
    student.timezone = "Asia/Makassar"
    book(student, slot.pk, "ROAS < 1?")

    mail = by_reader(inbox)
    assert mail["student"]["Subject"].endswith("Tanya & jawab, Sabtu, 15 Mei 2077, 15.30 WITA")
    assert LINK in text_of(mail["student"])
    assert mail["mentor"]["Subject"].endswith("Saturday, 15 May 2077, 16:30 WIT")
    assert "Example student <student@example.com> has booked" in text_of(mail["mentor"])
    assert "ROAS < 1?" in text_of(mail["mentor"])


def test_calendar_keeps_one_event_whose_sequence_always_rises(slot, student, inbox):
    def change(**fields):
        vars(slot).update(fields)
        save_slot(slot)

    steps = [
        lambda: book(student, slot.pk),
        lambda: change(starts_at=START - HOUR),
        lambda: cancel_booking(student, slot.pk),
        lambda: book(student, slot.pk),
        lambda: cancel_booking(student, slot.pk),
        lambda: change(capacity=None),
        lambda: cancel_slots([slot]),
    ]
    events = []
    for step in steps:
        step()
        mail = by_reader(inbox)
        assert mail.keys() == {"student", "mentor"}
        events += events_in(mail["student"])

    assert {each["uid"] for each in events} == {str(slot.uid)}
    assert [each["sequence"] for each in events] == list(range(7))
    assert [n for n, each in enumerate(events) if each["status"] == "CANCELLED"] == [2, 4, 6]
    assert (events[0].start, events[1].start) == (START, START - HOUR)
    assert b"meet.example" not in events[2].to_ical()


def test_move_names_both_times_and_a_clash(cohort, slot, student, classmate, inbox):
    in_english()
    book(student, slot.pk)
    book(student, make_slot(cohort, None, START + DAY).pk)
    inbox.take()
    edit_series(slot, SlotEdit(start=START + DAY))

    mail = by_reader(inbox)
    assert mail.keys() == {"student", "mentor"}
    assert "Time: Sunday, 16 May 2077, 14:30–15:30 WIB" in text_of(mail["student"])
    assert "Moved from: Saturday, 15 May 2077, 14:30–15:30 WIB" in text_of(mail["student"])
    assert "another session at this time" in text_of(mail["student"])


def test_series_of_classes_is_one_mail_a_person(course, cohort, mentor, student, classmate, inbox):
    enrol("later", course, cohort=course.cohorts.create(name="Cohort 2", starts_on=START.date()))
    classmate.enrolments.update(is_suspended=True)
    in_english()
    first = Slot(cohort=cohort, mentor=mentor, title="Kelas", starts_at=START, ends_at=START + HOUR)
    cancel_slots(publish_series(first, weeks=12))

    mail = by_reader(inbox)
    assert mail.keys() == {"student", "mentor"}
    assert "Cancelled: Kelas" in mail["student"]["Subject"]
    assert "And 4 more sessions." in text_of(mail["student"])
    assert [each["status"] for each in events_in(mail["student"])] == ["CANCELLED"] * 12


def test_small_or_repeated_changes_send_nothing(slot, live_class, student, inbox):
    book(student, slot.pk)
    cancel_slots([live_class])
    inbox.take()
    cancel_slots([live_class])
    edit_series(slot, SlotEdit({"capacity": 5, "description": "Bawa laptop."}))
    assert inbox.take() == []


def test_replaced_mentor_loses_the_event_and_the_new_one_gets_it(course, slot, inbox):
    edit_series(slot, SlotEdit({"mentor": enrol("other", course, Role.MENTOR)}))
    statuses = {name: events_in(each)[0]["status"] for name, each in by_reader(inbox).items()}
    assert statuses == {"mentor": "CANCELLED", "other": "CONFIRMED"}


def test_released_seat_is_explained_and_a_former_mentor_hears_nothing(slot, student, mentor, inbox):
    book(student, slot.pk)
    inbox.take()
    in_english()
    mentor.enrolments.update(ends_at=timezone.now())
    student.enrolments.update(is_suspended=True)
    release_bookings(User.objects.get(pk=student.pk))

    (message,) = inbox.take()
    assert message["To"] == student.email
    assert "your enrolment in the course has changed" in text_of(message)


def test_reminder_goes_once_and_again_after_a_move(cohort, mentor, student, classmate, inbox):
    slot = make_slot(cohort, mentor, capacity=2)
    book(student, slot.pk, "Soal ROAS")
    pass_time(slot, DAY + HOUR)
    inbox.take()
    send_reminders()
    assert inbox.take() == []

    pass_time(slot, DAY - HOUR)
    send_reminders()
    mail = by_reader(inbox)
    assert mail.keys() == {"student", "mentor"}
    assert "Pengingat" in mail["student"]["Subject"]
    assert "Soal ROAS" in text_of(mail["mentor"])
    assert student.email not in text_of(mail["student"])
    send_reminders()
    assert inbox.take() == []

    edit_series(slot, SlotEdit(start=slot.starts_at - HOUR))
    inbox.take()
    send_reminders()
    assert by_reader(inbox).keys() == {"student", "mentor"}


def test_reminders_skip_empty_and_cancelled_slots(cohort, mentor, student, classmate, inbox):
    soon = timezone.now() + HOUR
    make_slot(cohort, mentor, soon)
    make_slot(cohort, mentor, soon, capacity=None, is_cancelled=True)
    make_slot(cohort, mentor, soon, capacity=None)
    send_reminders()
    assert by_reader(inbox).keys() == {"student", "classmate", "mentor"}


def test_booking_works_with_no_smtp(slot, student):
    assert book(student, slot.pk).pk
    assert not Mail.objects.exists()
