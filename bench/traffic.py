"""Fill the metrics with made-up turns, faster than any turn could run."""

from collections.abc import Sequence
from typing import Any

from django.db import connection

from budgets.models import (
    DailySums,
    HandoffMetric,
    InferenceMetric,
    LedgerEntry,
    ToolAttempt,
    TurnMetric,
)
from budgets.periods import Period, today
from courses.models import Course

_TABLES = (InferenceMetric, LedgerEntry, TurnMetric, ToolAttempt, HandoffMetric, DailySums)

# Four turns make a conversation. Traffic rises and falls over each week.
_TURNS = """
CREATE TEMPORARY TABLE made AS
SELECT *, CASE WHEN source = 'model' THEN tokens_input * 0.002475 + tokens_output * 0.0099
               ELSE 0 END AS cost_idr
FROM (SELECT n, luck, lpad(to_hex(n), 32, '0')::uuid AS turn_id,
        lpad(to_hex(n / 4), 32, '0')::uuid AS session_id,
        (%(courses)s::int[])[1 + n / 4 %% cardinality(%(courses)s::int[])] AS course_id,
        %(start)s + (day + 0.2 * sin(day * 2 * pi() / 7)) * (1 - 0.2 / %(days)s)
            * interval '24 hours' AS timestamp,
        CASE WHEN luck < 0.62 THEN 'model' WHEN luck < 0.84 THEN 'reused'
             WHEN luck < 0.9 THEN 'verified' WHEN luck < 0.94 THEN 'extract'
             ELSE 'not_found' END AS source,
        CASE WHEN n %% 11 = 0 THEN 'mentoring_schedule' WHEN n %% 17 = 0 THEN 'list_quizzes'
             ELSE 'search_modules' END AS tool,
        (500 + 700 * random())::int AS tokens_input, (60 + 160 * random())::int AS tokens_output,
        (CASE WHEN luck < 0.62 THEN 900 ELSE 90 END * (1 - 0.7 * ln(1 - random())))::int AS ms
      FROM (SELECT n, random() AS luck, n * %(days)s::float / %(turns)s AS day
            FROM generate_series(0, %(turns)s - 1) n) drawn) shaped
"""
_OF_THE_TURN = ("timestamp", "course_id", "session_id", "turn_id")
_USAGE = ("tokens_input", "tokens_output", "cost_idr")
_IS_REFUSED = "luck BETWEEN 0.9 AND 0.93"


def fill(courses: Sequence[Course], rows: int, days: int) -> None:
    """Replace the metrics with one row a turn, over whole days that end with today."""
    start = Period.ending(today(), days).start
    parameters: dict[str, Any] = {
        "courses": [each.pk for each in courses],
        "start": start,
        "days": days,
    }
    tables = ", ".join(each._meta.db_table for each in _TABLES)
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {tables}; SELECT setseed(0.5)")
        cursor.execute(_TURNS, parameters | {"turns": rows})
        for add in (_calls, _turns, _tools):
            add()
        cursor.execute(f"DROP TABLE made; ANALYZE {tables}")


def _calls() -> None:
    call = {"purpose": "CASE WHEN n % 24 = 5 THEN 'summary' ELSE 'answer' END"}
    call["outcome"] = "'answered'"
    _insert(
        LedgerEntry,
        "source = 'model'",
        *_OF_THE_TURN[1:],
        *_USAGE,
        **call,
        created_at="timestamp",
        expires_at="timestamp",
        model="'simulated'",
        is_estimate="false",
        price_input="0.15",
        price_cached="0.15",
        price_output="0.6",
        usd_idr="16500",
        tax_percent="0",
        cost_usd="cost_idr / 16500",
    )
    _insert(
        InferenceMetric,
        "true",
        *_OF_THE_TURN,
        *_USAGE,
        "source",
        **call,
        model="CASE WHEN source = 'model' THEN 'simulated' ELSE '' END",
        latency_ms="ms",
        citation_quality="CASE WHEN source = 'model' THEN least(0.55 + random(), 1) END",
    )


def _turns() -> None:
    _insert(
        TurnMetric,
        "true",
        *_OF_THE_TURN,
        "source",
        "cost_idr",
        days_idle="CASE WHEN n % 4 > 0 THEN 0 END",
        cause=f"CASE WHEN {_IS_REFUSED} THEN 'refused' ELSE '' END",
        rating="CASE WHEN n % 13 = 0 THEN 'up' WHEN n % 97 = 0 THEN 'down' ELSE '' END",
        main_tool="CASE WHEN source IN ('reused', 'verified') THEN '' ELSE tool END",
        troubled_tool=f"CASE WHEN {_IS_REFUSED} THEN tool ELSE '' END",
        latency_ms="ms",
        first_text_ms="ms / 2",
        context_tokens_before="CASE WHEN source = 'model' THEN 600 + 700 * random() ELSE 0 END",
        context_tokens_after="CASE WHEN source = 'model' THEN tokens_input / 3 ELSE 0 END",
        saved_by_reuse_idr="CASE WHEN source IN ('reused', 'verified') THEN 3.4 ELSE 0 END",
        saved_by_refusal_idr=f"CASE WHEN {_IS_REFUSED} THEN 3.4 ELSE 0 END",
        saved_by_compaction_idr="CASE WHEN source = 'model' THEN 1.65 ELSE 0 END",
        similarity="CASE WHEN source = 'reused' THEN 1 WHEN luck < 0.05 THEN 0.93 END",
        fresh_similarity="CASE WHEN luck < 0.05 THEN 0.86 + 0.14 * random() END",
    )


def _tools() -> None:
    budget = "CASE WHEN tool = 'search_modules' THEN 3 ELSE 1 END"
    attempts = {
        "source NOT IN ('reused', 'verified')": ("'ran'", "0"),
        "luck < 0.08": ("'cached'", f"1 + floor(random() ^ 2 * {budget})"),
        _IS_REFUSED: ("'refused'", f"1 + {budget}"),
    }
    for condition, (outcome, replay) in attempts.items():
        fields = {"outcome": outcome, "replay": replay, "budget": budget}
        _insert(ToolAttempt, condition, *_OF_THE_TURN, "tool", **fields, round="1", latency_ms="80")
    _insert(
        HandoffMetric,
        "tool = 'mentoring_schedule' AND n % 4 > 0",
        "timestamp",
        "course_id",
        "turn_id",
        sender="'tutor'",
        receiver="'scheduler'",
        is_routed="true",
        budget="2400",
        tokens_summary="200 + 700 * random()",
        tokens_profile="400 * random()",
        tokens_tools="600 * random()",
        tokens_pending="60 * random()",
        items_dropped="0",
    )


def _insert(model: Any, condition: str, /, *copied: str, **expressions: str) -> None:
    """A column that isn't named gets its default."""
    given = {name: name for name in copied} | expressions
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    fields = [each for each in fields if each.column in given or not each.has_db_default()]
    values = [given.get(each.column, "").replace("%", "%%") or "%s" for each in fields]
    defaults = [each.get_default() for each in fields if each.column not in given]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    select = f"SELECT {', '.join(values)} FROM made WHERE {condition.replace('%', '%%')}"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({columns}) {select}", defaults)
