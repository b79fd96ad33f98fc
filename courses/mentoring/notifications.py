"""Who hears of a booking, a change or a coming session, and what they are sent."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from courses.mail import can_send_mail, send_mail
from courses.mentoring.ics import Entry, calendar_of
from courses.models import Booking, Cohort, Mail, Role, Slot, User

# The attached calendar has them all.
MOST_LISTED = 8


@dataclass(frozen=True)
class Change:
    before: Slot
    slot: Slot


@dataclass(frozen=True)
class Attendee:
    user: User
    booking: Booking | None = None


@dataclass(frozen=True)
class Notification:
    """A change, as it concerns one person."""

    before: Slot
    entry: Entry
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
        found = [Attendee(each.user) for each in staying]
    else:
        bookings = slot.bookings.held().filter(student__in=students.values("user"))
        found = [Attendee(each.student, each) for each in bookings.select_related("student")]
    mentor = _mentor_of(slot)
    return [each for each in found if each.user != mentor] + ([Attendee(mentor)] if mentor else [])


def notify_changes(changes: Sequence[Change]) -> None:
    if not can_send_mail():
        return
    letters: dict[tuple[User, Cohort, bool], list[Notification]] = defaultdict(list)
    for change in changes:
        for user, news in _news_of(change.before, change.slot):
            letters[user, change.slot.cohort, news.entry.is_off].append(news)
    # Everyone in a live class gets the same calendar.
    calendar_once = cache(calendar_of)
    for (user, cohort, is_off), items in letters.items():
        items.sort(key=lambda news: news.entry.slot.starts_at)
        context = {
            "items": items[:MOST_LISTED],
            "more": len(items[MOST_LISTED:]),
            "slot": items[0].entry.slot,
        }
        calendar = calendar_once(tuple(news.entry for news in items))
        template = "slots_cancelled" if is_off else "slots_changed"
        send_mail(user, template, context, cohort.course, calendar)


def notify_booking(
    booking: Booking, was_released: bool = False, moved_to: Slot | None = None
) -> None:
    """That it was made or cancelled, to the student and to the mentor."""
    if not can_send_mail():
        return
    slot, course = booking.slot, booking.slot.cohort.course
    template = "booking_cancelled" if booking.is_cancelled else "booked"
    context = {"slot": slot, "booking": booking, "was_released": was_released, "moved_to": moved_to}
    calendar = calendar_of([Entry(slot, booking, is_off=booking.is_cancelled)])
    send_mail(booking.student, template, context, course, calendar)
    if mentor := _mentor_of(slot):
        context["taken"] = slot.bookings.held().count()
        send_mail(mentor, f"{template}_mentor", context, course, calendar_of([Entry(slot)]))


def remind(slot: Slot) -> None:
    """Once for each person and each time that the slot has had."""
    people = attendees(slot)
    bookings = [each.booking for each in people if each.booking]
    if not (slot.is_class or bookings):
        return
    version = slot.moved_at.timestamp() if slot.moved_at else 0
    keys = {f"reminder:{slot.uid}:{version}:{each.user.pk}": each for each in people}
    sent = set(Mail.objects.filter(key__in=keys).values_list("key", flat=True))
    for key, each in keys.items():
        if key not in sent:
            guests = bookings if each.user.pk == slot.mentor_id else []
            context = {"slot": slot, "bookings": guests}
            send_mail(each.user, "reminder", context, slot.cohort.course, key=key)


def _news_of(before: Slot, slot: Slot) -> list[tuple[User, Notification]]:
    if before.is_over and slot.is_over:
        return []
    expected = [] if slot.is_cancelled else attendees(slot)
    found = [
        (each.user, Notification(before, Entry(slot, each.booking), _clashes(each, slot)))
        for each in expected
    ]
    still = {each.user for each in expected}
    for each in [] if before.is_cancelled else attendees(before):
        if each.user not in still:
            found.append(
                (each.user, Notification(before, Entry(slot, each.booking, is_off=True), False))
            )
    return found


def _clashes(attendee: Attendee, slot: Slot) -> bool:
    if attendee.booking is None:
        return False
    others = Slot.objects.overlapping(slot.starts_at, slot.ends_at).exclude(pk=slot.pk)
    return attendee.user.bookings.held().filter(slot__in=others).exists()


def _mentor_of(slot: Slot) -> User | None:
    """One who has left the cohort no longer hears of its students."""
    mentor = slot.mentor
    teaches = mentor and Cohort.objects.taught_by(mentor).filter(pk=slot.cohort_id).exists()
    return mentor if teaches else None
