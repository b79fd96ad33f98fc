"""What a turn would have cost without reuse, refusals and compaction. All of it is estimated."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal
from uuid import UUID

from django.db.models import Avg, QuerySet
from django.utils import timezone

from budgets.models import CallOutcome, InferenceMetric, Purpose
from common.precompiled import precompiled

RECENT_CALLS, RECENT = 20, timedelta(days=7)
REPLIED = (CallOutcome.ANSWERED, CallOutcome.TRUNCATED)


def answering_calls() -> QuerySet[InferenceMetric]:
    """The model calls that gave a reply or asked for a tool, newest first."""
    calls = InferenceMetric.objects.filter(purpose=Purpose.ANSWER).exclude(model="")
    return calls.filter(outcome__in=REPLIED).order_by("-timestamp", "-pk")


def last_call_cost(turn_id: UUID) -> Decimal:
    return next(iter(_call_costs(turn_id)), Decimal(0))


def mean_call_cost(course_id: int, is_simulated: bool) -> Decimal:
    recent = answering_calls().filter(
        course=course_id, is_simulated=is_simulated, timestamp__gte=timezone.now() - RECENT
    )
    return recent[:RECENT_CALLS].aggregate(mean=Avg("cost_idr"))["mean"] or Decimal(0)


def by_compaction(tokens_left_out: int, calls: Sequence[InferenceMetric]) -> Decimal:
    """Price the tokens left out, at what each round paid for a token of input."""
    prices = (call.cost_input_idr / call.tokens_input for call in calls if call.tokens_input)
    return tokens_left_out * sum(prices, Decimal(0))


@precompiled
def _call_costs(turn_id: UUID) -> QuerySet[InferenceMetric, Decimal]:
    return answering_calls().filter(turn_id=turn_id).values_list("cost_idr", flat=True)
