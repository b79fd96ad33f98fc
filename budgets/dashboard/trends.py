"""Which charts the dashboard draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from budgets.amounts import format_rupiah
from budgets.caps import day_of
from budgets.dashboard.charts import Axis, Chart, Series
from budgets.dashboard.selection import Selection
from budgets.dashboard.verdicts import TURNS_BEHIND
from budgets.figures import Figures
from budgets.figures.display import MEASURES, number
from budgets.figures.overview import Totals
from budgets.models import SettingChange
from budgets.periods import Period

# A cap further above the spend than this would flatten the line.
CAP_IN_VIEW = 5
MOST_CHANGES = 50


@dataclass(frozen=True)
class Trends:
    found: Figures
    selection: Selection
    # The days or the weeks.
    steps: Sequence[Totals]
    changes: Sequence[SettingChange]

    def money(self) -> list[Chart]:
        cost = self._series(_("Cost"), lambda step: step.spend.cost_idr)
        mean_cost = self._series(_("Cost"), lambda step: step.cost_per_conversation_idr)
        tokens = [
            self._series(_("Input tokens"), lambda step: step.spend.tokens_input),
            self._series(_("Output tokens"), lambda step: step.spend.tokens_output, "second"),
        ]
        axis = self._axis(order="cost")
        return [
            self._month(),
            Chart(_("Spend (Rp)"), axis, [cost], _rupiah, is_stacked=True),
            Chart(_("Cost per conversation (Rp)"), axis, [mean_cost], _rupiah),
            Chart(_("Input against output tokens"), axis, tokens, number, is_stacked=True),
        ]

    def saving(self) -> Chart:
        series = [
            self._series(_("Reuse"), lambda step: step.saving.reuse_idr),
            self._series(_("Replay budgets"), lambda step: step.saving.refusals_idr, "second"),
            self._series(_("Compaction"), lambda step: step.saving.compaction_idr, "third"),
            self._series(_("Summaries"), lambda step: -step.saving.summaries_idr, "grey"),
        ]
        axis = self._axis((), **TURNS_BEHIND["saving"])
        return Chart(_("Estimated saving (Rp)"), axis, series, _rupiah, is_stacked=True)

    def quality(self) -> list[Chart]:
        fresh = self._target("determinism_without_reuse", "second")
        first_text = Series(
            _("First text"),
            [step.first_text_p95_ms for step in self.steps],
            "second",
            self._target("latency_p95_ms").doubtful,
        )
        return [
            self._goal_chart("citation_quality", from_zero=False),
            self._goal_chart("latency_p95_ms", first_text, title=_("p95 latency (s)"), unit=1000),
            self._goal_chart("determinism", fresh, title=_("Determinism"), from_zero=False),
            self._goal_chart("compaction_ratio"),
        ]

    def _month(self) -> Chart:
        month = self.found.month
        days = [Period(day, day) for day in month.period.days]
        spent = [float(total) for total in accumulate(self.found.month_days_idr)]
        left = len(days) - len(spent)
        values = [*spent, *[None] * left] if any(spent) else [None] * len(days)
        series = [Series(_("Spent"), values)]
        if month.forecast_idr and left:
            rise = (float(month.forecast_idr) - spent[-1]) / left
            ahead = [spent[-1] + n * rise for n in range(left + 1)]
            series.append(Series(_("Forecast"), [*[None] * (len(spent) - 1), *ahead], "forecast"))
        is_near = month.cap_idr <= CAP_IN_VIEW * (month.forecast_idr or month.spent_idr)
        return Chart(
            _("The month against its cap (Rp)"),
            self._axis(days, order="cost"),
            series,
            _rupiah,
            goal=float(month.cap_idr) if is_near else None,
            goal_name=_("Cap"),
        )

    def _goal_chart(self, name: str, *others: Series, title: str = "", **options: Any) -> Chart:
        measure = MEASURES[name]
        return Chart(
            title or measure.title,
            self._axis((), **TURNS_BEHIND[name]),
            [self._target(name), *others],
            measure.show,
            goal=getattr(self.found.targets, name).goal,
            goal_name=_("Target"),
            **options,
        )

    def _target(self, name: str, tone: str = "first") -> Series:
        targets = [getattr(step.targets, name) for step in self.steps]
        doubtful = (n for n, target in enumerate(targets) if target.sample and not target.is_known)
        values = [target.value for target in targets]
        return Series(MEASURES[name].title, values, tone, frozenset(doubtful))

    def _series(self, name: str, read: Callable[[Totals], Any], tone: str = "first") -> Series:
        values = map(read, self.steps)
        return Series(name, [None if value is None else float(value) for value in values], tone)

    def _axis(self, periods: Sequence[Period] = (), **filters: str) -> Axis:
        periods = periods or [step.period for step in self.steps]
        changes: dict[int, list[int]] = {}
        for count, change in enumerate(self.changes, 1):
            day = day_of(change.created_at)
            for place in (n for n, period in enumerate(periods) if day in period):
                changes.setdefault(place, []).append(count)
        links = [self.selection.during(period).turns_url(**filters) for period in periods]
        return Axis(periods, links, changes)


def _rupiah(amount: float) -> str:
    return format_rupiah(Decimal(str(amount)))


def changes_in(period: Period, course_id: int | None) -> list[SettingChange]:
    """The period's newest changes of settings, oldest first. The site's count for every course."""
    scope = Q() if course_id is None else Q(course=course_id) | Q(course=None)
    changes = SettingChange.objects.filter(scope, period.holds("created_at"))
    newest = changes.select_related("course", "cohort").order_by("-created_at")
    return list(newest[:MOST_CHANGES])[::-1]
