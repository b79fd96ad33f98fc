import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import translation

from courses.mentoring.agenda import AgendaPart, agenda, next_session
from courses.mentoring.bookings import (
    MOST_BOOKINGS_OF_A_SLOT,
    BookingRefused,
    RefusalReason,
    book,
    cancel_booking,
    release_bookings,
)
from courses.mentoring.slots import cancel_slots, save_slot
from courses.models import Booking, User
from tests.conftest import enrol
from tests.courses.mentoring.planning import DAY, HOUR, LINK, START, WEEK, make_slot, pass_time


def refusal(action, *args, **kwargs):
    with pytest.raises(BookingRefused) as refused:
        action(*args, **kwargs)
    return refused.value.reason


def race(actions):
    """What each returned or was refused with, when all began at one moment."""
    gate = threading.Barrier(len(actions))

    def run(action):
        gate.wait()
        try:
            return action()
        except BookingRefused as refused:
            return refused.reason
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_twenty_students_racing_for_the_last_seat_give_one_booking(course, cohort, mentor, student):
    slot = make_slot(cohort, mentor, capacity=2)
    book(student, slot.pk)
    rivals = [enrol(f"rival{number}", course) for number in range(20)]

    results = race([partial(book, each, slot.pk) for each in rivals])

    assert results.count(RefusalReason.FULL) == 19
    assert slot.bookings.exclude(student=student).get() in results


def test_double_tap_gives_one_booking_and_one_mail_each(slot, student, inbox):
    first, second = race([partial(book, student, slot.pk)] * 2)
    assert first == second == Booking.objects.get()
    assert len(inbox.take()) == 2


def test_racing_for_two_slots_at_one_time_gives_one(cohort, slot, student):
    other = make_slot(cohort, None, START + HOUR / 2)
    results = race([partial(book, student, each.pk) for each in (slot, other)])
    assert set(results) == {Booking.objects.get(), RefusalReason.OVERLAP}


def test_back_to_back_slots_do_not_overlap(cohort, mentor, slot, student):
    book(student, slot.pk)
    book(student, make_slot(cohort, mentor, START + HOUR).pk)
    assert len(agenda(student, cohort).coming) == 2


def test_only_students_of_the_cohort_book(course, slot, mentor, editor, outsider, student):
    later = course.cohorts.create(name="Cohort 2", starts_on=START.date())
    for stranger in (outsider, enrol("later", course, cohort=later)):
        assert refusal(book, stranger, slot.pk) == RefusalReason.NOT_FOUND
    for staff in (mentor, editor, User.objects.preview_student()):
        assert refusal(book, staff, slot.pk) == RefusalReason.NOT_A_STUDENT
    assert refusal(book, student, 10**30) == RefusalReason.NOT_FOUND
    student.enrolments.update(is_suspended=True)
    assert refusal(book, student, slot.pk) == RefusalReason.NOT_FOUND
    assert not Booking.objects.exists()


def test_refusal_names_its_cause(slot, live_class, student):
    assert refusal(book, student, live_class.pk) == RefusalReason.LIVE_CLASS
    assert refusal(book, student, slot.pk, "x" * 501) == RefusalReason.NOTE_TOO_LONG
    assert refusal(book, student, slot.pk, start=START - DAY) == RefusalReason.MOVED
    student.enrolments.update(ends_at=START - DAY)
    assert refusal(book, student, slot.pk) == RefusalReason.ACCESS_ENDS
    pass_time(slot, -HOUR / 2)
    assert refusal(book, student, slot.pk) == RefusalReason.BEGUN
    cancel_slots([slot])
    assert refusal(book, student, slot.pk) == RefusalReason.CANCELLED
    assert not Booking.objects.exists()


def test_refusal_speaks_the_students_language(slot, student, classmate):
    book(classmate, slot.pk)
    with translation.override("id"), pytest.raises(BookingRefused, match="sudah penuh"):
        book(student, slot.pk)


def test_note_is_cleaned(slot, student):
    assert book(student, slot.pk, " ROAS\x00\ud800\r\nCPC ").note == "ROAS\nCPC"


def test_cancelling_frees_the_seat_and_is_safe_to_repeat(slot, student, classmate):
    book(student, slot.pk)
    cancel_booking(student, slot.pk)
    book(classmate, slot.pk)
    cancel_booking(student, slot.pk)
    assert Booking.objects.held().get().student == classmate


def test_deadline_holds_unless_the_slot_moved_after_the_booking(slot, student):
    book(student, slot.pk)
    pass_time(slot, HOUR)
    assert refusal(cancel_booking, student, slot.pk) == RefusalReason.TOO_LATE

    slot.starts_at += HOUR / 4
    save_slot(slot)
    cancel_booking(student, slot.pk)
    assert not Booking.objects.held().exists()


def test_booking_and_cancelling_cannot_go_on_for_ever(slot, student):
    for _ in range(MOST_BOOKINGS_OF_A_SLOT):
        book(student, slot.pk)
        cancel_booking(student, slot.pk)
    assert refusal(book, student, slot.pk) == RefusalReason.TOO_OFTEN


def test_seats_after_the_end_of_access_are_released(cohort, mentor, slot, student):
    book(student, slot.pk)
    book(student, make_slot(cohort, mentor, START + WEEK).pk)
    student.enrolments.update(ends_at=START + DAY)
    release_bookings(student)
    assert Booking.objects.held().get().slot == slot


def test_change_cannot_take_a_booked_seat_away(cohort, mentor, student, classmate):
    slot = make_slot(cohort, mentor, capacity=3)
    book(student, slot.pk)
    book(classmate, slot.pk)
    for slot.capacity, cause in [(1, r"already booked \(2\)"), (None, "live class")]:
        with pytest.raises(ValidationError, match=cause):
            save_slot(slot)


@pytest.mark.parametrize("field", ["link", "recording_url"])
def test_only_web_links_are_saved(cohort, field):
    for link in ("ftp://example.com/a", "javascript:alert(1)", "https://example.com/a\nb"):
        with pytest.raises(ValidationError):
            make_slot(cohort, None, **{field: link})


def test_agenda_sorts_slots_into_its_parts(cohort, mentor, student):
    def slots(part):
        return [each.slot for each in getattr(agenda(student, cohort), part)]

    booked, free, dropped, old = (make_slot(cohort, None, START + n * DAY) for n in range(4))
    weekly, far_off = (make_slot(cohort, mentor, START + n * WEEK, capacity=None) for n in (1, 2))
    for each in (booked, dropped, old):
        book(student, each.pk)
    pass_time(old, -DAY)
    cancel_slots([dropped])
    cancel_slots([far_off])

    assert slots(AgendaPart.COMING) == [booked, dropped, weekly]
    assert [each.can_cancel for each in agenda(student, cohort).coming] == [True, False, False]
    assert slots(AgendaPart.OFFERED) == [free]
    assert slots(AgendaPart.PAST) == [old]
    assert next_session(student, cohort) == booked
    cancel_booking(student, booked.pk)
    assert next_session(student, cohort) == next_session(mentor, cohort) == weekly


def test_agenda_keeps_the_link_from_those_who_do_not_attend(cohort, mentor, student, outsider):
    slot = make_slot(cohort, mentor, place=LINK, description=f"Join {LINK} with passcode 42")
    (offered,) = agenda(student, cohort).offered
    assert (offered.link, offered.place, offered.description) == ("", "", "")

    book(student, slot.pk)
    (booked,) = agenda(student, cohort).coming
    assert (booked.link, booked.description) == (LINK, slot.description)
    assert agenda(outsider, cohort).coming == agenda(outsider, cohort).offered == []
