"""Runs of whole days in the site's zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Self

from django.db.models import Q
from django.utils import timezone

from budgets.caps import day_of

DAY = timedelta(days=1)


def today() -> date:
    return day_of(timezone.now())


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())


@dataclass(frozen=True)
class Period:
    """A run of whole days, the last one included."""

    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> Self:
        first = day.replace(day=1)
        return cls(first, (first + 31 * DAY).replace(day=1) - DAY)

    @classmethod
    def this_month(cls) -> Self:
        return cls.month_of(today())

    @classmethod
    def ending(cls, last: date, days: int) -> Self:
        return cls(last - (days - 1) * DAY, last)

    @property
    def start(self) -> datetime:
        return start_of(self.first)

    @property
    def end(self) -> datetime:
        return start_of(self.last + DAY)

    @property
    def days(self) -> list[date]:
        return [self.first + n * DAY for n in range((self.last - self.first).days + 1)]

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def so_far(self) -> "Period":
        return Period(self.first, min(self.last, today()))

    def weeks(self) -> Iterator["Period"]:
        """Split into weeks from Monday to Sunday. The first and the last may be shorter."""
        for _monday, week in groupby(self.days, lambda day: day - day.weekday() * DAY):
            days = list(week)
            yield Period(days[0], days[-1])

    def holds(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.start, f"{field}__lt": self.end})
