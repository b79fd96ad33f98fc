"""What is watched, and when each is bad enough to tell."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from budgets.alerts.incidents import CheckResult
from budgets.amounts import format_rupiah
from budgets.figures import Period, Target, figures
from budgets.figures.costs import Month
from budgets.figures.health import Health, health
from budgets.figures.overview import Totals
from budgets.figures.targets import CITATION_FLOOR
from budgets.gateway.health import state_of
from budgets.gateway.routes import routes_for
from budgets.models import CourseBudget, LedgerEntry, Purpose, SiteBudget
from budgets.periods import today
from courses.models import Course

EARLY_WARNING = Decimal("0.8")
RATIO_TOLERANCE = 0.9


def run_checks() -> Iterator[CheckResult]:
    week = figures(Period.ending(today(), 7))
    courses = Course.objects.in_bulk(field_name="slug")
    yield from _money(week.month, None)
    for course in _with_a_cap(list(courses.values())):
        yield from _money(figures(Period(today(), today()), course.pk).month, course)
    for slug, course in courses.items():
        if slug in week.courses:
            yield from _quality(week.courses[slug], course)
    yield _latency(week.days[-2:])
    yield from _models()
    yield _summaries(health())


def _with_a_cap(courses: list[Course]) -> list[Course]:
    if SiteBudget.current().course_monthly_cap_idr is not None:
        return courses
    capped = set(
        CourseBudget.objects.exclude(monthly_cap_idr=None).values_list("course", flat=True)
    )
    return [each for each in courses if each.pk in capped]


def _money(month: Month, course: Course | None) -> Iterator[CheckResult]:
    cap, spent, forecast = month.cap_idr, month.spent_idr, month.forecast_idr
    if not cap:
        return  # somebody chose to pay nothing
    # A call is refused as soon as its worst case doesn't fit, so spend stops just short of the cap.
    newest = LedgerEntry.objects.order_by("-pk").values_list("reserved_idr", flat=True).first()
    is_reached = spent > 0 and spent + (newest or 0) >= cap

    def reading(kind: str, is_bad: bool | None, text: Callable[[], str]) -> CheckResult:
        def words() -> str:
            amounts = {"cap": cap, "spent": spent, "forecast": forecast or Decimal(0)}
            values = {name: format_rupiah(amount) for name, amount in amounts.items()}
            return f"{course.title if course else _('The whole site')}: {text() % values}"

        return CheckResult(f"{kind}:{course.pk if course else 'site'}", is_bad, words, course)

    yield reading(
        "cap-80",
        spent >= EARLY_WARNING * cap,
        lambda: _("%(spent)s of this month’s cap of %(cap)s is spent."),
    )
    yield reading(
        "cap-100",
        is_reached,
        lambda: _("The cap of %(cap)s is reached. Students get answers without a model."),
    )
    yield reading(
        "forecast",
        forecast is not None and forecast > cap,
        lambda: _("At this pace the month costs %(forecast)s, over the cap of %(cap)s."),
    )


def _quality(week: Totals, course: Course) -> Iterator[CheckResult]:
    ratio, quality = week.targets.compaction_ratio, week.targets.citation_quality
    yield CheckResult(
        f"compaction:{course.pk}",
        _is_under(ratio, RATIO_TOLERANCE * (ratio.goal or 0)),
        lambda: (
            _("%(course)s: this week’s compaction is %(value)s, against a target of %(goal)s.")
            % {"course": course.title, "value": _shown(ratio.value), "goal": _shown(ratio.goal)}
        ),
        course,
    )
    yield CheckResult(
        f"citations:{course.pk}",
        _is_under(quality, CITATION_FLOOR),
        lambda: (
            _("%(course)s: this week’s citation quality is %(value)s, under 0.80.")
            % {"course": course.title, "value": _shown(quality.value)}
        ),
        course,
    )


def _latency(days: list[Totals]) -> CheckResult:
    """Today's, or yesterday's until today has enough turns."""
    targets = [each.targets.latency_p95_ms for each in reversed(days)]
    p95 = next((each for each in targets if each.is_known), targets[0])
    value, goal = (p95.value or 0) / 1000, (p95.goal or 0) / 1000
    return CheckResult(
        "latency",
        p95.is_missed if p95.is_known else None,
        lambda: (
            _("The slowest 5%% of replies take over %(value)s s, against a target of %(goal)s s.")
            % {"value": _shown(value), "goal": _shown(goal)}
        ),
    )


def _models() -> Iterator[CheckResult]:
    routes = {each.id: each for p in (Purpose.ANSWER, Purpose.SUMMARY) for each in routes_for(p)}
    for key, route in routes.items():

        def words(route_id: str = key) -> str:
            state = state_of(routes[route_id])
            return _("%(model)s at %(provider)s is not called. %(trouble)s") % vars(state)

        yield CheckResult(f"provider:{key}", not state_of(route).is_called, words)


def _summaries(now: Health) -> CheckResult:
    return CheckResult(
        "summaries",
        now.are_summaries_behind,
        lambda: (
            _("A summary has waited %(minutes)d minutes. Check the worker and the cheap model.")
            % {"minutes": now.summary_minutes}
        ),
    )


def _is_under(target: Target, floor: float) -> bool | None:
    return target.value < floor if target.is_known and target.value is not None else None


def _shown(number: float | None) -> str:
    return number_format(round(number or 0, 2), use_l10n=True)
