"""Add up raw rows by day and course. A roll-up and a live reading both come from here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Case, Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum, Value, When
from django.db.models.functions import TruncDate
from django.utils import timezone

from budgets.figures.sums import key_of, to_units
from budgets.models import (
    CallOutcome,
    DailySums,
    HandoffMetric,
    InferenceMetric,
    LedgerEntry,
    ToolAttempt,
    TurnMetric,
)
from budgets.models.attempts import COUNTED_AS
from budgets.models.turns import ANSWERED_BY, RATED_DOWN, RATED_UP, THEN_DECLINED
from budgets.periods import Period

FAILURES = (CallOutcome.FAILED, CallOutcome.TIMED_OUT, CallOutcome.LOST)
HANDOFF_PARTS = ("summary", "profile", "tools", "pending")
HANDOFF_STEP_TOKENS = 100

_ROWS = Count("*")
CALLS = {
    "model_calls": _ROWS,
    "failed_calls": Count("pk", filter=Q(outcome__in=FAILURES)),
    "estimated_calls": Count("pk", filter=Q(is_estimate=True)),
    **{name: Sum(name) for name in ("tokens_input", "tokens_cached", "tokens_output", "cost_idr")},
}
_TURNS = {
    "turns": _ROWS,
    "rated_up": Count("pk", filter=RATED_UP),
    "rated_down": Count("pk", filter=RATED_DOWN),
    "model_turns": Count("pk", filter=Q(model_replied=True)),
    "second_searches": Count("pk", filter=Q(searched_again=True)),
    "then_declined": Count("pk", filter=THEN_DECLINED),
    "cited_answers": Count("pk", filter=Q(is_cited=True)),
    "cited_cost_idr": Sum("cost_idr", filter=Q(is_cited=True)),
    "compacted": Count("pk", filter=Q(context_tokens_after__gt=0)),
    "compared": Count("similarity"),
    "fresh_compared": Count("fresh_similarity"),
    **{
        name: Sum(name)
        for name in (
            "context_tokens_before",
            "context_tokens_after",
            "similarity",
            "fresh_similarity",
            "saved_by_reuse_idr",
            "saved_by_refusal_idr",
            "saved_by_compaction_idr",
        )
    },
}
_HANDOFFS = {
    "handoffs": _ROWS,
    "handoff_dropped": Sum("items_dropped"),
    **{f"handoff_{part}": Sum(f"tokens_{part}") for part in HANDOFF_PARTS},
}


def measure(periods: Sequence[Period], course_id: int | None = None) -> list[DailySums]:
    """Add up the raw rows of `periods`, which are in order, into unsaved `DailySums`."""
    if not periods:
        return []
    sheet = _Sheet(periods, course_id)
    for add in (_add_calls, _add_turns, _add_tools, _add_handoffs):
        add(sheet)
    return list(sheet.days.values())


def handoff_size() -> Any:
    return sum((F(f"tokens_{part}") for part in HANDOFF_PARTS), Value(0))


class _Sheet:
    def __init__(self, periods: Sequence[Period], course_id: int | None) -> None:
        self._periods, self._course_id = periods, course_id
        self.days: dict[tuple[date, int, bool], DailySums] = {}

    def rows(self, model: Any, time: str = "timestamp") -> QuerySet[Any]:
        rows = model.objects.filter(reduce(or_, (span.holds(time) for span in self._periods)))
        if self._course_id is not None:
            rows = rows.filter(course_id=self._course_id)
        first, last = self._periods[0].first, self._periods[-1].last
        # Usually it is one day, and then no row's time has to be converted.
        zone = timezone.get_default_timezone()
        return rows.annotate(day=Value(first) if first == last else TruncDate(time, tzinfo=zone))

    def add(self, rows: QuerySet[Any], keys: Sequence[Any], **measures: Any) -> None:
        for place, key, numbers in _groups(rows, keys, measures):
            for name, number in numbers.items():
                self.put(place, name, key, number)

    def put(self, place: Any, name: str, key: Iterable[object], number: Any) -> None:
        if not number:
            return
        # A deleted course's tool attempts have no course.
        day, course_id, is_simulated = place = (place[0], place[1] or 0, place[2])
        if place not in self.days:
            row = DailySums(day=day, course_id=course_id, is_simulated=is_simulated, sums={})
            self.days[place] = row
        exact = to_units(number) if isinstance(number, Decimal) else number
        numbers, joined = self.days[place].sums.setdefault(name, {}), key_of(key)
        numbers[joined] = numbers.get(joined, 0) + exact


def _add_calls(sheet: _Sheet) -> None:
    """Add up model calls. Real money comes from the ledger alone."""
    settled = sheet.rows(LedgerEntry, "created_at").exclude(outcome="")
    real = settled.annotate(is_simulated=Value(False))
    sheet.add(real, ["purpose", "model", "provider"], **CALLS, cost_usd=Sum("cost_usd"))
    calls = sheet.rows(InferenceMetric)
    simulated = calls.filter(is_simulated=True).exclude(model="").annotate(provider=Value(""))
    sheet.add(simulated, ["purpose", "model", "provider"], **CALLS)
    judged = calls.filter(citation_quality__isnull=False)
    sheet.add(judged, [], judged=_ROWS, citation_quality=Sum("citation_quality"))


def _add_turns(sheet: _Sheet) -> None:
    turns = sheet.rows(TurnMetric)
    # One pass for all of these, since today's turns are read for every page.
    keys = [ANSWERED_BY, "cause", "main_tool", "troubled_tool", "days_idle"]
    for place, key, numbers in _groups(turns, keys, _TURNS | {"cost": Sum("cost_idr")}):
        source, cause, main_tool, troubled_tool, days_idle = key
        count = numbers["turns"]
        for name in _TURNS:
            sheet.put(place, name, [source], numbers[name])
        sheet.put(place, "tool_turns", [main_tool], count)
        sheet.put(place, "tool_cost_idr", [main_tool], numbers["cost"])
        if cause:
            sheet.put(place, "causes", [cause], count)
        if troubled_tool:
            sheet.put(place, "rungs", [troubled_tool, source], count)
        if days_idle != 0:
            sheet.put(place, "arrivals", [days_idle], count)
    for field in ("latency_ms", "first_text_ms"):
        step = Case(When(**{f"{field}__lte": 10_000}, then=100), default=1000)
        timed = turns.filter(**{f"{field}__isnull": False})
        sheet.add(timed, [_round_up(F(field), step)], **{field: _ROWS})


def _add_tools(sheet: _Sheet) -> None:
    attempts = sheet.rows(ToolAttempt)
    passed = Q(replay__gt=F("budget")) & ~Q(outcome="refused")
    sheet.add(attempts, ["tool", COUNTED_AS], attempts=_ROWS, let_pass=Count("pk", filter=passed))
    sheet.add(attempts, ["tool"], tool_conversations=Count("session_id", distinct=True))
    replays = attempts.filter(replay__gt=0)
    highest = replays.values_list("day", "course_id", "is_simulated", "tool", "session_id")
    counts = Counter((row[:3], row[3], row[5]) for row in highest.annotate(Max("replay")))
    for (place, *key), conversations in counts.items():
        sheet.put(place, "replays", key, conversations)


def _add_handoffs(sheet: _Sheet) -> None:
    simulated = TurnMetric.objects.filter(pk=OuterRef("turn_id"), is_simulated=True)
    handoffs = sheet.rows(HandoffMetric).annotate(is_simulated=Exists(simulated))
    sheet.add(handoffs, ["sender", "receiver"], **_HANDOFFS)
    sheet.add(handoffs, [_round_up(handoff_size(), HANDOFF_STEP_TOKENS)], handoff_sizes=_ROWS)


def _groups(
    rows: QuerySet[Any], keys: Sequence[Any], measures: dict[str, Any]
) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
    """Yield each group's (day, course, is_simulated), its key and its numbers."""
    # Renamed, because an aggregate can't bear a column's name.
    named = {f"sum_{name}": total for name, total in measures.items()}
    for found in rows.values_list("day", "course_id", "is_simulated", *keys).annotate(**named):
        key, numbers = found[3 : 3 + len(keys)], found[3 + len(keys) :]
        yield found[:3], key, dict(zip(measures, numbers, strict=True))


def _round_up(number: Any, step: Any) -> Any:
    return (number + step - 1) / step * step
