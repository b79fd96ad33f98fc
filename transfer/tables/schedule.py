"""Store a schedule as a cohort's slots."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import times
from courses.mentoring.slots import save_slot, save_slots
from courses.models import Booking, Cohort, Course, Slot, User
from courses.models.mentoring import AWAITED, STATED
from formats.base.values import BadValue, plain
from formats.tables.events import Event, Schedule
from formats.tables.reader import BadRows
from formats.tables.schedule import read_schedule
from transfer.imports.edits import EditMerger, is_as_imported, mark_imported
from transfer.imports.targets import wait_for_other_imports
from transfer.tables.mentors import Mentors, byline
from transfer.tables.outcome import ReportLine, RowAction, TableReport, in_row
from transfer.tables.slot_matches import SOURCE, in_series, match_slots

# The source of a course folder's slots. No file has this name.
FOLDER = "/"

_FIELDS = [
    *("title", "starts_at", "ends_at", "mentor_id", "capacity"),
    *("place", "link", "description", "is_cancelled"),
]


def import_schedule(content: bytes, name: str, cohort: Cohort, edits: EditMerger) -> TableReport:
    """Import the file called `name` (no folder). Raises `UnreadableFile` or `ImportRefused`."""
    schedule = parse_schedule(cohort.course, content)
    edits.notes.extend(schedule.notes)
    return TableReport(store_schedule(schedule, name, cohort, edits), edits.notes)


def parse_schedule(course: Course, content: bytes) -> Schedule:
    today = timezone.localdate(timezone=course.zone)
    return read_schedule(content, course.language, course.zone, today)


@transaction.atomic
def store_schedule(
    schedule: Schedule, source: str, cohort: Cohort, edits: EditMerger, is_whole: bool = False
) -> list[ReportLine]:
    """Store a schedule's slots. With `is_whole`, those that the source no longer has are off."""
    wait_for_other_imports(cohort.course.slug)
    stored = list(cohort.slots.order_by("pk").select_for_update(no_key=True))
    importer = _ScheduleImport(cohort, source, edits)
    importer.find_mentors(schedule.events)
    matches = match_slots(schedule, source, stored, importer.mentors, importer.zone)
    for event in schedule.events:
        importer.add(event, matches.slots.get(event.key))
    booked = set(Booking.objects.held().filter(slot__cohort=cohort).values_list("slot", flat=True))
    coming = [slot for slot in matches.missing if not (slot.has_begun or slot.is_cancelled)]
    for slot in sorted(coming, key=lambda slot: slot.starts_at):
        is_dropped = is_whole and slot.imported.get(SOURCE) == source and slot.pk not in booked
        if is_dropped or in_series(slot, schedule):
            importer.cancel(slot)
        else:
            importer.kept.append(slot)
    return importer.save()


