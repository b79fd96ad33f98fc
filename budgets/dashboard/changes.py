"""The changes of settings that the charts mark."""

from django.db.models import Q

from budgets.models import SettingChange
from budgets.periods import Period

MOST_CHANGES = 50


def changes_in(period: Period, course_id: int | None) -> list[SettingChange]:
    """The newest of them, oldest first. The site's settings bear on every course."""
    scope = Q() if course_id is None else Q(course=course_id) | Q(course=None)
    changes = SettingChange.objects.filter(scope, period.holds("created_at"))
    return list(changes.select_related("course").order_by("-created_at")[:MOST_CHANGES])[::-1]
