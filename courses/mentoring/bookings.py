"""Take, move and give up seats. Locks are taken in one order: the student, then slots by id."""

from datetime import datetime

from django.db import models, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.mentoring.notifications import notify_booking
from courses.mentoring.slots import lock_slots
from courses.models import Booking, Enrolment, Role, Slot, User
from courses.models.mentoring import LONGEST_NOTE
from text.clean import clean

# Each booking and each cancellation sends the mentor a mail.
MOST_BOOKINGS_OF_A_SLOT = 5


class RefusalReason(models.TextChoices):
    NOT_FOUND = "not_found", _("This session is not in your schedule.")
    NOT_A_STUDENT = "not_a_student", _("Only the students of this cohort can book.")
    LIVE_CLASS = "live_class", _("A live class needs no booking: everyone is welcome.")
    CANCELLED = "cancelled", _("This session was cancelled.")
    BEGUN = "begun", _("This session has already begun.")
    ACCESS_ENDS = "access_ends", _("Your access to the course ends before this session.")
    NO_MENTOR = "no_mentor", _("Its mentor is no longer available. Please choose another session.")
    FULL = "full", _("Sorry, this session is full. Please choose another.")
    OVERLAP = "overlap", _("You have already booked another session at this time.")
    MOVED = "moved", _("This session has just been moved. Check the new time, then book again.")
    TOO_OFTEN = "too_often", _("You have cancelled this session too often to book it again.")
    NOTE_TOO_LONG = "note_too_long", _("Your note can have 500 characters at most.")
    TOO_LATE = "too_late", _("The deadline for cancelling has passed. Please tell your mentor.")
    NO_SEAT = "no_seat", _("The booking that you wanted to move is no longer there.")


class BookingRefused(Exception):
    """A booking change that was refused, with a message for the student."""

    def __init__(self, reason: RefusalReason) -> None:
        super().__init__(str(reason.label))
        self.reason = reason


@transaction.atomic
def book(student: User, slot_id: int, note: str = "", start: datetime | None = None) -> Booking:
    """Take a seat, or raise BookingRefused. Booking again returns the same booking.

    `start` is the time that the student was shown, so that they never book another.
    """
    slot = _locked_slot(student, slot_id)
    booking = slot.bookings.filter(student=student).first()
    if booking and not booking.is_cancelled and not slot.is_cancelled:
        return booking
    if reason := booking_obstacle(student, slot):
        raise BookingRefused(reason)
    if start and start != slot.starts_at:
        raise BookingRefused(RefusalReason.MOVED)
    if len(note := clean(note).strip()) > LONGEST_NOTE:
        raise BookingRefused(RefusalReason.NOTE_TOO_LONG)
    booking = booking or Booking(slot=slot, student=student)
    booking.sequence += booking.is_cancelled
    booking.note, booking.booked_at, booking.is_cancelled = note, timezone.now(), False
    booking.save()
    notify_booking(booking)
    return booking


@transaction.atomic
def cancel_booking(student: User, slot_id: int) -> None:
    """Give up a seat, or raise BookingRefused. With no seat to give up, nothing happens."""
    slot = _locked_slot(student, slot_id)
    booking = slot.bookings.held().filter(student=student).first()
    if booking is None or slot.is_cancelled:
        return
    if timezone.now() >= booking.cancel_by:
        raise BookingRefused(RefusalReason.TOO_LATE)
    _cancel(booking)


@transaction.atomic
def move_booking(
    student: User, origin_id: int, slot_id: int, start: datetime | None = None
) -> Booking:
    """Swap the seat in one slot for a seat in another, or raise BookingRefused and keep it.

    The note goes along. Moving again returns the same booking. `start` is as for `book`.
    """
    lock_person(student)
    lock_slots(list(Slot.objects.readable_by(student).filter(pk__in=[origin_id, slot_id])))
    slot = _locked_slot(student, slot_id)
    held = student.bookings.held().filter(slot__cohort=slot.cohort_id)
    old = held.filter(slot=origin_id).exclude(slot=slot).first()
    if old is None:
        if moved := held.filter(slot=slot, slot__is_cancelled=False).first():
            return moved
        raise BookingRefused(RefusalReason.NO_SEAT)
    if timezone.now() >= old.cancel_by and not old.slot.is_cancelled:
        raise BookingRefused(RefusalReason.TOO_LATE)
    # A refusal of the new seat rolls this back, with its mail.
    _cancel(old, moved_to=slot)
    return book(student, slot_id, old.note, start)


@transaction.atomic
def free_seat(booking: Booking) -> None:
    """Cancel a student's booking on behalf of a mentor, whatever the deadline."""
    lock_person(booking.student)
    lock_slots([booking.slot])
    if held := Booking.objects.held().filter(pk=booking.pk).first():
        _cancel(held)


@transaction.atomic
def release_bookings(student: User) -> None:
    """Free the coming seats that this person's enrolments no longer let them use."""
    lock_person(student)
    allowed = _student_enrolments(student).filter(cohort=OuterRef("slot__cohort"))
    allowed = allowed.exclude(ends_at__lte=OuterRef("slot__starts_at"))
    coming = student.bookings.held().filter(slot__starts_at__gt=timezone.now())
    for booking in coming.exclude(Exists(allowed)).select_related("slot__cohort__course"):
        _cancel(booking, was_released=True)


def lock_person(user: User) -> None:
    """Lock a user until the commit, so that their bookings and enrolments change in turn."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


def _locked_slot(student: User, slot_id: int) -> Slot:
    lock_person(student)
    slots = Slot.objects.readable_by(student).filter(pk=slot_id)
    if slot := slots.select_for_update(no_key=True, of=["self"]).first():
        return slot
    raise BookingRefused(RefusalReason.NOT_FOUND)


def _student_enrolments(student: User) -> QuerySet[Enrolment]:
    return student.enrolments.active().filter(role=Role.STUDENT, user__is_active=True)


def booking_obstacle(
    student: User, slot: Slot, leaving: Slot | None = None
) -> RefusalReason | None:
    """Why a student with no seat can't book this slot now, supposing they gave up `leaving`."""
    enrolment = _student_enrolments(student).filter(cohort=slot.cohort_id).first()
    if enrolment is None or slot.mentor_id == student.pk:
        return RefusalReason.NOT_A_STUDENT
    if slot.is_cancelled:
        return RefusalReason.CANCELLED
    if slot.capacity is None:
        return RefusalReason.LIVE_CLASS
    if slot.has_begun:
        return RefusalReason.BEGUN
    if enrolment.ends_at and enrolment.ends_at <= slot.starts_at:
        return RefusalReason.ACCESS_ENDS
    if Slot.objects.deserted().filter(pk=slot.pk).exists():
        return RefusalReason.NO_MENTOR
    if slot.bookings.held().count() >= slot.capacity:
        return RefusalReason.FULL
    clashing = Slot.objects.overlapping(slot.starts_at, slot.ends_at)
    if student.bookings.held().filter(slot__in=clashing).exclude(slot=leaving).exists():
        return RefusalReason.OVERLAP
    # A booking's sequence counts each cancellation and each booking after the first.
    spent = slot.bookings.filter(student=student, sequence__gte=2 * MOST_BOOKINGS_OF_A_SLOT - 1)
    return RefusalReason.TOO_OFTEN if spent.exists() else None


def _cancel(booking: Booking, was_released: bool = False, moved_to: Slot | None = None) -> None:
    booking.is_cancelled = True
    booking.sequence += 1
    booking.save()
    if not (booking.slot.is_cancelled or booking.slot.is_over):
        notify_booking(booking, was_released, moved_to)
