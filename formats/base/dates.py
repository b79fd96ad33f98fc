"""Dates as people write them in Indonesian and English."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from formats.base import clocks
from formats.base.values import BadValue, plain
from text import calendar

YEARS = range(2000, 2100)

_MONTHS = {name: number for number, names in enumerate(calendar.MONTHS, 1) for name in names}
_WEEKDAYS = {
    name: number
    for table in (calendar.WEEKDAYS, calendar.SHORT_WEEKDAYS)
    for number, names in enumerate(table)
    for name in names
}
_WEEKDAY = rf"(?:(?P<weekday>{'|'.join(_WEEKDAYS)})\b[ ,./-]*)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d(?!:|\.\d))"
_GAP = r" ?[-/. ] ?"
_FORMS = [
    re.compile(rf"{_WEEKDAY}{form}(?!\d)(?:t(?=\d)|[ ,]+|$)(?P<rest>.*)")
    for form in (
        rf"(?P<year>\d{{4}}){_GAP}(?P<month>\d\d?){_GAP}{_DAY}",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<first>\d\d?) ?(?P<gap>[-/. ]) ?(?P<second>\d\d?) ?(?P=gap) ?{_YEAR}",
        rf"{_DAY}[ ./-]*{_MONTH}[ ,./'-]*{_YEAR}",
        rf"{_MONTH}[ ./-]*{_DAY}[ ,/-]+{_YEAR}",
    )
]
# What a spreadsheet shows for a date that has lost its format: days since the end of 1899.
_SERIAL = re.compile(r"([3-7]\d{4})(?:[.,](\d{1,15}))?")
_SECONDS = re.compile(r"\d[:.]\d\d[:.]([0-5]\d)")
# ISO 8601's offset west of Greenwich, which elsewhere would be the end of a range of times.
_WEST = re.compile(r"(\d{4}-.*\d:\d\d(?:\.\d+)?) ?(-\d\d(?::?\d\d)?)")


@dataclass(frozen=True)
class DateOrder:
    """How to read 03/05/2027."""

    day_first: bool


def split_date(text: str, order: DateOrder, years: range = YEARS) -> tuple[date, str]:
    """The date that a cell starts with, and what follows it."""
    text = plain(text)
    if serial := _SERIAL.fullmatch(text):
        minutes = round(float(f"0.{serial[2] or 0}") * 24 * 60)
        day = date(1899, 12, 30) + timedelta(int(serial[1]))
        return _check_year(day, years), "{}:{:02}".format(*divmod(minutes, 60)) if minutes else ""
    if not (parts := _parts(text)):
        raise BadValue(_("Write a date with its year, like 15 May 2027 or 2027-05-15."))
    day = _check_year(_date(parts, order), years)
    if parts["weekday"] and _WEEKDAYS[parts["weekday"]] != day.weekday():
        raise BadValue(_("This date is a %(day)s.") % {"day": WEEKDAYS[day.weekday()]})
    return day, parts["rest"]


def read_moment(
    text: str,
    order: DateOrder,
    zone: tzinfo,
    without_time: timedelta = timedelta(0),
    years: range = YEARS,
) -> datetime:
    """Parse a setting's date, with its time and zone if it has them. Raises `BadValue`."""
    if west := _WEST.fullmatch(plain(text)):
        text, zone = west[1], clocks.zone(west[2])
    day, rest = split_date(text, order, years)
    clock, *others = clocks.clocks(rest) if rest else [clocks.Clock(without_time)]
    if others:
        raise BadValue(_("Write a time like 14:30 or 2:30 PM."))
    midnight = datetime(day.year, day.month, day.day, tzinfo=clock.zone or zone)
    seconds = int(found[1]) if (found := _SECONDS.search(rest)) else 0
    return midnight + clock.since_midnight + timedelta(seconds=seconds)


def has_date(text: str) -> bool:
    text = plain(text)
    # 14.30.00 is a time, as Indonesian Excel writes one.
    is_time = re.match(r"\d\d?\.\d\d\.00\b", text)
    return not is_time and bool(_SERIAL.fullmatch(text) or _parts(text))


def infer_date_order(cells: Iterable[str], language: str) -> DateOrder:
    """The language's order, unless the table itself shows that it uses the other one."""
    usual, other = DateOrder(day_first=language != "en"), DateOrder(day_first=language == "en")
    dates = [parts for cell in cells if (parts := _parts(plain(cell))) and "first" in parts]
    readings = [(_try_date(parts, usual), _try_date(parts, other)) for parts in dates]
    for_usual = any(one and not two for one, two in readings)
    for_other = any(two and not one for one, two in readings)
    if for_usual or not for_other:
        return usual
    # English is written both ways. In Indonesian, a month that comes first may be one slip,
    # and then turning all the other dates round would scatter them.
    as_usual = [day for one, two in readings if (day := one or two)]
    as_other = [two for _one, two in readings if two]
    is_closer = max(as_other) - min(as_other) <= max(as_usual) - min(as_usual)
    return other if language == "en" or is_closer else usual


def reading_notes(cells: Iterable[str], order: DateOrder) -> list[str]:
    """Say how the first date that fits both orders was read, if there is one."""
    for cell in cells:
        if not (parts := _parts(plain(cell))):
            continue
        taken, other = _try_date(parts, order), _try_date(parts, DateOrder(not order.day_first))
        if taken and other and taken != other:
            note = _("“%(date)s” was read as %(taken)s, not %(other)s, and such dates likewise.")
            shown = {"taken": date_format(taken, "j F Y"), "other": date_format(other, "j F Y")}
            return [note % {"date": cell, **shown}]
    return []


def swapped_by_spreadsheet(cells: Iterable[str]) -> set[str]:
    """Find the cells whose day and month Excel may have swapped.

    In an American locale it takes 03/05/2027 for 5 March, and leaves 15/05/2027 as text.
    The sign of that is real dates up to the 12th, beside text dates after the 12th.
    """
    found = {cell: parts for cell in cells if (parts := _parts(plain(cell)))}
    typed = [int(parts["first"]) for parts in found.values() if "first" in parts]
    real = {
        cell: parts
        for cell, parts in found.items()
        if cell.endswith("T00:00:00") and "day" in parts
    }
    if not typed or min(typed) <= 12 or any(int(parts["day"]) > 12 for parts in real.values()):
        return set()
    return {cell for cell, parts in real.items() if parts["day"] != parts["month"]}


def _parts(text: str) -> dict[str, str] | None:
    matches = (form.fullmatch(text) for form in _FORMS if len(text) < 100)
    return next((match.groupdict("") for match in matches if match), None)


def _date(parts: dict[str, str], order: DateOrder) -> date:
    if day := _try_date(parts, order):
        return day
    if "first" not in parts or not _try_date(parts, DateOrder(not order.day_first)):
        raise BadValue(_("There is no such date."))
    if order.day_first:
        raise BadValue(_("The day comes before the month here. Write it like 15 May 2027."))
    raise BadValue(_("The month comes before the day here. Write it like 15 May 2027."))


def _try_date(parts: dict[str, str], order: DateOrder) -> date | None:
    if "first" not in parts:
        day, month = parts["day"], parts["month"]
    elif order.day_first:
        day, month = parts["first"], parts["second"]
    else:
        month, day = parts["first"], parts["second"]
    year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2)
    with suppress(ValueError):
        return date(year, _MONTHS.get(month) or int(month), int(day))
    return None


def _check_year(day: date, years: range) -> date:
    if day.year not in years:
        problem = _("The year must be from %(first)d to %(last)d.")
        raise BadValue(problem % {"first": years[0], "last": years[-1]})
    return day
