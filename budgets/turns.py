"""Write `turn_metrics`. The layers above name a turn by its id, and pass no text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from budgets import savings
from budgets.caps import day_of
from budgets.gateway.routes import has_model
from budgets.metrics import CallContext, mark_day_stale
from budgets.models import Cause, InferenceMetric, Purpose, ToolAttempt, ToolOutcome, TurnMetric
from budgets.replay.guard import UNKNOWN_TOOL
from budgets.replay.limits import TOOLS
from common.precompiled import precompiled

_SEARCH = "search_modules"


@dataclass(frozen=True)
class FinishedTurn:
    context: CallContext
    asked_at: datetime
    attempt: int
    # Of this attempt.
    started_at: datetime
    kind: str
    agent: str
    source: str
    cause: Cause | None
    latency_ms: int | None
    first_text_ms: int | None
    # Each call's tool and outcome, in order.
    tools: Sequence[tuple[str, str]] = ()
    question_hash: str = ""
    # The turn that wrote the answer, if it was reused.
    reused_from: UUID | None = None
    is_sure: bool = True
    has_citations: bool = False


def record_turn(turn: FinishedTurn) -> None:
    """Store a turn's metrics. A later attempt replaces an earlier one, never the reverse."""
    context = turn.context
    # The turn's own row, if it has one, and that of the turn before it.
    newest = _newest_two(context.session_id, turn.asked_at)
    if any(pk == context.turn_id and attempt > turn.attempt for pk, attempt, _at in newest):
        return
    last = next((at for pk, _attempt, at in newest if pk != context.turn_id), None)
    fields = {
        "timestamp": turn.asked_at,
        "course_id": context.course_id,
        "session_id": context.session_id,
        "is_simulated": context.is_simulated,
        "days_idle": (day_of(turn.asked_at) - day_of(last)).days if last else None,
        "attempt": turn.attempt,
        "kind": turn.kind,
        "agent": turn.agent,
        "source": turn.source,
        "is_sure": turn.is_sure,
        "is_cited": turn.source == "model" and turn.has_citations,
        "cause": turn.cause or "",
        "rating": "",
        "latency_ms": turn.latency_ms,
        "first_text_ms": turn.first_text_ms,
        "question_hash": turn.question_hash,
        "awaits_comparison": bool(turn.question_hash),
        "similarity": None,
        "fresh_similarity": None,
        **_tool_fields(turn.tools),
        **_call_fields(turn),
    }
    with transaction.atomic(savepoint=False):
        if turn.attempt > 1:
            _keep_rating(turn)
        TurnMetric.objects.bulk_create(
            [TurnMetric(turn_id=context.turn_id, **fields)],
            update_conflicts=True,
            unique_fields=["turn_id"],
            update_fields=list(fields),
        )
        mark_day_stale(turn.asked_at)


def record_rating(turn_id: UUID, rating: str) -> None:
    _update_turn(turn_id, {}, rating=rating)


def record_similarity(turn: TurnMetric, to_all: float | None, to_fresh: float | None) -> None:
    """Store a turn's similarity to earlier answers, unless it has been answered again since."""
    found = {"similarity": to_all, "fresh_similarity": to_fresh}
    _update_turn(turn.pk, {"attempt": turn.attempt}, awaits_comparison=False, **found)


@transaction.atomic
def record_citation_quality(turn_id: UUID, quality: float | None) -> None:
    """Store the citation quality on the call that wrote the turn's answer."""
    if call := savings.answering_calls().filter(turn_id=turn_id).first():
        InferenceMetric.objects.filter(pk=call.pk).update(citation_quality=quality)
        mark_day_stale(call.timestamp)


@transaction.atomic
def _update_turn(turn_id: UUID, conditions: dict[str, Any], **fields: Any) -> None:
    row = TurnMetric.objects.filter(pk=turn_id, **conditions)
    if row.update(**fields):
        mark_day_stale(row.values_list("timestamp", flat=True).get())


def _keep_rating(turn: FinishedTurn) -> None:
    """Keep the rating of the reply that this attempt replaces."""
    replaced = TurnMetric.objects.filter(pk=turn.context.turn_id, attempt__lt=turn.attempt)
    replaced.filter(rating="up").update(was_rated_up=True)
    replaced.filter(rating="down").update(was_rated_down=True)


def _tool_fields(calls: Sequence[tuple[str, str]]) -> dict[str, str]:
    named = [(tool if tool in TOOLS else UNKNOWN_TOOL, outcome) for tool, outcome in calls]
    # A tie goes to the last: the first search is made before the model has asked for anything.
    counts = Counter(tool for tool, _outcome in reversed(named))
    troubled = (
        tool for tool, outcome in named if outcome not in (ToolOutcome.RAN, ToolOutcome.CACHED)
    )
    return {
        "main_tool": max(counts, key=counts.__getitem__, default=""),
        "troubled_tool": next(troubled, ""),
    }


def _call_fields(turn: FinishedTurn) -> dict[str, Any]:
    if turn.reused_from and turn.attempt == 1 and turn.cause is None:
        return {"saved_by_reuse_idr": _avoided_cost(turn)}  # no model was called
    turn_id = turn.context.turn_id
    every = _answer_metrics(turn_id)
    own = [call for call in every if call.timestamp >= turn.started_at]
    calls = [call for call in own if call.model and call.outcome in savings.REPLIED]
    sizes = ((call.context_tokens_before, call.context_tokens_after) for call in own)
    before, after = next((size for size in sizes if size[1]), (0, 0))
    is_refused = turn.cause is Cause.REFUSED and calls
    return {
        "model_replied": bool(calls),
        "searched_again": bool(calls and _later_searches(turn_id, turn.started_at)),
        "context_tokens_before": before,
        "context_tokens_after": after,
        "cost_idr": sum((call.cost_idr for call in every), Decimal(0)),
        "saved_by_reuse_idr": _avoided_cost(turn),
        "saved_by_refusal_idr": calls[-1].cost_idr if is_refused else Decimal(0),
        "saved_by_compaction_idr": savings.by_compaction(before - after, calls),
    }


def _avoided_cost(turn: FinishedTurn) -> Decimal:
    if turn.reused_from:
        return savings.last_call_cost(turn.reused_from)
    if turn.source == "verified" and has_model() and turn.context.may_use_model:
        return savings.mean_call_cost(turn.context.course_id, turn.context.is_simulated)
    return Decimal(0)


@precompiled
def _newest_two(
    session_id: UUID, until: datetime
) -> QuerySet[TurnMetric, tuple[UUID, int, datetime]]:
    so_far = TurnMetric.objects.filter(session_id=session_id, timestamp__lte=until)
    return so_far.order_by("-timestamp", "-attempt").values_list("pk", "attempt", "timestamp")[:2]


@precompiled
def _answer_metrics(turn_id: UUID) -> QuerySet[InferenceMetric]:
    return InferenceMetric.objects.filter(turn_id=turn_id, purpose=Purpose.ANSWER).order_by("pk")


@precompiled
def _later_searches(turn_id: UUID, since: datetime) -> QuerySet[ToolAttempt, int]:
    attempts = ToolAttempt.objects.filter(turn_id=turn_id, timestamp__gte=since)
    return attempts.filter(tool=_SEARCH, round__gt=0).values_list("pk", flat=True)
