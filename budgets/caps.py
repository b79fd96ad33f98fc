"""How much the site, a course and a student may have spent by a given day."""

from calendar import monthrange
from datetime import date, datetime
from decimal import Decimal

from django.conf import settings
from django.utils import timezone

from budgets.models import CourseBudget, Scope, SiteBudget


def day_of(moment: datetime) -> date:
    """In the site's zone, whichever zone the student who asks has active."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def site_cap(site: SiteBudget) -> Decimal:
    """Whoever runs the server has the last word on whether anything is paid for."""
    stated = Decimal(settings.PANDU_MONTHLY_CAP_IDR)
    return stated if site.monthly_cap_idr is None or not stated else Decimal(site.monthly_cap_idr)


def course_cap(site: SiteBudget, course: CourseBudget) -> Decimal:
    caps = (course.monthly_cap_idr, site.course_monthly_cap_idr, site_cap(site))
    return next(Decimal(cap) for cap in caps if cap is not None)


def allowances(site: SiteBudget, course: CourseBudget, day: date) -> dict[Scope, Decimal]:
    own = course.student_daily_cap_idr
    return {
        Scope.SITE: released(site_cap(site), day, site.is_paced),
        Scope.COURSE: released(course_cap(site, course), day, course.is_paced),
        Scope.STUDENT: Decimal(site.student_daily_cap_idr if own is None else own),
    }


def released(monthly_cap: Decimal, day: date, is_paced: bool) -> Decimal:
    """Held against the whole month's spend, so what earlier days left carries over."""
    return monthly_cap * day.day / monthrange(day.year, day.month)[1] if is_paced else monthly_cap
