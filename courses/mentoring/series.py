"""Plan a mentor's time: a slot or a weekly series, and changes to one or to the following ones."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.times import span
from courses.mentoring.bookings import lock_person
from courses.mentoring.slots import lock_slots, save_slots
from courses.models import Slot, User

MOST_WEEKS = 52


@dataclass(frozen=True)
class SlotEdit:
    """An edit of a slot. It holds only what changed, so each slot of a series keeps the rest."""

    fields: Mapping[str, Any] = field(default_factory=dict)
    # In the zone whose clock the following slots keep to.
    start: datetime | None = None
    length: timedelta | None = None


@transaction.atomic
def publish_series(first: Slot, weeks: int = 1) -> list[Slot]:
    """Save a slot for each week at one local time, or raise ValidationError and save nothing."""
    if first.mentor:
        lock_person(first.mentor)
    _require_future(first.starts_at)
    length = first.ends_at.astimezone(UTC) - first.starts_at.astimezone(UTC)
    series = uuid4() if weeks > 1 else None
    slots = [copy(first) for _week in range(weeks)]
    for week, slot in enumerate(slots):
        slot.uid, slot.series = uuid4(), series
        _set_times(slot, first.starts_at + timedelta(weeks=week), length)
    save_slots(slots)
    _require_free_mentor(slots)
    return slots


def later_slots(user: User, slot: Slot) -> QuerySet[Slot]:
    """The later slots of its series that are still to come, and that this user may change."""
    if slot.series is None:
        return Slot.objects.none()
    later = Slot.objects.editable_by(user).filter(starts_at__gt=max(slot.starts_at, timezone.now()))
    return later.filter(cohort=slot.cohort_id, series=slot.series, is_cancelled=False)


@transaction.atomic
def edit_series(slot: Slot, revision: SlotEdit, later: Sequence[Slot] = ()) -> None:
    """Change a slot and move the later ones as far, or raise ValidationError and save nothing."""
    if mentor := revision.fields.get("mentor", slot.mentor):
        lock_person(mentor)
    slots = lock_slots([slot, *later])
    old_start = next(row.starts_at for row in slots if row == slot)
    if revision.start and revision.start != old_start:
        _require_future(revision.start)
    for row in slots:
        for name, value in revision.fields.items():
            if row == slot or name != "recording_url":
                setattr(row, name, value)
        start = _shifted(row.starts_at, old_start, revision.start or old_start)
        _set_times(row, start, revision.length or row.ends_at - row.starts_at)
    save_slots(slots)
    if revision.start or revision.length or "mentor" in revision.fields:
        _require_free_mentor(slots)


def _shifted(moment: datetime, old: datetime, new: datetime) -> datetime:
    """Move a time as `old` moved to `new`, by the local clock, so summer time shifts nothing."""
    return moment.astimezone(new.tzinfo) + (new - old.astimezone(new.tzinfo))


def _set_times(slot: Slot, start: datetime, length: timedelta) -> None:
    slot.starts_at = start.astimezone(UTC)
    slot.ends_at = slot.starts_at + length


def _require_future(start: datetime) -> None:
    if start <= timezone.now():
        raise ValidationError(_("This time has already passed."))


def _require_free_mentor(slots: Sequence[Slot]) -> None:
    for slot in slots:
        if slot.mentor_id is None:
            continue
        others = Slot.objects.overlapping(slot.starts_at, slot.ends_at).exclude(pk=slot.pk)
        if slot.is_class:
            # Several cohorts may sit in one class.
            others = others.exclude(capacity=None) | others.filter(cohort=slot.cohort_id)
        if other := others.filter(mentor=slot.mentor_id).first():
            raise ValidationError(
                _("The mentor already has a session on %(time)s.")
                % {"time": span(other.starts_at, other.ends_at)}
            )
