"""The changes of settings that the charts mark."""

from dataclasses import dataclass
from datetime import datetime

from django.apps import apps
from django.db.models import Q

from budgets.periods import Period

MOST_CHANGES = 50


@dataclass(frozen=True)
class Change:
    moment: datetime
    text: str


def changes_in(period: Period, course_id: int | None) -> list[Change]:
    """The newest of them, oldest first. The site's settings bear on every course."""
    try:
        log = apps.get_model("budgets", "SettingChange").objects
    except LookupError:
        return []
    scope = Q() if course_id is None else Q(course=course_id) | Q(course=None)
    rows = log.filter(scope, period.holds("created_at")).order_by("-created_at")[:MOST_CHANGES]
    return [Change(row.created_at, str(row)) for row in reversed(rows)]
