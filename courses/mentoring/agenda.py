"""What one person may see of a cohort's schedule."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Booking, Cohort, Role, Slot, User

# A whole year of cancelled classes would bury the ones that take place.
CANCELLED_CLASS_NOTICE = timedelta(days=14)
MOST_IN_A_PART = 500


class AgendaPart(StrEnum):
    # Their live classes and booked slots until they are over, cancelled ones too.
    COMING = "coming"
    # Slots that aren't theirs and have yet to begin, full ones too.
    OFFERED = "offered"
    # What they were to attend, newest first.
    PAST = "past"


@dataclass(frozen=True)
class Session:
    """A slot as one person sees it. Show its place, description and links, not the slot's own."""

    slot: Slot
    booking: Booking | None
    taken: int
    attends: bool

    @property
    def seats_left(self) -> int | None:
        return None if self.slot.capacity is None else max(self.slot.capacity - self.taken, 0)

    @property
    def is_on(self) -> bool:
        return not (self.slot.is_cancelled or self.slot.is_over)

    @property
    def link(self) -> str:
        return self.slot.link if self.attends and self.is_on else ""

    @property
    def recording_url(self) -> str:
        return self.slot.recording_url if self.attends else ""

    @property
    def place(self) -> str:
        return self._hide_if_has_link(self.slot.place)

    @property
    def description(self) -> str:
        return self._hide_if_has_link(self.slot.description)

    @property
    def cancel_by(self) -> datetime:
        return (self.booking or self.slot).cancel_by

    @property
    def is_past_deadline(self) -> bool:
        return timezone.now() >= self.cancel_by

    @property
    def can_cancel(self) -> bool:
        return self.booking is not None and self.is_on and not self.is_past_deadline

    def _hide_if_has_link(self, text: str) -> str:
        """Hide text that has the link from non-attendees: a pasted invitation has the passcode."""
        has_link = self.slot.link and self.slot.link in text
        return "" if has_link and not self.attends else text


@dataclass(frozen=True)
class Agenda:
    """The nearest sessions of each part, fetched when first read."""

    user: User
    cohort: Cohort

    @cached_property
    def coming(self) -> list[Session]:
        return self._nearest(AgendaPart.COMING)

    @cached_property
    def offered(self) -> list[Session]:
        return self._nearest(AgendaPart.OFFERED)

    @cached_property
    def past(self) -> list[Session]:
        return self._nearest(AgendaPart.PAST)

    def _nearest(self, part: AgendaPart) -> list[Session]:
        return sessions_for(self.user, agenda_slots(self.user, self.cohort, part)[:MOST_IN_A_PART])


def next_session(user: User, cohort: Cohort) -> Slot | None:
    """Their next live class, booked slot or slot of their own; one under way counts."""
    slots = agenda_slots(user, cohort, AgendaPart.COMING).filter(is_cancelled=False)
    return slots.select_related("mentor", "cohort__course").first()


def agenda(user: User, cohort: Cohort) -> Agenda:
    return Agenda(user, cohort)


def agenda_slots(user: User, cohort: Cohort, part: AgendaPart) -> QuerySet[Slot]:
    now = timezone.now()
    slots, theirs = Slot.objects.readable_by(user).filter(cohort=cohort), _attended_by(user)
    match part:
        case AgendaPart.COMING:
            return slots.filter(theirs, listable_filter(), ends_at__gt=now)
        case AgendaPart.OFFERED:
            slots = slots.exclude(pk__in=cohort.slots.deserted())
            return slots.filter(~theirs, ~Q(capacity=None), is_cancelled=False, starts_at__gt=now)
        case AgendaPart.PAST:
            return slots.filter(theirs, is_cancelled=False, ends_at__lte=now).reverse()


def listable_filter() -> Q:
    """A filter that leaves out cancelled slots, except near classes and those that were booked."""
    near_class = Q(capacity=None, starts_at__lt=timezone.now() + CANCELLED_CLASS_NOTICE)
    was_booked = Exists(Booking.objects.held().filter(slot=OuterRef("pk")))
    return Q(is_cancelled=False) | near_class | Q(was_booked)


def sessions_for(user: User, slots: Iterable[Slot]) -> list[Session]:
    """A `Session` for each of the slots that this user may see, in the same order."""
    keys = [slot.pk for slot in slots]
    readable = Slot.objects.readable_by(user).filter(pk__in=keys)
    attended = set(readable.filter(_attended_by(user)).values_list("pk", flat=True))
    bookings = {booking.slot_id: booking for booking in user.bookings.held().filter(slot__in=keys)}
    counted = readable.annotate(taken=Count("bookings", filter=Q(bookings__is_cancelled=False)))
    found = {}
    for slot in counted.select_related("mentor", "cohort__course"):
        if booking := bookings.get(slot.pk):
            booking.slot = slot
        found[slot.pk] = Session(slot, booking, slot.taken, slot.pk in attended)
    return [found[key] for key in keys if key in found]


def _attended_by(user: User) -> Q:
    ended_before = user.enrolments.filter(
        role=Role.STUDENT, cohort=OuterRef("cohort"), ends_at__lte=OuterRef("starts_at")
    )
    is_welcome = Q(~Exists(ended_before)) | Q(cohort__in=Cohort.objects.taught_by(user))
    is_booked = Q(pk__in=user.bookings.held().values("slot"))
    return (Q(capacity=None) & is_welcome) | is_booked | Q(mentor=user)
