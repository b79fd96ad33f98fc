"""How much the site, a course, a cohort and a student may have spent by a given day."""

from calendar import monthrange
from datetime import date, datetime
from decimal import Decimal

from django.conf import settings
from django.utils import timezone

from budgets.models import CohortBudget, CourseBudget, Scope, SiteBudget

PREPARING_PERCENT = 10
# Of each cap, what preparing leaves to answers however few there have been.
KEPT_FOR_ANSWERS = Decimal("0.1")


def day_of(moment: datetime) -> date:
    """The date of a moment in the site's zone, whichever zone is active."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def site_cap(site: SiteBudget) -> Decimal:
    """The site's monthly cap. PANDU_MONTHLY_CAP_IDR=0 overrides the admin's value."""
    env = Decimal(settings.PANDU_MONTHLY_CAP_IDR)
    return env if site.monthly_cap_idr is None or not env else Decimal(site.monthly_cap_idr)


def course_cap(site: SiteBudget, course: CourseBudget) -> Decimal:
    caps = (course.monthly_cap_idr, site.course_monthly_cap_idr, site_cap(site))
    return next(Decimal(cap) for cap in caps if cap is not None)


def cohort_cap(site: SiteBudget, cohort: CohortBudget) -> Decimal | None:
    """A cohort's monthly cap. None if only its course's holds it."""
    caps = (cohort.monthly_cap_idr, site.cohort_monthly_cap_idr)
    return next((Decimal(cap) for cap in caps if cap is not None), None)


def allowances(site: SiteBudget, course: CourseBudget, day: date) -> dict[Scope, Decimal]:
    daily_cap = course.student_daily_cap_idr
    return {
        Scope.SITE: paced_cap(site_cap(site), day, site.is_paced),
        Scope.COURSE: paced_cap(course_cap(site, course), day, course.is_paced),
        Scope.STUDENT: Decimal(site.student_daily_cap_idr if daily_cap is None else daily_cap),
    }


def paced_cap(monthly_cap: Decimal, day: date, is_paced: bool) -> Decimal:
    """The part of a monthly cap that may be spent by this day. What is left carries over."""
    return monthly_cap * day.day / monthrange(day.year, day.month)[1] if is_paced else monthly_cap


def preparing_share(site: SiteBudget) -> Decimal:
    percent = site.preparing_percent
    return Decimal(PREPARING_PERCENT if percent is None else percent) / 100


def room_to_prepare(
    allowed: Decimal, used: Decimal, prepared: Decimal, share: Decimal, day: date, is_paced: bool
) -> Decimal:
    """What preparing may yet take under one cap, of whose `used` it has taken `prepared`.

    It leaves what answers need, at this month's pace, until more money is released.
    """
    days = 1 if is_paced else monthrange(day.year, day.month)[1] - day.day + 1
    kept = max((used - prepared) / day.day * days, allowed * KEPT_FOR_ANSWERS)
    return min(allowed * share - prepared, allowed - used - kept)
