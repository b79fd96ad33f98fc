"""Replay a period's recorded tool attempts under other budgets."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from decimal import Decimal
from typing import Any

from django.db import connection

from budgets.models import ToolBudget
from budgets.periods import Period
from budgets.replay.limits import limits_in
from courses.models import Course

# A refusal ends a turn's rounds, so only the first in each turn matters. A count that has passed
# a budget stays past it, so calls that would not have been made can't alter a later turn's fate.
# The calls of a turn that was answered again can't be told from each other, and aren't priced.
_REPLAY = """
WITH budget AS (
    SELECT * FROM unnest(%(courses)s::bigint[], %(tools)s::text[], %(replays)s::int[])
        AS given (course_id, tool, replays)
), troubled AS MATERIALIZED (
    SELECT a.turn_id, a.session_id, a.tool, a.round, a.timestamp,
        a.replay > budget.replays AS would_be, a.outcome = 'refused' AS was
    FROM budgets_toolattempt a JOIN budget USING (course_id, tool)
    WHERE a.replay > 0 AND (a.replay > budget.replays OR a.outcome = 'refused')
        AND a.timestamp >= %(start)s AND a.timestamp < %(end)s AND a.is_simulated = %(simulated)s
), stop AS (
    SELECT DISTINCT ON (turn_id) * FROM troubled
    ORDER BY turn_id, round, would_be DESC, was DESC, timestamp
), priced AS (
    SELECT stop.*, later.cost, later.last FROM stop, LATERAL (
        SELECT sum(m.cost_idr) FILTER (WHERE m.timestamp > stop.timestamp) AS cost,
            (array_agg(m.cost_idr ORDER BY m.timestamp DESC))[1] AS last
        FROM inference_metrics m
        WHERE stop.would_be <> stop.was AND m.turn_id = stop.turn_id
            AND m.purpose = 'answer' AND m.model <> ''
            AND NOT EXISTS (SELECT FROM turn_metrics WHERE turn_id = stop.turn_id AND attempt > 1)
    ) later
), recorded AS (
    SELECT tool, count(*) AS turns FROM (
        SELECT DISTINCT ON (turn_id) tool FROM troubled WHERE was ORDER BY turn_id, round, timestamp
    ) firsts GROUP BY tool
), replayed AS (
    SELECT tool, count(*) FILTER (WHERE would_be) AS turns,
        count(*) FILTER (WHERE NOT would_be) AS freed,
        sum(cost - last) FILTER (WHERE NOT was) AS least,
        sum(cost) FILTER (WHERE NOT was) AS most,
        sum(last) FILTER (WHERE NOT would_be) AS further
    FROM priced GROUP BY tool
)
SELECT tool, coalesce(recorded.turns, 0), coalesce(replayed.turns, 0), coalesce(freed, 0),
    coalesce(least, 0), coalesce(most, 0), coalesce(further, 0)
FROM recorded FULL JOIN replayed USING (tool)
"""


@dataclass(frozen=True)
class Effect:
    # Turns with a refused replay: as it happened, and as it would have.
    refused_then: int = 0
    refused: int = 0
    # Turns whose refusal would be lifted. What they would have done next was never recorded.
    freed: int = 0
    # The later rounds' cost: less a closing round, and if a template closes each turn instead.
    least_saved_idr: Decimal = Decimal(0)
    most_saved_idr: Decimal = Decimal(0)
    # What one more round in every freed turn would cost.
    further_round_idr: Decimal = Decimal(0)

    def __add__(self, other: "Effect") -> "Effect":
        return Effect(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def what_if(
    budgets: Mapping[str, int], period: Period, course_id: int | None, is_simulated: bool = False
) -> dict[str, Effect]:
    """Each tool's effect if these budgets were enforced. Tools that aren't given keep today's."""
    by_course = _all_budgets(budgets, course_id)
    parameters: dict[str, Any] = {
        "courses": [course for course, _tool in by_course],
        "tools": [tool for _course, tool in by_course],
        "replays": list(by_course.values()),
        "start": period.start,
        "end": period.end,
        "simulated": is_simulated,
    }
    with connection.cursor() as cursor:
        cursor.execute(_REPLAY, parameters)
        return {tool: Effect(*figures) for tool, *figures in cursor.fetchall()}


def budgets_in_force(given: Mapping[str, int], course_id: int | None) -> dict[str, set[int]]:
    """Each tool's budgets over the courses, if these were set."""
    budgets: dict[str, set[int]] = {}
    for (_course, tool), replays in _all_budgets(given, course_id).items():
        budgets.setdefault(tool, set()).add(replays)
    return budgets


def _all_budgets(given: Mapping[str, int], course_id: int | None) -> dict[tuple[int, str], int]:
    """The replay budget of each course and tool. A course's own overrides the site's."""
    defaults = {tool: limits.replays for tool, limits in limits_in(course_id).items()} | dict(given)
    if course_id is not None:
        return {(course_id, tool): replays for tool, replays in defaults.items()}
    courses = Course.objects.values_list("pk", flat=True)
    overrides = ToolBudget.objects.filter(course__isnull=False, replays__isnull=False)
    return {(course, tool): defaults[tool] for course in courses for tool in defaults} | {
        (course, tool): replays or 0
        for course, tool, replays in overrides.values_list("course", "tool", "replays")
    }
