"""Module completion rates, and whether they have fallen."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from budgets.figures.sums import ratio
from courses.models import Enrolment, ModuleProgress, Role

WINDOW = timedelta(days=14)
LEAST_FALL = 0.03
# Chance alone gives a fall of so many standard errors once in forty times.
NOISE = 1.96


@dataclass(frozen=True)
class Completion:
    """How many modules were begun and finished. A student counts once for each module."""

    began: int
    finished: int

    @property
    def share(self) -> float | None:
        return ratio(self.finished, self.began)


def module_completion(
    course_id: int | None, began_from: datetime, began_until: datetime, is_simulated: bool = False
) -> Completion:
    """Count the modules begun in that time, over 14 days ago, and those finished within 14 days."""
    begun = modules_begun(course_id, began_from, began_until, is_simulated)
    in_time = Q(finished_at__lte=F("began_at") + WINDOW)
    return Completion(**begun.aggregate(began=Count("pk"), finished=Count("pk", filter=in_time)))


def modules_begun(
    course_id: int | None, began_from: datetime, began_until: datetime, is_simulated: bool = False
) -> QuerySet[ModuleProgress]:
    staff = Enrolment.objects.exclude(role=Role.STUDENT).filter(
        user=OuterRef("user"), course=OuterRef("module__course")
    )
    return ModuleProgress.objects.filter(
        Q() if course_id is None else Q(module__course=course_id),
        ~Exists(staff),
        Q(user__is_preview=False) | Q(user__is_simulated=True),
        user__is_simulated=is_simulated,
        user__is_superuser=False,
        began_at__gte=began_from,
        began_at__lt=began_until,
        began_at__lte=timezone.now() - WINDOW,
    )


def has_fallen(before: Completion, after: Completion) -> bool:
    """Whether completion fell by more than three points, and by more than sampling explains."""
    if before.share is None or after.share is None:
        return False
    pooled = (before.finished + after.finished) / (before.began + after.began)
    error = math.sqrt(pooled * (1 - pooled) * (1 / before.began + 1 / after.began))
    return round(before.share - after.share, 6) > max(LEAST_FALL, NOISE * error)
