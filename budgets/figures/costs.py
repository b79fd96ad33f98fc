"""What was spent, what was saved, and where the month is heading."""

from dataclasses import dataclass, field, fields, replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Q
from django.utils import timezone

from budgets.caps import course_cap, site_cap
from budgets.figures.reached_caps import ReachedCap, reached_caps
from budgets.figures.sums import Sums, from_units, ratio
from budgets.figures.targets import TargetState
from budgets.models import CourseBudget, DailySums, Purpose, SiteBudget
from budgets.periods import DAY, Period, today
from budgets.prices import RUPIAH_STEP

# The parts of a call's key.
BY_PURPOSE, BY_MODEL = 0, 1
# A whole week, since weekends differ.
FORECAST_DAYS = 7


@dataclass(frozen=True)
class Spend:
    """The totals of settled calls. Each retry is a call."""

    model_calls: int
    failed_calls: int
    estimated_calls: int
    tokens_input: int
    tokens_cached: int
    tokens_output: int
    cost_usd: Decimal
    cost_idr: Decimal


@dataclass(frozen=True)
class Saving:
    """What was saved. All are estimates, except the cost of the summaries."""

    reuse_idr: Decimal
    refusals_idr: Decimal
    compaction_idr: Decimal
    summaries_idr: Decimal
    net_idr: Decimal
    # Of what would have been spent.
    share: float | None


@dataclass(frozen=True)
class Month:
    period: Period
    cap_idr: Decimal
    spent_idr: Decimal
    # None until there is a whole day to go by.
    forecast_idr: Decimal | None
    # The day on which the forecast passes the cap.
    runs_out_on: date | None
    state: TargetState
    # Right now, so none in another month.
    reached_caps: list[ReachedCap] = field(default_factory=list)


_MEASURES = [measure.name for measure in fields(Spend)]


def spend(sums: Sums) -> Spend:
    return _spend({name: sums.total(name) for name in _MEASURES})


def spend_by(sums: Sums, part: int) -> dict[str, Spend]:
    measures = {name: sums.by(name, part) for name in _MEASURES}
    return {
        key: _spend({name: numbers.get(key, 0) for name, numbers in measures.items()})
        for key in measures["model_calls"]
    }


def spend_by_provider(sums: Sums) -> dict[str, dict[str, Spend]]:
    """Spend by provider and then by model, since two providers may sell one name."""
    totals: dict[tuple[str, str], dict[str, int]] = {}
    for name in _MEASURES:
        for (_purpose, model, provider), number in sums.merged(name).items():
            totals.setdefault((provider, model), dict.fromkeys(_MEASURES, 0))[name] += number
    spends: dict[str, dict[str, Spend]] = {}
    for provider, model in sorted(totals):
        spends.setdefault(provider, {})[model] = _spend(totals[provider, model])
    return spends


def mean_cost(cost: Decimal, count: int) -> Decimal | None:
    return (cost / count).quantize(RUPIAH_STEP) if count else None


def saving(sums: Sums) -> Saving:
    means = ("reuse", "refusal", "compaction")
    reuse, refusals, compaction = (from_units(sums.total(f"saved_by_{kind}_idr")) for kind in means)
    summaries = from_units(sums.by("cost_idr", BY_PURPOSE).get(Purpose.SUMMARY, 0))
    net = reuse + refusals + compaction - summaries
    baseline = max(_cost(sums) + net, Decimal(0))
    return Saving(reuse, refusals, compaction, summaries, net, ratio(net, baseline))


def recent_days() -> Period:
    return Period.ending(today() - DAY, FORECAST_DAYS)


def month(period: Period, sums: Sums, course_id: int | None, is_simulated: bool) -> Month:
    """A month's spend and forecast. `sums` must hold it and, if it isn't over, the recent days."""
    found = _forecast(period, sums, course_id, is_simulated)
    if not is_simulated and today() in period and (reached := reached_caps(course_id)):
        return replace(found, state=TargetState.MISSED, reached_caps=reached)
    return found


def _forecast(period: Period, sums: Sums, course_id: int | None, is_simulated: bool) -> Month:
    site = SiteBudget.current()
    cap = site_cap(site) if course_id is None else course_cap(site, CourseBudget.of(course_id))
    spent, now = _cost(sums.within(period)), timezone.now()
    is_full = spent >= cap and spent > 0
    if now >= period.end:
        return Month(
            period, cap, spent, spent, None, TargetState.MISSED if is_full else TargetState.MET
        )
    if (daily := _daily_cost(sums, course_id, is_simulated)) is None:
        return Month(
            period,
            cap,
            spent,
            None,
            None,
            TargetState.MISSED if is_full else TargetState.TOO_LITTLE,
        )
    forecast = (spent + daily * Decimal((period.end - now) / DAY)).quantize(RUPIAH_STEP)
    runs_out_on = None
    if forecast > cap and not is_full:
        moment = now + float((cap - spent) / daily) * DAY
        runs_out_on = timezone.localdate(moment, timezone.get_default_timezone())
    state = TargetState.MISSED if is_full or forecast > cap else TargetState.MET
    return Month(period, cap, spent, forecast, runs_out_on, state)


def _daily_cost(sums: Sums, course_id: int | None, is_simulated: bool) -> Decimal | None:
    """The recent mean cost of a day, without the first day of use, which was only part of one."""
    week = recent_days()
    scope = Q() if course_id is None else Q(course_id=course_id)
    if not DailySums.objects.filter(scope, is_simulated=is_simulated, day__lt=week.first).exists():
        first_used = min((row.day for row in sums.rows), default=today())
        week = Period(max(week.first, first_used + DAY), week.last)
    return _cost(sums.within(week)) / len(week.days) if week.days else None


def _cost(sums: Sums) -> Decimal:
    return from_units(sums.total("cost_idr"))


def _spend(numbers: dict[str, Any]) -> Spend:
    costs: dict[str, Any] = {name: from_units(numbers[name]) for name in ("cost_usd", "cost_idr")}
    return Spend(**numbers | costs)