class _ScheduleImport:
    def __init__(self, cohort: Cohort, source: str, edits: EditMerger) -> None:
        self.cohort, self.source, self.edits = cohort, source, edits
        self.zone, self.mentors = cohort.course.zone, Mentors(cohort)
        self.mentor_by_name: dict[str, User | None] = {}
        self.lines: list[ReportLine] = []
        # Each with its row in the table, or 0.
        self.changed: list[tuple[Slot, int]] = []
        self.relabelled: list[Slot] = []
        self.kept: list[Slot] = []

    def find_mentors(self, events: list[Event]) -> None:
        faults = []
        for event in events:
            try:
                if event.mentor not in self.mentor_by_name:
                    self.mentor_by_name[event.mentor] = None
                    self.mentor_by_name[event.mentor] = self.mentors.find(event.mentor)
            except BadValue as error:
                faults.append(self._fault(event, event.row, str(error)))
        if faults:
            raise BadRows(faults)
        self.edits.notes.extend(self._notes_on_mentors(Counter(row.mentor for row in events)))

    def add(self, event: Event, slot: Slot | None) -> None:
        if slot is None and event.is_cancelled:
            self.lines.append(
                ReportLine(RowAction.UNCHANGED, event.title, _("Cancelled, so not added."))
            )
            return
        slot = slot or Slot(cohort=self.cohort)
        before, label = _snapshot(slot), self._label(event)
        span = {"starts_at": event.starts_at, "ends_at": event.ends_at}
        self.edits.merge_together(slot, label, "time", span)
        self.edits.merge(slot, label, self._values(event, slot))
        is_awaited = bool(event.mentor) and self.mentor_by_name[event.mentor] is None
        slot.imported |= {SOURCE: self.source, STATED: event.mentor, AWAITED: is_awaited}
        slot.key = event.key
        self._record(slot, before, event.row)

    def cancel(self, slot: Slot) -> None:
        before = _snapshot(slot)
        self.edits.merge(slot, self._label(slot), {"is_cancelled": True})
        self._record(slot, before, 0)

    def save(self) -> list[ReportLine]:
        Slot.objects.bulk_update(self.relabelled, ["key", "imported"], batch_size=500)
        try:
            save_slots([slot for slot, _row in self.changed])
        except ValidationError as error:
            raise BadRows(list(self._faults()) or error.messages) from None
        if self.kept:
            names = "; ".join(self._label(slot) for slot in self.kept[:5])
            note = _(
                "Slots that are no longer in the file were kept (%(count)d): %(names)s. "
                "Cancel them on the schedule page if they are off."
            )
            names += "; …" * (len(self.kept) > 5)
            self.edits.notes.append(note % {"count": len(self.kept), "names": names})
        return self.lines

    def _values(self, event: Event, slot: Slot) -> dict[str, Any]:
        mentor, description = self.mentor_by_name[event.mentor], event.description
        if mentor is None and event.row:
            description = f"{byline(event.mentor)}\n{description}".strip()
        optional = {
            "mentor_id": mentor and mentor.pk,
            "place": event.place,
            "link": event.link,
            "description": description,
        }
        unknown = [name for name in optional if name not in slot.imported]
        mark_imported(slot, [name for name in unknown if not getattr(slot, name)])
        # What the file has always left empty is for the mentor to fill in.
        stated = {
            name: value
            for name, value in optional.items()
            if value or not _was_never_stated(slot, name, value)
        }
        always = {"title": event.title, "capacity": event.capacity}
        return always | stated | {"is_cancelled": event.is_cancelled}

    def _record(self, slot: Slot, before: Slot, row: int) -> None:
        if slot.pk is None:
            action = RowAction.NEW
        elif all(getattr(slot, name) == getattr(before, name) for name in _FIELDS):
            action = RowAction.UNCHANGED
        else:
            action = (
                RowAction.CANCELLED
                if slot.is_cancelled > before.is_cancelled
                else RowAction.CHANGED
            )
        if action != RowAction.UNCHANGED:
            self.changed.append((slot, row))
        elif (slot.key, slot.imported) != (before.key, before.imported):
            self.relabelled.append(slot)
        was = f"{before.title} · {self._details(before)}" if action == RowAction.CHANGED else ""
        self.lines.append(ReportLine(action, slot.title, self._details(slot), was))

    def _faults(self) -> Iterator[str]:
        """Save slots one by one to find the faulty. Usually they go together, for one mail each."""
        for slot, row in self.changed:
            try:
                save_slot(slot)
            except ValidationError as error:
                yield self._fault(slot, row, " ".join(error.messages))

    def _fault(self, item: Event | Slot, row: int, cause: str) -> str:
        return in_row(row, cause) if row else f"{self._label(item)}: {cause}"

    def _notes_on_mentors(self, counts: Counter[str]) -> Iterator[str]:
        for text, mentor in self.mentor_by_name.items():
            details = {"name": text, "count": counts[text], "person": mentor}
            if text and mentor is None:
                note = _(
                    "“%(name)s” is not a mentor of this cohort yet. Their slots (%(count)d) "
                    "become theirs when a roster enrols them, or at the next import."
                )
                yield note % details
            elif mentor and "@" not in text and plain(text) != plain(mentor.name):
                yield _("“%(name)s” was taken to be %(person)s.") % details

    def _label(self, item: Event | Slot) -> str:
        return f"{item.title} ({times.when(item.starts_at, self.zone)})"

    def _details(self, slot: Slot) -> str:
        mentor = self.mentors.name_of(slot.mentor_id) or slot.imported.get(STATED)
        seats = _("Capacity %(count)d") % {"count": slot.capacity} if slot.capacity else ""
        parts = [times.span(slot.starts_at, slot.ends_at, self.zone), mentor]
        return " · ".join(filter(None, [*parts, seats or _("Live class"), slot.place, slot.link]))


def _snapshot(slot: Slot) -> Slot:
    before = copy(slot)
    before.imported = dict(slot.imported)
    return before


def _was_never_stated(slot: Slot, name: str, empty: object) -> bool:
    return name not in slot.imported or is_as_imported(slot, name, empty)
