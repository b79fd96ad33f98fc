"""Find and delete simulated students' rows in this package's tables."""

from django.db import transaction

from budgets.figures.rollups import lock_roll_ups
from budgets.models import (
    DailySums,
    HandoffMetric,
    InferenceMetric,
    ReusedAnswer,
    TemplateUse,
    ToolAttempt,
    TurnMetric,
)


def has_simulated() -> bool:
    return TurnMetric.objects.filter(is_simulated=True).exists()


@transaction.atomic
def remove_simulated() -> None:
    """Delete simulated metrics. Accounts and conversations are left to their own packages."""
    lock_roll_ups()
    turns = TurnMetric.objects.filter(is_simulated=True).values("pk")
    for rows in (HandoffMetric.objects, ReusedAnswer.objects, TemplateUse.objects):
        rows.filter(turn_id__in=turns).delete()
    for model in (InferenceMetric, ToolAttempt, TurnMetric, DailySums):
        model.objects.filter(is_simulated=True).delete()
