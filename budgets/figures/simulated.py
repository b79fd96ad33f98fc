"""What simulated students left in this package's tables."""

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
    """Their accounts and conversations belong to the packages that made them."""
    lock_roll_ups()
    turns = TurnMetric.objects.filter(is_simulated=True).values("pk")
    for of_a_turn in (HandoffMetric.objects, ReusedAnswer.objects, TemplateUse.objects):
        of_a_turn.filter(turn_id__in=turns).delete()
    for marked in (
        InferenceMetric.objects,
        ToolAttempt.objects,
        TurnMetric.objects,
        DailySums.objects,
    ):
        marked.filter(is_simulated=True).delete()
