"""Give every repeating event an end, and refuse a rule that would take too long to follow."""

from calendar import isleap
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, takewhile
from math import prod
from typing import Any

from dateutil.rrule import rrulestr
from django.utils.translation import gettext as _

from formats.base.dates import YEARS
from formats.base.values import BadValue
from formats.tables.events import MAX_EVENTS

HORIZON = timedelta(days=366)
MOST_A_DAY = 48

_WITHIN_A_DAY = {"HOURLY", "MINUTELY", "SECONDLY"}


def bound_recurrence(rule: Any, start: date, zone: tzinfo, today: date) -> int:
    """Make the rule's end exact, and return about how many dates it gives.

    `zone` is the calendar's own, in which Exchange ends a series of whole days.
    """
    is_timed = isinstance(start, datetime)
    zone = start.tzinfo or zone if isinstance(start, datetime) else zone
    first = _naive(start, zone, time.min)
    _check_rule(rule, first)
    if "UNTIL" in rule:
        last = _naive(rule["UNTIL"][0], zone, time(23, 59, 59))
    elif "COUNT" in rule:
        last = None
    else:
        last = datetime.combine(max(today, first.date()) + HORIZON, time(23, 59, 59))
    limit = datetime.combine(date(YEARS[-1], 12, 31), time.min)
    if last:
        limit = min(last, limit)
        rule["UNTIL"] = [limit.replace(tzinfo=zone).astimezone(UTC) if is_timed else limit.date()]
    dates = takewhile(lambda day: day <= limit, rrulestr(_text(rule, "UNTIL"), dtstart=first))
    return sum(1 for _day in islice(dates, MAX_EVENTS + 1))


def _naive(moment: date, zone: tzinfo, default: time) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, default)
    if moment.tzinfo and moment.year in YEARS:
        moment = moment.astimezone(zone)
    return moment.replace(tzinfo=None)


def _check_rule(rule: Any, first: datetime) -> None:
    a_day = prod(len(rule.get(part, [0])) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    is_simple = {"COUNT", "UNTIL"} & set(rule) and not any(part.startswith("BY") for part in rule)
    if a_day > MOST_A_DAY or (_WITHIN_A_DAY & set(rule.get("FREQ", [])) and not is_simple):
        raise BadValue(_("It repeats too often."))
    if min(rule.get("INTERVAL", [1])) < 1 or min(rule.get("COUNT", [1])) < 1:
        raise BadValue(_("Its rule for repeating can't be read."))
    # dateutil looks for a 30 February until the year 9999, so try the rule shortly before then.
    year = next(year for year in range(9988, 9900, -1) if _shape(year) == _shape(first.year))
    trial = rrulestr(_text(rule, "UNTIL", "COUNT"), dtstart=first.replace(year=year))
    if len(list(islice(trial, 2))) < 2:
        raise BadValue(_("Its rule for repeating gives no further date."))


def _shape(year: int) -> tuple[int, bool]:
    return date(year, 1, 1).weekday(), isleap(year)


def _text(rule: Any, *without: str) -> str:
    parts = rule.to_ical().decode().split(";")
    return ";".join(part for part in parts if not part.startswith(without))
