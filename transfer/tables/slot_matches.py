"""Tell which stored slot each event of a file is, so that a changed row keeps its bookings.

A row has no id, so one that changed is known by what stayed the same. That is safe only in a
revision of an earlier file: another file may well add a slot with the same title.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from typing import TypeVar

from courses.models import Slot
from courses.models.mentoring import STATED
from formats.base.values import plain
from formats.tables.events import DIGEST_LENGTH, Event, Schedule
from transfer.tables.mentors import Mentors

T = TypeVar("T")

# In a slot's `imported`: the file that last listed it.
SOURCE = "source"


@dataclass(frozen=True)
class Matches:
    # By the event's key.
    slots: dict[str, Slot]
    # Listed by an earlier version of the file, and not by this one.
    missing: list[Slot]


@dataclass(frozen=True)
class _Traits:
    title: str
    mentor: int | str
    start: datetime
    day: date
    place: str


@dataclass(frozen=True)
class _Rule:
    # What must be equal. None where the rule doesn't apply.
    shared: Callable[[_Traits], Hashable]
    fits: Callable[[Event, Slot], bool] = lambda event, slot: True


def _overlap(event: Event, slot: Slot) -> bool:
    return event.starts_at < slot.ends_at and slot.starts_at < event.ends_at


def _is_pending(event: Event, slot: Slot) -> bool:
    """Whether a row may move the slot. A past slot stays, and a calendar states its own moves."""
    return event.row > 0 and not (slot.has_begun or slot.is_cancelled)


# A mentor can't be in two places. In a calendar, though, one organiser may plan for everyone.
_IN_ANY_FILE = [
    _Rule(lambda it: (it.title, it.mentor, it.start, it.place)),
    _Rule(lambda it: (it.title, it.mentor, it.start)),
    _Rule(lambda it: (it.mentor, it.start) if it.mentor else None, lambda event, _: event.row > 0),
    _Rule(lambda it: (it.title, it.mentor, it.day), _overlap),
]
_IN_A_REVISION = [
    _Rule(lambda it: (it.title, it.start)),
    _Rule(lambda it: (it.mentor, it.start)),
    _Rule(lambda it: (it.title, it.mentor, it.day)),
    _Rule(lambda it: (it.title, it.mentor), _is_pending),
]


def match_slots(
    schedule: Schedule, source: str, stored: list[Slot], mentors: Mentors, zone: tzinfo
) -> Matches:
    """Pair events with stored slots. A file revises those with its name, or any of its slots."""
    by_key = {slot.key: slot for slot in stored}
    slots = {row.key: by_key[row.key] for row in schedule.events if row.key in by_key}
    matcher = _Matcher(schedule.events, slots, mentors, zone)
    for rule in _IN_ANY_FILE:
        matcher.apply(rule, stored)
    sources = {source, *(slot.imported.get(SOURCE) for slot in slots.values())} - {None}
    revised = [
        slot for slot in stored if slot.imported.get(SOURCE) in sources or in_series(slot, schedule)
    ]
    for rule in _IN_A_REVISION:
        matcher.apply(rule, revised)
    return Matches(slots, matcher.unmatched(revised))


def in_series(slot: Slot, schedule: Schedule) -> bool:
    return slot.key[:DIGEST_LENGTH] in schedule.series


@dataclass(frozen=True)
class _Matcher:
    events: list[Event]
    slots: dict[str, Slot]
    mentors: Mentors
    zone: tzinfo

    def apply(self, rule: _Rule, candidates: list[Slot]) -> None:
        """Pair by a rule, only where there is one of each: a guess would move a booking."""
        open_events = (event for event in self.events if event.key not in self.slots)
        events = _group_by(open_events, lambda event: rule.shared(self._traits(event)))
        if not events:
            return
        slots = _group_by(self.unmatched(candidates), lambda slot: rule.shared(self._traits(slot)))
        for shared in (events.keys() & slots.keys()) - {None}:
            (event, *other_events), (slot, *other_slots) = events[shared], slots[shared]
            if not other_events and not other_slots and rule.fits(event, slot):
                self.slots[event.key] = slot

    def unmatched(self, slots: list[Slot]) -> list[Slot]:
        taken = set(self.slots.values())
        return [slot for slot in slots if slot not in taken]

    def _traits(self, item: Event | Slot) -> _Traits:
        if isinstance(item, Event):
            mentor = self.mentors.identify(item.mentor)
        else:
            mentor = item.mentor_id or self.mentors.identify(item.imported.get(STATED, ""))
        day = item.starts_at.astimezone(self.zone).date()
        return _Traits(plain(item.title), mentor, item.starts_at, day, plain(item.place))


def _group_by(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
