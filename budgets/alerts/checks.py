"""The checks behind alerts, with their thresholds."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from budgets.alerts.incidents import CheckResult
from budgets.amounts import format_rupiah
from budgets.figures import Period, Target, figures
from budgets.figures.costs import Month
from budgets.figures.health import Health, current_health
from budgets.figures.overview import Totals
from budgets.figures.targets import CITATION_FLOOR
from budgets.gateway.health import state_of
from budgets.gateway.routes import all_routes
from budgets.models import CourseBudget, LedgerEntry, SiteBudget
from budgets.periods import today
from courses.models import Course

EARLY_WARNING = Decimal("0.8")
RATIO_TOLERANCE = 0.9


def run_checks() -> Iterator[CheckResult]:
    week = figures(Period.ending(today(), 7))
    courses = Course.objects.in_bulk(field_name="slug")
    yield from _check_spend(week.month, None)
    for course in _capped_courses(list(courses.values())):
        yield from _check_spend(figures(Period(today(), today()), course.pk).month, course)
    for slug, course in courses.items():
        if slug in week.courses:
            yield from _check_quality(week.courses[slug], course)
    yield _check_latency(week.days[-2:])
    yield from _check_models()
    yield _check_summaries(current_health())


def _capped_courses(courses: list[Course]) -> list[Course]:
    if SiteBudget.current().course_monthly_cap_idr is not None:
        return courses
    budgets = CourseBudget.objects.exclude(monthly_cap_idr=None)
    capped = set(budgets.values_list("course", flat=True))
    return [course for course in courses if course.pk in capped]


def _check_spend(month: Month, course: Course | None) -> Iterator[CheckResult]:
    cap, spent, forecast = month.cap_idr, month.spent_idr, month.forecast_idr
    if not cap:
        return  # somebody chose to pay nothing
    # A call is refused as soon as its worst case doesn't fit, so spend stops just short of the cap.
    newest = LedgerEntry.objects.order_by("-pk").values_list("reserved_idr", flat=True).first()
    is_reached = spent > 0 and spent + (newest or 0) >= cap

    def result(kind: str, is_bad: bool | None, text: Callable[[], str]) -> CheckResult:
        def words() -> str:
            amounts = {"cap": cap, "spent": spent, "forecast": forecast or Decimal(0)}
            values = {name: format_rupiah(amount) for name, amount in amounts.items()}
            return f"{course.title if course else _('The whole site')}: {text() % values}"

        return CheckResult(f"{kind}:{course.pk if course else 'site'}", is_bad, words, course)

    yield result(
        "cap-80",
        spent >= EARLY_WARNING * cap,
        lambda: _("%(spent)s of this month’s cap of %(cap)s is spent."),
    )
    yield result(
        "cap-100",
        is_reached,
        lambda: _("The cap of %(cap)s is reached. Students get answers without a model."),
    )
    yield result(
        "forecast",
        forecast is not None and forecast > cap,
        lambda: _("At this pace the month costs %(forecast)s, over the cap of %(cap)s."),
    )


def _check_quality(week: Totals, course: Course) -> Iterator[CheckResult]:
    ratio, quality = week.targets.compaction_ratio, week.targets.citation_quality
    yield CheckResult(
        f"compaction:{course.pk}",
        _is_under(ratio, RATIO_TOLERANCE * (ratio.goal or 0)),
        lambda: (
            _("%(course)s: this week’s compaction is %(value)s, against a target of %(goal)s.")
            % {"course": course.title, "value": _format(ratio.value), "goal": _format(ratio.goal)}
        ),
        course,
    )
    yield CheckResult(
        f"citations:{course.pk}",
        _is_under(quality, CITATION_FLOOR),
        lambda: (
            _("%(course)s: this week’s citation quality is %(value)s, under 0.80.")
            % {"course": course.title, "value": _format(quality.value)}
        ),
        course,
    )


def _check_latency(days: list[Totals]) -> CheckResult:
    """Check today's p95 latency, or yesterday's until today has enough turns."""
    targets = [day.targets.latency_p95_ms for day in reversed(days)]
    p95 = next((target for target in targets if target.is_known), targets[0])
    value, goal = (p95.value or 0) / 1000, (p95.goal or 0) / 1000
    return CheckResult(
        "latency",
        p95.is_missed if p95.is_known else None,
        lambda: (
            _("The slowest 5%% of replies take over %(value)s s, against a target of %(goal)s s.")
            % {"value": _format(value), "goal": _format(goal)}
        ),
    )


def _check_models() -> Iterator[CheckResult]:
    routes = all_routes()
    for key, route in routes.items():

        def words(route_id: str = key) -> str:
            state = state_of(routes[route_id])
            return _("%(model)s at %(provider)s is not called. %(trouble)s") % vars(state)

        yield CheckResult(f"provider:{key}", not state_of(route).is_called, words)


def _check_summaries(status: Health) -> CheckResult:
    return CheckResult(
        "summaries",
        status.are_summaries_behind,
        lambda: (
            _("A summary has waited %(minutes)d minutes. Check the worker and the cheap model.")
            % {"minutes": status.summary_minutes}
        ),
    )


def _is_under(target: Target, floor: float) -> bool | None:
    return target.value < floor if target.is_known and target.value is not None else None


def _format(number: float | None) -> str:
    return number_format(round(number or 0, 2), use_l10n=True)
