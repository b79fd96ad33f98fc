"""The caps that refuse answers now. The card, the alert, `report` and `/metrics` all read this."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from budgets.amounts import format_rupiah
from budgets.caps import allowances, course_cap, paced_cap, site_cap
from budgets.cohorts import capped_cohorts
from budgets.gateway.routes import routes_for
from budgets.models import CapRefusal, CourseBudget, Purpose, Scope, SiteBudget, Tally
from budgets.periods import Period, today
from courses.models import Cohort, Course

# Running calls can fill a cap for a moment. Such a refusal counts this long, unless it is raised.
RECENT = timedelta(minutes=15)


@dataclass(frozen=True)
class ReachedCap:
    # "site", "course", "cohort", or "student" for the daily cap of anyone who asked in the course.
    scope: str
    # The slug and title. None for the site.
    course: str | None
    course_title: str | None
    cap_idr: Decimal
    # If so, only the part released so far is used up.
    is_paced: bool
    # This month, or for students today.
    refused_turns: int
    # The id and name. Only under a cohort's cap.
    cohort: int | None = None
    cohort_name: str | None = None

    def __str__(self) -> str:
        names = {
            "site": _("The site’s monthly cap of %(cap)s is reached."),
            "course": _("%(course)s: the course’s monthly cap of %(cap)s is reached."),
            "cohort": _("%(course)s: the monthly cap of %(cap)s for %(cohort)s is reached."),
            "student": _("%(course)s: a student’s daily cap of %(cap)s is reached."),
        }
        owners = {"course": self.course_title, "cohort": self.cohort_name}
        parts = [
            names[self.scope] % (owners | {"cap": format_rupiah(self.cap_idr)}),
            *[_("It is paced, so more is released tomorrow.")] * self.is_paced,
            _("Turns refused: %(count)s.") % {"count": self.refused_turns},
        ]
        return " ".join(parts)


def reached_caps(course_id: int | None = None) -> list[ReachedCap]:
    """The reached caps that bear on a course, or on any. A cap of 0 is a choice, and not listed."""
    site, usage = SiteBudget.current(), _Usage()
    courses = Course.objects.select_related("budget").order_by("slug")
    if course_id is not None:
        courses = courses.filter(pk=course_id)
    reached = []
    if usage.is_full(Scope.SITE, None, paced_cap(site_cap(site), today(), site.is_paced)):
        reached.append(usage.describe(Scope.SITE, None, site_cap(site), site.is_paced))
    reached += [cap for course in courses for cap in _in_course(site, course, usage)]
    return reached + list(_of_cohorts(site, course_id, usage))


def _of_cohorts(site: SiteBudget, course_id: int | None, usage: "_Usage") -> Iterator[ReachedCap]:
    for capped in capped_cohorts(site):
        cohort, cap, is_paced = capped.cohort, capped.cap_idr, capped.is_paced
        allowed = paced_cap(cap, today(), is_paced)
        if course_id in (None, cohort.course_id) and usage.is_full(Scope.COHORT, cohort, allowed):
            yield usage.describe(Scope.COHORT, cohort.course, cap, is_paced, cohort)


def _in_course(site: SiteBudget, course: Course, usage: "_Usage") -> Iterator[ReachedCap]:
    budget = getattr(course, "budget", None) or CourseBudget()
    allowed, cap = allowances(site, budget, today()), course_cap(site, budget)
    is_set = budget.monthly_cap_idr is not None or site.course_monthly_cap_idr is not None
    is_its_own = is_set or allowed[Scope.COURSE] < allowed[Scope.SITE]
    if is_its_own and usage.is_full(Scope.COURSE, course, allowed[Scope.COURSE]):
        yield usage.describe(Scope.COURSE, course, cap, budget.is_paced)
    if usage.is_full(Scope.STUDENT, course, allowed[Scope.STUDENT]):
        yield usage.describe(Scope.STUDENT, course, allowed[Scope.STUDENT], False)


class _Usage:
    """What was spent under each cap in its present period, and the newest call that it refused."""

    def __init__(self) -> None:
        self._month, self._day = Period.this_month(), Period(today(), today())
        # What another model would have cost says nothing of those in use.
        models = [route.model for route in routes_for(Purpose.ANSWER)]
        cap = ("scope", "course_id", "cohort_id", "student_id")
        refusals = self._refusals().filter(model__in=models).order_by(*cap, "-timestamp")
        self._newest = list(refusals.distinct(*cap))
        students = [refusal.student_id for refusal in self._newest if refusal.student_id]
        tallies = Tally.objects.filter(
            Q(scope__in=[Scope.SITE, Scope.COURSE, Scope.COHORT], period=self._month.first)
            | Q(scope=Scope.STUDENT, period=self._day.first, owner_id__in=students)
        )
        self._spent = {(tally.scope, tally.owner_id): tally.spent_idr for tally in tallies}

    def is_full(self, scope: Scope, holder: Course | Cohort | None, allowed: Decimal) -> bool:
        """Whether a cap is used up, or still has no room for a call that it refused."""
        if not allowed:
            return False
        owner = holder.pk if holder else 0
        if scope is not Scope.STUDENT and self._spent.get((scope, owner), 0) >= allowed:
            return True
        return any(
            self._still_holds(refusal, refusal.student_id or owner, allowed)
            for refusal in self._newest
            if refusal.scope == scope and owner in (0, refusal.cohort_id or refusal.course_id)
        )

    def describe(
        self,
        scope: Scope,
        course: Course | None,
        cap: Decimal,
        is_paced: bool,
        cohort: Cohort | None = None,
    ) -> ReachedCap:
        refusals = self._refusals().filter(Q(course_id=course.pk) if course else Q(), scope=scope)
        slug, title = (course.slug, course.title) if course else (None, None)
        cohort_id, name = (cohort.pk, cohort.name) if cohort else (None, None)
        turns = refusals.filter(cohort_id=cohort_id).values("turn_id").distinct().count()
        return ReachedCap(scope.name.lower(), slug, title, cap, is_paced, turns, cohort_id, name)

    def _still_holds(self, refusal: CapRefusal, owner: int, allowed: Decimal) -> bool:
        if timezone.now() - refusal.timestamp < RECENT and int(allowed) <= refusal.allowed_idr:
            return True
        return refusal.needed_idr > allowed - self._spent.get((refusal.scope, owner), 0)

    def _refusals(self) -> QuerySet[CapRefusal]:
        in_period = ~Q(scope=Scope.STUDENT) | self._day.holds("timestamp")
        return CapRefusal.objects.filter(self._month.holds("timestamp"), in_period)
