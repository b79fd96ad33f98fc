"""News of a booking, a changed slot or a coming session, and who gets it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.urls import reverse

from courses.mail import send_mail
from courses.mentoring.ics import IcsEntry, build_ics
from courses.models import Booking, Cohort, Mail, Role, Slot, User
from courses.notifications import notify

# The attached calendar has them all.
MOST_LISTED = 8


@dataclass(frozen=True)
class SlotChange:
    before: Slot
    slot: Slot


@dataclass(frozen=True)
class Attendee:
    user: User
    booking: Booking | None = None


@dataclass(frozen=True)
class SlotNews:
    """A change, as it concerns one person."""

    before: Slot
    entry: IcsEntry
    clashes: bool

    @property
    def was_moved(self) -> bool:
        slot = self.entry.slot
        return (self.before.starts_at, self.before.ends_at) != (slot.starts_at, slot.ends_at)


def attendees(slot: Slot) -> list[Attendee]:
    """The students who are expected, and the mentor."""
    students = slot.cohort.enrolments.active().filter(role=Role.STUDENT, course__is_published=True)
    if slot.is_class:
        staying = students.exclude(ends_at__lte=slot.starts_at).select_related("user")
        found = [Attendee(enrolment.user) for enrolment in staying]
    else:
        bookings = slot.bookings.held().filter(student__in=students.values("user"))
        found = [Attendee(seat.student, seat) for seat in bookings.select_related("student")]
    mentor = _mentor_of(slot)
    return [one for one in found if one.user != mentor] + ([Attendee(mentor)] if mentor else [])


def notify_changes(changes: Sequence[SlotChange]) -> None:
    grouped: dict[tuple[User, Cohort, bool], list[SlotNews]] = defaultdict(list)
    for change in changes:
        for user, notice in _notifications(change.before, change.slot):
            grouped[user, change.slot.cohort, notice.entry.is_off].append(notice)
    # Everyone in a live class gets the same calendar.
    calendar_once = cache(build_ics)
    for (user, cohort, is_off), items in grouped.items():
        items.sort(key=lambda notice: notice.entry.slot.starts_at)
        context = {
            "items": items[:MOST_LISTED],
            "more": len(items[MOST_LISTED:]),
            "others": len(items) - 1,
            "slot": items[0].entry.slot,
        }
        calendar = calendar_once(tuple(notice.entry for notice in items))
        template = "slots_cancelled" if is_off else "slots_changed"
        schedule = reverse("schedule", args=[cohort.course.slug])
        notify(user, template, context, cohort.course, schedule, calendar)


def notify_booking(
    booking: Booking, was_released: bool = False, moved_to: Slot | None = None
) -> None:
    """Mail the student and the mentor that a booking was made or cancelled.

    The site tells the student too, unless it was their own doing.
    """
    slot, course = booking.slot, booking.slot.cohort.course
    template = "booking_cancelled" if booking.is_cancelled else "booked"
    context = {"slot": slot, "booking": booking, "was_released": was_released, "moved_to": moved_to}
    calendar = build_ics([IcsEntry(slot, booking, is_off=booking.is_cancelled)])
    if was_released:
        notify(booking.student, template, context, course, reverse("home"), calendar)
    else:
        send_mail(booking.student, template, context, course, calendar)
    if mentor := _mentor_of(slot):
        context["taken"] = slot.bookings.held().count()
        send_mail(mentor, f"{template}_mentor", context, course, build_ics([IcsEntry(slot)]))


def remind_attendees(slot: Slot) -> None:
    """Mail a reminder to each attendee, once for each start time that the slot has had."""
    people = attendees(slot)
    bookings = [person.booking for person in people if person.booking]
    if not (slot.is_class or bookings):
        return
    version = slot.moved_at.timestamp() if slot.moved_at else 0
    keys = {f"reminder:{slot.uid}:{version}:{person.user.pk}": person for person in people}
    sent = set(Mail.objects.filter(key__in=keys).values_list("key", flat=True))
    for key, person in keys.items():
        if key not in sent:
            guests = bookings if person.user.pk == slot.mentor_id else []
            context = {"slot": slot, "bookings": guests}
            send_mail(person.user, "reminder", context, slot.cohort.course, key=key)


def _notifications(before: Slot, slot: Slot) -> list[tuple[User, SlotNews]]:
    if before.is_over and slot.is_over:
        return []
    expected = [] if slot.is_cancelled else attendees(slot)
    found = [
        (person.user, SlotNews(before, IcsEntry(slot, person.booking), _clashes(person, slot)))
        for person in expected
    ]
    still = {person.user for person in expected}
    for person in [] if before.is_cancelled else attendees(before):
        if person.user not in still:
            entry = IcsEntry(slot, person.booking, is_off=True)
            found.append((person.user, SlotNews(before, entry, False)))
    return found


def _clashes(attendee: Attendee, slot: Slot) -> bool:
    if attendee.booking is None:
        return False
    others = Slot.objects.overlapping(slot.starts_at, slot.ends_at).exclude(pk=slot.pk)
    return attendee.user.bookings.held().filter(slot__in=others).exists()


def _mentor_of(slot: Slot) -> User | None:
    """The slot's mentor, unless they no longer teach its cohort."""
    mentor = slot.mentor
    teaches = mentor and Cohort.objects.taught_by(mentor).filter(pk=slot.cohort_id).exists()
    return mentor if teaches else None
