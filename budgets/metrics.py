"""Write and read `inference_metrics`."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from decimal import Decimal
from uuid import UUID

from django.db.models import Sum

from budgets.models import InferenceMetric


@dataclass(frozen=True)
class Occasion:
    """The turn that a figure belongs to."""

    course_id: int
    session_id: UUID
    turn_id: UUID
    context_tokens_before: int = 0
    context_tokens_after: int = 0


@dataclass(frozen=True)
class Spent:
    tokens_input: int = 0
    tokens_output: int = 0
    cost_idr: Decimal = Decimal(0)


def record_free_answer(occasion: Occasion, source: str, latency_ms: int) -> None:
    InferenceMetric.objects.create(**asdict(occasion), source=source, latency_ms=latency_ms)


def spent_on(turn_ids: Iterable[UUID]) -> dict[UUID, Spent]:
    rows = (
        InferenceMetric.objects.filter(turn_id__in=list(turn_ids))
        .values_list("turn_id")
        .annotate(Sum("tokens_input"), Sum("tokens_output"), Sum("cost_idr"))
    )
    return {turn_id: Spent(*totals) for turn_id, *totals in rows}
