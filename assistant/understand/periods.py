"""The days and hours that "besok sore" or "sabtu habis maghrib" stand for."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from courses.api import normalise, split_words

WEEKS_AHEAD = 8

_WEEKDAYS = [
    "senin|monday", "selasa|tuesday", "rabu|wednesday", "kamis|thursday", "jum ?at|friday",
    "sabtu|saturday", "minggu|ahad|sunday",
]  # fmt: skip
_MONTHS = [
    "jan(?:uar[iy])?", "feb(?:ruar[iy])?", "mar(?:et|ch)?", "apr(?:il)?", "mei|may", "jun[ie]?",
    "jul[iy]?", "agu(?:stus)?|aug(?:ust)?", "sep(?:t|tember)?", "o[kc]t(?:ober)?",
    "nov(?:ember)?", "de[sc](?:ember)?",
]  # fmt: skip
# Each phrase, and how many days or weeks from now it is. The first that fits uses up its words.
_WEEKS = {
    "(?:minggu|pekan) ini|this week": 0,
    "(?:minggu|pekan) depan|next week": 1,
    "(?:minggu|pekan) (?:lalu|kemarin)|last week": -1,
}
_DAYS = {
    "(?:besok )?lusa|day after tomorrow": 2,
    "besok|esok|tomorrow": 1,
    "kemarin|semalam|tadi malam|yesterday|last night": -1,
    "hari ini|today|tonight|(?:nanti|tadi) (?:pagi|siang|sore|malam)|(?:pagi|siang|sore|malam) "
    "(?:ini|nanti)|this (?:morning|afternoon|evening)": 0,
}
_HOURS = {
    "pagi|subuh|morning": range(4, 11),
    "siang|d?[zd]h?uhur|noon": range(11, 15),
    "sore|ash?ar": range(15, 19),
    "afternoon": range(12, 18),
    "malam|semalam|magh?rib|isya|evening|night|tonight": range(18, 24),
}
_OTHER_TIME_WORDS = "hari|tanggal|jam|pukul|depan|pekan|nanti|habis|next|week|weekend"
_CLOCK = re.compile(r"\b(?:jam|pukul|at) (\d\d?)(?!\d)")


@dataclass(frozen=True)
class Period:
    """With no days, any day will do, and likewise the hours."""

    days: frozenset[date] = frozenset()
    hours: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.days or self.hours)

    def holds(self, local: datetime) -> bool:
        on_day = not self.days or local.date() in self.days
        return on_day and (not self.hours or local.hour in self.hours)


def period_in(text: str, today: date) -> Period:
    line = " ".join(split_words(normalise(text)))
    days = set(_dates(text, line, today)) or _relative_days(line, today)
    return Period(frozenset(days), frozenset(_hours(line)))


def is_time_word(word: str) -> bool:
    return _has("|".join([*_WEEKDAYS, *_MONTHS, *_HOURS, *_DAYS, _OTHER_TIME_WORDS]), word)


def _relative_days(line: str, today: date) -> set[date]:
    # The night before Sunday is Saturday's.
    line = line.replace("malam minggu", "sabtu malam").replace("hari minggu", "ahad")
    monday = today - timedelta(today.weekday())
    within: set[date] = set()
    for phrase, weeks in _WEEKS.items():
        line, found = re.subn(rf"\b(?:{phrase})\b", "", line)
        within |= {monday + timedelta(7 * weeks + n) for n in range(7) if found}
    weekdays = {n for n, names in enumerate(_WEEKDAYS) if _has(names, line)}
    weekdays |= {5, 6} if _has("akhir pekan|weekend", line) else set()
    if weekdays:
        names = "|".join([*_WEEKDAYS, "pekan|weekend"])
        weeks = 1 if _has(f"this (?:{names})|(?:{names})(?: \\w+)? ini", line) else WEEKS_AHEAD
        steps = range(-7, 0) if _has("lalu|kemarin|last", line) else range(7 * weeks)
        among = within or {today + timedelta(n) for n in steps}
        return {day for day in among if day.weekday() in weekdays}
    for phrase, days in _DAYS.items():
        line, found = re.subn(rf"\b(?:{phrase})\b", "", line)
        within |= {today + timedelta(days)} if found else set()
    return within


def _dates(text: str, line: str, today: date) -> Iterator[date]:
    """A date with no year is the nearest such, and a day with no month the next."""
    for written in re.findall(r"\b\d{4}-\d\d-\d\d\b", text):
        with suppress(ValueError):
            yield date.fromisoformat(written)
    named = [(int(d), int(m)) for d, m in re.findall(r"(?<![\d/])(\d\d?)/(\d\d?)\b", text)]
    for month, names in enumerate(_MONTHS, 1):
        pairs = re.findall(rf"\b(\d\d?) (?:{names})\b|\b(?:{names}) (\d\d?)\b", line)
        named += [(int(before or after), month) for before, after in pairs]
    year = [today + timedelta(n) for n in range(-182, 184)]
    yield from (each for each in year if (each.day, each.month) in named)
    for day in [] if named else re.findall(r"\btanggal (\d\d?)\b", line):
        yield from [each for each in year if each >= today and each.day == int(day)][:1]


def _hours(line: str) -> set[int]:
    part = {hour for names, hours in _HOURS.items() if _has(names, line) for hour in hours}
    clock = {hour for said in _CLOCK.findall(line) for hour in (int(said), int(said) + 12)}
    return (clock & part) or clock or part


def _has(names: str, line: str) -> bool:
    return bool(re.search(rf"\b(?:{names})\b", line))
