"""Publish, change and cancel slots. Every change of a slot goes through here."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from common.times import validate_year
from courses.mentoring.notifications import SlotChange, notify_changes
from courses.models import Slot
from courses.models.mentoring import LONGEST_DESCRIPTION
from text.clean import clean

LONGEST_DAYS = 31

# A change of anything else isn't worth a mail.
ANNOUNCED = ("starts_at", "ends_at", "title", "place", "link", "mentor_id", "is_cancelled")


def save_slot(slot: Slot) -> None:
    """Save a new or changed slot and mail those affected, or raise ValidationError."""
    save_slots([slot])


@transaction.atomic
def save_slots(slots: Sequence[Slot]) -> None:
    """As `save_slot`, all or nothing, with one mail a person however many slots change."""
    stored = {slot.pk: slot for slot in lock_slots(slots)}
    changes = []
    for slot in slots:
        _clean_text(slot)
        _validate(slot)
        if before := stored.get(slot.pk):
            _check_capacity(slot, before)
            if _record_change(slot, before):
                changes.append(SlotChange(before, slot))
        slot.save()
    notify_changes(changes)


@transaction.atomic
def cancel_slots(slots: Sequence[Slot]) -> None:
    """Cancel slots. Their bookings stay, so that students see what became of them."""
    current = lock_slots(slots)
    for slot in [*current, *slots]:
        slot.is_cancelled = True
    save_slots(current)


def lock_slots(slots: Sequence[Slot]) -> list[Slot]:
    """Reload the slots, locked against bookings and changes until the transaction ends."""
    rows = Slot.objects.filter(pk__in=[slot.pk for slot in slots if slot.pk])
    return list(rows.order_by("pk").select_for_update(no_key=True))


def _clean_text(slot: Slot) -> None:
    slot.title, slot.place = (" ".join(clean(text).split()) for text in (slot.title, slot.place))
    slot.description, slot.link, slot.recording_url = (
        clean(text).strip() for text in (slot.description, slot.link, slot.recording_url)
    )


def _validate(slot: Slot) -> None:
    slot.clean_fields(exclude=["cohort", "mentor", "imported"])
    validate_year(slot.starts_at)
    if slot.ends_at <= slot.starts_at:
        raise ValidationError(_("The end must be after the start."))
    if slot.ends_at - slot.starts_at > timedelta(days=LONGEST_DAYS):
        raise ValidationError(_("A session can last 31 days at most."))
    if len(slot.description) > LONGEST_DESCRIPTION:
        raise ValidationError(_("The description can have 2,000 characters at most."))
    links = filter(None, [slot.link, slot.recording_url])
    if not all(link.lower().startswith(("http://", "https://")) for link in links):
        raise ValidationError(_("A link must start with https:// or http://."))


def _check_capacity(slot: Slot, before: Slot) -> None:
    if not (booked := before.bookings.held().count()):
        return
    if slot.capacity is None:
        raise ValidationError(_("A slot that has bookings can’t become a live class."))
    if slot.capacity < booked:
        raise ValidationError(
            _("The capacity can’t be below the number of seats already booked (%(booked)d).")
            % {"booked": booked}
        )


def _record_change(slot: Slot, before: Slot) -> bool:
    """Update the slot's `sequence` and `moved_at`. True if people should hear of the change."""
    is_news = any(getattr(slot, name) != getattr(before, name) for name in (*ANNOUNCED, "is_class"))
    slot.sequence = before.sequence + (is_news or slot.description != before.description)
    if slot.is_class and not before.is_class:
        # Those who once had a seat hold a calendar entry that counted their bookings too.
        slot.sequence += before.bookings.aggregate(most=Max("sequence", default=0))["most"]
    slot.moved_at = timezone.now() if slot.starts_at != before.starts_at else before.moved_at
    return is_news
