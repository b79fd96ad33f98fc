"""Write and read `inference_metrics`."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.utils import timezone

from budgets.caps import day_of
from budgets.models import InferenceMetric, LedgerEntry, Purpose, StaleDay, TurnMetric
from budgets.periods import today
from budgets.prices import Usage, to_rupiah
from common.precompiled import precompiled
from courses.models import User

_LEDGER_FIELDS = (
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
class CallContext:
    """The turn that a model call or a metric belongs to."""

    course_id: int
    session_id: UUID
    turn_id: UUID
    # Whose daily cap pays. None for the preview student, who has no cap.
    student_id: int | None = None
    context_tokens_before: int = 0
    context_tokens_after: int = 0
    is_simulated: bool = False
    # False if the student chose so. The gateway then sends nothing.
    may_use_model: bool = True
    # The cohort that an LMS opened, which pays though its person may be in others too.
    launched_cohort_id: int | None = None

    @classmethod
    def of(cls, student: User, course_id: int, session_id: UUID, turn_id: UUID) -> Self:
        payer = None if student.is_preview else student.pk
        return cls(
            course_id,
            session_id,
            turn_id,
            payer,
            is_simulated=student.is_simulated,
            may_use_model=student.uses_model,
            launched_cohort_id=student.launched_cohort_id,
        )


@dataclass(frozen=True)
class Spent:
    tokens_input: int = 0
    tokens_output: int = 0
    cost_idr: Decimal = Decimal(0)


def record_free_answer(context: CallContext, source: str, latency_ms: int) -> None:
    InferenceMetric.objects.create(**_anonymise(context), source=source, latency_ms=latency_ms)


def record_call(context: CallContext, entry: LedgerEntry) -> None:
    """Record a call's metric, dated like its ledger entry so that both count it in one month."""
    elapsed = min(timezone.now(), entry.expires_at) - entry.created_at
    fields = {
        **_anonymise(context),
        **{name: getattr(entry, name) for name in _LEDGER_FIELDS},
        "timestamp": entry.created_at,
        "source": "model",
        "cost_input_idr": _input_cost(entry),
        "latency_ms": max(round(elapsed.total_seconds() * 1000), 0),
    }
    if context.is_simulated:
        InferenceMetric.objects.create(**fields)
    else:
        InferenceMetric.objects.bulk_create(
            [InferenceMetric(entry=entry, **fields)],
            update_conflicts=True,
            unique_fields=["entry"],
            update_fields=list(fields),
        )
    mark_day_stale(entry.created_at)
    if entry.purpose == Purpose.ANSWER:
        _correct_finished_turn(entry.turn_id)


def mark_day_stale(moment: datetime) -> None:
    """Mark a past day as stale. Call it after changing one of its rows, or in that transaction."""
    if (day := day_of(moment)) < today():
        StaleDay.objects.create(day=day)


def answer_cost(turn_id: UUID) -> Decimal:
    calls = InferenceMetric.objects.filter(turn_id=turn_id, purpose=Purpose.ANSWER)
    return calls.aggregate(cost=Sum("cost_idr", default=0))["cost"]


def spent_on(turn_ids: Iterable[UUID]) -> dict[UUID, Spent]:
    rows = (
        InferenceMetric.objects.filter(turn_id__in=list(turn_ids))
        .values_list("turn_id")
        .annotate(Sum("tokens_input"), Sum("tokens_output"), Sum("cost_idr"))
    )
    return {turn_id: Spent(*totals) for turn_id, *totals in rows}


def _input_cost(entry: LedgerEntry) -> Decimal:
    usage = Usage(entry.tokens_input, entry.tokens_cached, 0, entry.tokens_cache_write)
    dollars = entry.price.dollars(usage)
    return to_rupiah(dollars, entry.usd_idr, entry.tax_percent)


def _correct_finished_turn(turn_id: UUID) -> None:
    """Update a finished turn's cost, since the sweep settles a lost call minutes later."""
    for asked_at in _asked_at(turn_id):
        TurnMetric.objects.filter(pk=turn_id).update(cost_idr=answer_cost(turn_id))
        mark_day_stale(asked_at)


def _anonymise(context: CallContext) -> dict[str, Any]:
    personal = ("student_id", "may_use_model", "launched_cohort_id")
    return {name: value for name, value in asdict(context).items() if name not in personal}


@precompiled
def _asked_at(turn_id: UUID) -> QuerySet[TurnMetric, datetime]:
    return TurnMetric.objects.filter(pk=turn_id).values_list("timestamp", flat=True)
