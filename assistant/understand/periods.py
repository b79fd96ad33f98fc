"""Turn words such as "besok sore" (tomorrow afternoon) into days and hours."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from assistant.understand.time_phrases import Stance, time_phrases
from assistant.understand.time_words import DAYS, HOURS, MONTHS, WEEKDAYS, WEEKS
from text.terms import split_words

WEEKS_AHEAD = 8
# "Jam 3" is in the afternoon.
EARLIEST_HOUR = 7

_CLOCK = re.compile(r"\b(?:jam|pukul|at) (\d\d?)(?!\d)")
_BOUND = re.compile(
    r"\b(?:(sebelum|before)|setelah|sesudah|habis|after) (?:jam |pukul )?(\d\d?)(?!\d)"
)


@dataclass(frozen=True)
class Period:
    """Days and hours. With no days any day will do, and likewise the hours."""

    days: frozenset[date] = frozenset()
    hours: frozenset[int] = frozenset()
    # Those that were named with no week. They hold also beyond `days`, which lists the next few.
    weekdays: frozenset[int] = frozenset()
    excluded: tuple["Period", ...] = ()

    def __bool__(self) -> bool:
        return bool(self.days or self.hours or self.excluded)

    def holds(self, local: datetime) -> bool:
        on_day = not self.days or local.date() in self.days or local.weekday() in self.weekdays
        in_time = on_day and (not self.hours or local.hour in self.hours)
        return in_time and not any(period.holds(local) for period in self.excluded)


def period_in(text: str, today: date, *, is_missed: bool = False) -> Period:
    """The time that the words ask for, less what they rule out.

    "Sabtu aku ga bisa" rules Saturday out, unless they are about a session that `is_missed`:
    then it names the one to cancel, or whose recording is wanted.
    """
    against = {Stance.EXCEPTED} if is_missed else {Stance.EXCEPTED, Stance.UNABLE}
    phrases = time_phrases(text)
    ruled_out = [p for e in phrases if e.stance in against and (p := _period(e.text, today))]
    # In "selain sabtu, sabtu ada kondangan" the second mention only explains the first.
    asked = (e.text for e in phrases if e.stance not in against)
    kept = (e for e in asked if _has("depan|next", e) or _period(e, today) not in ruled_out)
    wanted = _period(" or ".join(kept), today)
    return replace(wanted, excluded=tuple(_exclusion(wanted, period) for period in ruled_out))


def _exclusion(wanted: Period, excluded: Period) -> Period:
    """Narrow an exclusion to its first day if that weekday is also wanted ("sabtu depan aja")."""
    is_same = excluded.weekdays and wanted == excluded
    return Period(frozenset([min(excluded.days)]), excluded.hours) if is_same else excluded


def _period(text: str, today: date) -> Period:
    line = " ".join(split_words(text))
    hours = frozenset(_hours(line))
    if dates := frozenset(_dates(text, line, today)):
        return Period(dates, hours)
    days = frozenset(_relative_days(line, today))
    weekdays = [day.weekday() for day in days]
    return Period(days, hours, frozenset(n for n in weekdays if weekdays.count(n) == WEEKS_AHEAD))


def _relative_days(line: str, today: date) -> set[date]:
    # The night before Sunday is Saturday's.
    line = line.replace("malam minggu", "sabtu malam").replace("hari minggu", "ahad")
    monday = today - timedelta(today.weekday())
    within: set[date] = set()
    for phrase, weeks in WEEKS.items():
        line, found = re.subn(rf"\b(?:{phrase})\b", "", line)
        within |= {monday + timedelta(7 * weeks + n) for n in range(7) if found}
    weekdays = {n for n, names in enumerate(WEEKDAYS) if _has(names, line)}
    weekdays |= {5, 6} if _has("akhir pekan|weekend", line) else set()
    if weekdays:
        names = "|".join([*WEEKDAYS, "pekan|weekend"])
        weeks = 1 if _has(f"this (?:{names})|(?:{names})(?: \\w+)? ini", line) else WEEKS_AHEAD
        steps = range(-7, 0) if _has("lalu|kemarin|last", line) else range(7 * weeks)
        among = within or {today + timedelta(n) for n in steps}
        return {day for day in among if day.weekday() in weekdays}
    for phrase, days in DAYS.items():
        line, found = re.subn(rf"\b(?:{phrase})\b", "", line)
        within |= {today + timedelta(days)} if found else set()
    return within


def _dates(text: str, line: str, today: date) -> Iterator[date]:
    """The dates in a text. One with no year is the nearest such, and one with no month the next."""
    for written in re.findall(r"\b\d{4}-\d\d-\d\d\b", text):
        with suppress(ValueError):
            yield date.fromisoformat(written)
    named = [(int(d), int(m)) for d, m in re.findall(r"(?<![\d/])(\d\d?)/(\d\d?)\b", text)]
    for month, names in enumerate(MONTHS, 1):
        pairs = re.findall(rf"\b(\d\d?) (?:{names})\b|\b(?:{names}) (\d\d?)\b", line)
        named += [(int(before or after), month) for before, after in pairs]
    year = [today + timedelta(n) for n in range(-182, 184)]
    yield from (day for day in year if (day.day, day.month) in named)
    for day in [] if named else re.findall(r"\btanggal (\d\d?)\b", line):
        yield from [d for d in year if d >= today and d.day == int(day)][:1]


def _hours(line: str) -> set[int]:
    part = {hour for names, hours in HOURS.items() if _has(names, line) for hour in hours}
    if bound := _BOUND.search(line):
        said = int(bound[2])
        hour = said + 12 if said < EARLIEST_HOUR or said + 12 in part else said
        return set(range(hour) if bound[1] else range(hour, 24))
    clock = {hour for said in _CLOCK.findall(line) for hour in (int(said), int(said) + 12)}
    return (clock & part) or clock or part


def _has(names: str, line: str) -> bool:
    return bool(re.search(rf"\b(?:{names})\b", line))
