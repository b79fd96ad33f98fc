"""The checks behind alerts, with their thresholds."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from budgets.alerts.incidents import CAP_REACHED, CheckResult, translate
from budgets.amounts import format_rupiah
from budgets.cohorts import CappedCohort, capped_cohorts
from budgets.figures import Period, Target, figures
from budgets.figures.costs import Month
from budgets.figures.health import Health, current_health
from budgets.figures.overview import Totals
from budgets.figures.reached_caps import ReachedCap
from budgets.figures.targets import CITATION_FLOOR
from budgets.gateway.health import state_of
from budgets.gateway.routes import all_routes
from budgets.models import Alert, CourseBudget, SiteBudget
from budgets.periods import today
from courses.models import Course

EARLY_WARNING = Decimal("0.8")
RATIO_TOLERANCE = 0.9


def run_checks(courses: Sequence[Course] | None = None) -> Iterator[CheckResult]:
    """Check the site, and these courses or all."""
    week = figures(Period.ending(today(), 7))
    by_slug = {c.slug: c for c in (Course.objects.all() if courses is None else courses)}
    yield from _check_spend(week.month, None)
    for course in _capped_courses(list(by_slug.values())):
        yield from _check_spend(figures(Period(today(), today()), course.pk).month, course)
    for capped in capped_cohorts(SiteBudget.current()):
        if capped.cap_idr and capped.cohort.course.slug in by_slug:
            yield _check_cohort(capped)
    for cap in week.month.reached_caps:
        if cap.course is None or cap.course in by_slug:
            yield _cap_reached(cap, by_slug.get(cap.course or ""))
    for slug, course in by_slug.items():
        if slug in week.courses:
            yield from _check_quality(week.courses[slug], course)
    yield _check_latency(week.days[-2:])
    yield from _check_models()
    yield _check_summaries(current_health())


def standing_alerts() -> list[Alert]:
    """The open alerts that still hold, with today's figures. Others only await their all-clear."""
    alerts = list(Alert.objects.filter(closed_at=None).select_related("course"))
    if not alerts:
        return []
    results = run_checks([alert.course for alert in alerts if alert.course])
    standing = {result.key: result for result in results if result.is_bad is not False}
    for alert in alerts:
        if (result := standing.get(alert.key)) and result.is_bad:
            alert.texts = translate(result.words)
    return [alert for alert in alerts if alert.key in standing]


def _cap_reached(cap: ReachedCap, course: Course | None) -> CheckResult:
    key = f"{CAP_REACHED}:{course.pk if course else 'site'}"
    key += {"student": ":student", "cohort": f":cohort:{cap.cohort}"}.get(cap.scope, "")
    return CheckResult(key, True, lambda: str(cap), course)


def _check_cohort(capped: CappedCohort) -> CheckResult:
    cohort, cap, spent = capped.cohort, capped.cap_idr, capped.spent_idr

    def words() -> str:
        text = _("%(spent)s of this month’s cap of %(cap)s is spent.")
        amounts = {"spent": format_rupiah(spent), "cap": format_rupiah(cap)}
        return f"{cohort.course} · {cohort}: {text % amounts}"

    key = f"cap-80:{cohort.course_id}:cohort:{cohort.pk}"
    return CheckResult(key, spent >= EARLY_WARNING * cap, words, cohort.course)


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
