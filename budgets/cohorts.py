"""Which cohort pays for a call, and how much of its cap each has spent."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import F, Q, QuerySet

from budgets.caps import cohort_cap
from budgets.models import CohortBudget, Scope, SiteBudget, Tally
from budgets.periods import Period
from common.precompiled import precompiled
from courses.models import Cohort, Enrolment, Role


@dataclass(frozen=True)
class CappedCohort:
    cohort: Cohort
    cap_idr: Decimal
    is_paced: bool
    # This month.
    spent_idr: Decimal


def paying_cohort(user_id: int | None, course_id: int, launched_id: int | None) -> Cohort | None:
    """The cohort in which someone studies a course, or else mentors it. None for its editors.

    A suspended enrolment counts last, since a summary may be written after its student has left.
    """
    if launched_id:
        return Cohort.objects.filter(pk=launched_id).first()
    if user_id is None:
        return None
    return next((each.cohort for each in _paying_enrolment(user_id, course_id)), None)


def capped_cohorts(site: SiteBudget) -> Iterator[CappedCohort]:
    tallies = Tally.objects.filter(scope=Scope.COHORT, period=Period.this_month().first)
    spent = dict(tallies.values_list("owner_id", "spent_idr"))
    for cohort in Cohort.objects.select_related("course", "budget").order_by("course__slug", "pk"):
        budget = getattr(cohort, "budget", None) or CohortBudget()
        if (cap := cohort_cap(site, budget)) is not None:
            yield CappedCohort(cohort, cap, budget.is_paced, spent.get(cohort.pk, Decimal(0)))


@precompiled
def _paying_enrolment(user_id: int, course_id: int) -> QuerySet[Enrolment]:
    enrolments = Enrolment.objects.filter(user=user_id, course=course_id).exclude(cohort=None)
    ranked = enrolments.alias(
        is_student=Q(role=Role.STUDENT), is_viewed=Q(user__viewing_as=F("cohort"))
    ).order_by("is_suspended", "-is_student", F("is_viewed").desc(nulls_last=True), "-pk")
    return ranked.select_related("cohort")[:1]
