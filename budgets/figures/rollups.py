"""Keep each finished day added up, and read the rest live.

Every day up to the newest roll-up has been rolled up, and is right unless it is marked stale.
A change to what `measures.py` adds up needs a migration that marks every rolled-up day.
"""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby

from django.db import connection, transaction
from django.db.models import Max, Min, Q
from django.utils import timezone

from budgets.caps import day_of
from budgets.figures.measures import measure
from budgets.figures.sums import Sums
from budgets.models import DailySums, InferenceMetric, StaleDay, ToolAttempt, TurnMetric
from budgets.periods import DAY, Period

# A row that was written just before midnight leaves no mark, and may be committed after it.
GRACE = timedelta(minutes=10)
_LOCK = 0x726F6C6C


def read_sums(period: Period, course_id: int | None, is_simulated: bool) -> Sums:
    newest, stale = _newest(), _stale_days()
    live = [day for day in period.days if newest is None or day > newest or day in stale]
    scope = Q() if course_id is None else Q(course_id=course_id)
    rolled = DailySums.objects.filter(
        scope, is_simulated=is_simulated, day__in=set(period.days).difference(live)
    )
    fresh = measure(_to_periods(live), course_id)
    return Sums([*rolled, *(row for row in fresh if row.is_simulated == is_simulated)])


def roll_up() -> None:
    """Roll up finished and stale days, oldest first, so that being cut short leaves no gap."""
    last, newest = day_of(timezone.now() - GRACE) - DAY, _newest()
    first = newest + DAY if newest else _first_day()
    unrolled = Period(first, last).days if first else []
    for day in sorted({*unrolled, *(day for day in _stale_days() if day <= last)}):
        _roll_up_day(day)


def mark_stale(period: Period) -> None:
    """Mark days as stale. Call it after writing or moving their rows from outside this package."""
    StaleDay.objects.bulk_create(StaleDay(day=day) for day in period.days)


def lock_roll_ups() -> None:
    """Block other roll-ups until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


@transaction.atomic
def _roll_up_day(day: date) -> None:
    lock_roll_ups()
    # A change that comes after this keeps its own mark.
    marks = list(StaleDay.objects.filter(day=day).values_list("pk", flat=True))
    DailySums.objects.filter(day=day).delete()
    DailySums.objects.bulk_create(measure([Period(day, day)]))
    StaleDay.objects.filter(pk__in=marks).delete()


def _newest() -> date | None:
    return DailySums.objects.aggregate(newest=Max("day"))["newest"]


def _stale_days() -> set[date]:
    return set(StaleDay.objects.values_list("day", flat=True).distinct())


def _first_day() -> date | None:
    tables = (InferenceMetric.objects, TurnMetric.objects, ToolAttempt.objects)
    times = (table.aggregate(first=Min("timestamp"))["first"] for table in tables)
    return min((day_of(time) for time in times if time), default=None)


def _to_periods(days: Iterable[date]) -> list[Period]:
    grouped = groupby(enumerate(days), lambda pair: pair[1] - pair[0] * DAY)
    runs = ([day for _number, day in run] for _start, run in grouped)
    return [Period(run[0], run[-1]) for run in runs]
