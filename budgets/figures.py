"""A period's totals, for `report` and the dashboard. Money comes from the ledger alone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, Self

from django.db.models import Avg, Count, Q, QuerySet, Sum
from django.utils import timezone

from budgets.caps import course_cap, day_of, site_cap
from budgets.models import (
    CallOutcome,
    CourseBudget,
    InferenceMetric,
    LedgerEntry,
    Purpose,
    SiteBudget,
)


@dataclass(frozen=True)
class Period:
    """Whole days in the site's zone, the last included."""

    first: date
    last: date

    @classmethod
    def this_month(cls) -> Self:
        first = day_of(timezone.now()).replace(day=1)
        return cls(first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))

    def holds(self, field: str) -> Q:
        start, end = (
            datetime.combine(day, time(), timezone.get_default_timezone())
            for day in (self.first, self.last + timedelta(days=1))
        )
        return Q(**{f"{field}__gte": start, f"{field}__lt": end})


@dataclass(frozen=True)
class Spend:
    """Settled calls. Each retry is a call."""

    model_calls: int
    failed_calls: int
    estimated_calls: int
    tokens_input: int
    tokens_cached: int
    tokens_output: int
    cost_usd: Decimal
    cost_idr: Decimal


@dataclass(frozen=True)
class Figures:
    period: Period
    turns: int
    conversations: int
    turns_by_source: dict[str, int]
    spend: Spend
    spend_by_purpose: dict[str, Spend]
    spend_by_model: dict[str, Spend]
    # Held by calls that are still running.
    reserved_idr: Decimal
    monthly_cap_idr: Decimal
    # None while there is nothing to measure.
    compaction_ratio: float | None
    citation_quality: float | None


def figures(period: Period, course_id: int | None = None) -> Figures:
    scope = Q() if course_id is None else Q(course_id=course_id)
    entries = LedgerEntry.objects.filter(scope, period.holds("created_at"))
    settled = entries.exclude(outcome="")
    answers = InferenceMetric.objects.filter(
        scope, period.holds("timestamp"), purpose=Purpose.ANSWER
    )
    turns = _last_of_each_turn(answers)
    sources = dict(turns.values_list("source").annotate(Count("pk")).order_by("source"))
    site = SiteBudget.current()
    running = entries.filter(outcome="").aggregate(held=Sum("reserved_idr", default=0))
    return Figures(
        period=period,
        turns=sum(sources.values()),
        conversations=answers.values("session_id").distinct().count(),
        turns_by_source=sources,
        spend=_spend(settled.aggregate(**_SUMS)),
        spend_by_purpose=_spend_by(settled, "purpose"),
        spend_by_model=_spend_by(settled, "model"),
        reserved_idr=running["held"],
        monthly_cap_idr=(
            site_cap(site) if course_id is None else course_cap(site, CourseBudget.of(course_id))
        ),
        compaction_ratio=_compaction_ratio(turns),
        citation_quality=answers.aggregate(mean=Avg("citation_quality"))["mean"],
    )


# Prefixed, because an aggregate can't bear a column's name.
_SUMS = {
    "sum_model_calls": Count("pk"),
    "sum_failed_calls": Count(
        "pk", filter=Q(outcome__in=[CallOutcome.FAILED, CallOutcome.TIMED_OUT, CallOutcome.LOST])
    ),
    "sum_estimated_calls": Count("pk", filter=Q(is_estimate=True)),
    **{
        f"sum_{name}": Sum(name, default=0)
        for name in ("tokens_input", "tokens_cached", "tokens_output", "cost_usd", "cost_idr")
    },
}


def _spend(sums: dict[str, Any]) -> Spend:
    return Spend(**{name.removeprefix("sum_"): sums[name] for name in _SUMS})


def _spend_by(entries: QuerySet[LedgerEntry], field: str) -> dict[str, Spend]:
    rows = entries.values(field).annotate(**_SUMS).order_by(field)
    return {row[field]: _spend(row) for row in rows}


def _last_of_each_turn(rows: QuerySet[InferenceMetric]) -> QuerySet[InferenceMetric]:
    """A turn has a row for each round and each failure. The last says what the student got."""
    last = rows.order_by("turn_id", "-timestamp", "-pk").distinct("turn_id")
    return InferenceMetric.objects.filter(pk__in=last.values("pk"))


def _compaction_ratio(turns: QuerySet[InferenceMetric]) -> float | None:
    sums = turns.filter(context_tokens_after__gt=0).aggregate(
        before=Sum("context_tokens_before"), after=Sum("context_tokens_after")
    )
    return sums["before"] / sums["after"] if sums["after"] else None
