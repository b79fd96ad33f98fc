"""Write and read `inference_metrics`."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Sum
from django.utils import timezone

from budgets.models import InferenceMetric, LedgerEntry

_FROM_THE_LEDGER = (
    "purpose",
    "model",
    "outcome",
    "tokens_input",
    "tokens_cached",
    "tokens_output",
    "is_estimate",
    "cost_idr",
)


@dataclass(frozen=True)
class Occasion:
    """The turn that a figure belongs to."""

    course_id: int
    session_id: UUID
    turn_id: UUID
    # Whose daily cap pays. None for the preview student, who has no cap.
    student_id: int | None = None
    context_tokens_before: int = 0
    context_tokens_after: int = 0


@dataclass(frozen=True)
class Spent:
    tokens_input: int = 0
    tokens_output: int = 0
    cost_idr: Decimal = Decimal(0)


def record_free_answer(occasion: Occasion, source: str, latency_ms: int) -> None:
    InferenceMetric.objects.create(**_anonymous(occasion), source=source, latency_ms=latency_ms)


def record_call(occasion: Occasion, entry: LedgerEntry) -> None:
    """Dated like its ledger entry, so that both count it in the same month."""
    elapsed = min(timezone.now(), entry.expires_at) - entry.created_at
    InferenceMetric.objects.update_or_create(
        entry=entry,
        defaults={
            **_anonymous(occasion),
            **{name: getattr(entry, name) for name in _FROM_THE_LEDGER},
            "timestamp": entry.created_at,
            "source": "model",
            "latency_ms": max(round(elapsed.total_seconds() * 1000), 0),
        },
    )


def spent_on(turn_ids: Iterable[UUID]) -> dict[UUID, Spent]:
    rows = (
        InferenceMetric.objects.filter(turn_id__in=list(turn_ids))
        .values_list("turn_id")
        .annotate(Sum("tokens_input"), Sum("tokens_output"), Sum("cost_idr"))
    )
    return {turn_id: Spent(*totals) for turn_id, *totals in rows}


def _anonymous(occasion: Occasion) -> dict[str, Any]:
    return {name: value for name, value in asdict(occasion).items() if name != "student_id"}
