"""A move gives up one seat and takes another, or does neither."""

import re
from functools import partial

import pytest
from django.urls import reverse

from courses.mentoring.bookings import RefusalReason, book, cancel_booking, move_booking
from courses.mentoring.slots import save_slots
from courses.models import Booking, Cohort, Mail, Slot
from tests.conftest import enrol
from tests.courses.mentoring.planning import DAY, HOUR, START, events_in, make_slot, pass_time
from tests.courses.mentoring.test_booking import race, refusal
from tests.courses.responses import message_levels
from tests.smtp import text_of


@pytest.fixture
def other(cohort, mentor, slot, student):
    """A free slot, a day after the one that the student has booked."""
    book(student, slot.pk, "Soal ROAS")
    return make_slot(cohort, mentor, START + DAY)


def seats(student):
    return [each.slot for each in student.bookings.held()]


def test_the_note_goes_along_and_both_calendars_hear(student, slot, other, inbox):
    moved = move_booking(student, slot.pk, other.pk)

    assert (seats(student), moved.note) == ([other], "Soal ROAS")
    assert move_booking(student, slot.pk, other.pk) == moved
    mail = inbox.take()
    own = [each for each in mail if each["To"].startswith("student")]
    statuses = {event["uid"]: event["status"] for each in own for event in events_in(each)}
    assert statuses == {str(slot.uid): "CANCELLED", str(other.uid): "CONFIRMED"}
    told = [each for each in mail if re.search("memindahkan|pindah ke", text_of(each))]
    assert (len(mail), len(told)) == (4, 2)


def test_a_refused_move_keeps_the_seat_and_sends_nothing(student, classmate, slot, other, inbox):
    move = partial(refusal, move_booking, student, slot.pk)
    elsewhere = Cohort.objects.create(course=slot.cohort.course, name="B", starts_on=START.date())

    assert move(other.pk, other.starts_at - HOUR) == RefusalReason.MOVED
    assert move(make_slot(elsewhere, None).pk) == RefusalReason.NOT_FOUND
    Booking.objects.create(slot=other, student=classmate)
    assert move(other.pk) == RefusalReason.FULL
    Booking.objects.filter(slot=other).delete()
    pass_time(slot, HOUR)
    assert move(other.pk) == RefusalReason.TOO_LATE

    assert (seats(student), student.bookings.get().sequence) == ([slot], 0)
    assert not Mail.objects.exists()


def test_only_ones_own_seat_is_moved(student, classmate, slot, other):
    assert refusal(move_booking, classmate, slot.pk, other.pk) == RefusalReason.NO_SEAT
    assert move_booking(student, slot.pk, slot.pk).slot == slot
    cancel_booking(student, slot.pk)
    assert refusal(move_booking, student, slot.pk, other.pk) == RefusalReason.NO_SEAT
    assert not Booking.objects.held().exists()


def test_a_move_may_overlap_the_seat_that_it_leaves_but_no_other(student, cohort, slot, other):
    overlapping = make_slot(cohort, None, START + HOUR / 2)
    book(student, other.pk)

    assert refusal(move_booking, student, other.pk, overlapping.pk) == RefusalReason.OVERLAP
    move_booking(student, slot.pk, overlapping.pk)
    assert set(seats(student)) == {other, overlapping}


def test_of_many_who_move_to_the_last_seat_the_losers_keep_theirs(course, cohort, mentor):
    origin = make_slot(cohort, mentor, capacity=8)
    wanted = make_slot(cohort, mentor, START + DAY)
    rivals = [enrol(f"rival{number}", course) for number in range(8)]
    for each in rivals:
        book(each, origin.pk)

    results = race([partial(move_booking, each, origin.pk, wanted.pk) for each in rivals])

    assert results.count(RefusalReason.FULL) == 7
    assert [len(seats(each)) for each in rivals] == [1] * 8


def test_moves_in_opposite_directions_and_an_edit_do_not_deadlock(course, cohort, mentor):
    slots = [make_slot(cohort, mentor, START + n * DAY, capacity=8) for n in range(2)]
    people = [enrol(f"rival{number}", course) for number in range(8)]
    for n, each in enumerate(people):
        book(each, slots[n % 2].pk)
    moves = [
        partial(move_booking, each, slots[n % 2].pk, slots[1 - n % 2].pk)
        for n, each in enumerate(people)
    ]

    race([*moves, partial(save_slots, list(Slot.objects.reverse()))])

    assert [seats(each) for each in people] == [[slots[1]], [slots[0]]] * 4


def test_one_seat_moved_two_ways_at_once_stays_one(student, cohort, mentor, slot, other):
    goals = [other, make_slot(cohort, mentor, START + 2 * DAY)]

    results = race([partial(move_booking, student, slot.pk, each.pk) for each in goals])

    assert (results.count(RefusalReason.NO_SEAT), len(seats(student))) == (1, 1)


def test_the_page_offers_a_move_only_where_it_can_be_made(
    client_of, student, classmate, cohort, slot, other
):
    def offers_a_move(page):
        return reverse("move-booking", args=[page.context["slot"].pk]) in page.text

    client = client_of(student)
    address = reverse("move-booking", args=[other.pk])
    overlapping = make_slot(cohort, None, START + HOUR / 2)

    assert offers_a_move(client.get(overlapping.get_absolute_url()))
    assert not offers_a_move(client.get(slot.get_absolute_url()))
    assert not offers_a_move(client_of(classmate).get(other.get_absolute_url()))
    for origin in ("", "x", "9" * 30):
        assert client.post(address, {"origin": origin}).status_code == 400
    assert message_levels(client.post(address, {"origin": slot.pk}, follow=True)) == ["success"]
    assert seats(student) == [other]

    book(classmate, slot.pk)
    refused = client.post(reverse("move-booking", args=[slot.pk]), {"origin": other.pk})
    assert (refused.status_code, refused.context["refusal"]) == (409, RefusalReason.FULL)
    assert not offers_a_move(refused)
    pass_time(other, HOUR)
    assert not offers_a_move(client.get(overlapping.get_absolute_url()))
