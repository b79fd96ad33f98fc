"""How each tool was used, and what agents handed to each other."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from budgets.figures.measures import HANDOFF_PARTS
from budgets.figures.sums import Sums, from_units, percentile
from budgets.figures.targets import LEAST_TURNS
from budgets.replay.limits import limits_in
from courses.models import Course


@dataclass(frozen=True)
class ToolUse:
    name: str
    # As it is set now in the courses that used it, and the highest of those. None if no such tool.
    budget_by_course: dict[str, int]
    budget: int | None
    outcomes: dict[str, int]
    # Replays beyond the budget that the observe phase didn't refuse.
    let_pass: int
    conversations: int
    # How many conversations reached each count of replays.
    replays: dict[int, int]
    # None with too few conversations.
    replays_p75: int | None
    # The sources that answered after it was refused, failed or timed out.
    rungs: dict[str, int]


@dataclass(frozen=True)
class ToolCost:
    turns: int
    cost_idr: Decimal


@dataclass(frozen=True)
class HandoffRoute:
    sender: str
    receiver: str
    count: int
    # Summed over its packets, by part.
    tokens: dict[str, int]
    items_dropped: int


@dataclass(frozen=True)
class Handoffs:
    count: int
    # Rounded up to a hundred.
    tokens_median: int | None
    tokens_p95: int | None
    routes: list[HandoffRoute]


def tool_uses(sums: Sums, course_id: int | None) -> list[ToolUse]:
    """Each tool's usage, the most used first."""
    limits, passed = limits_in(course_id), sums.by("let_pass")
    attempts, replays, rungs = map(sums.merged, ("attempts", "replays", "rungs"))
    budgets, uses = _budgets(sums), []
    for name, conversations in sums.by("tool_conversations").items():
        replayed = {int(count): n for count, n in _for_tool(name, replays).items()}
        counts = dict(sorted({0: conversations - sum(replayed.values()), **replayed}.items()))
        by_course = budgets.get(name, {})
        inherited = limits[name].replays if name in limits else None
        uses.append(
            ToolUse(
                name=name,
                budget_by_course=by_course,
                budget=max(by_course.values(), default=inherited),
                outcomes=_for_tool(name, attempts),
                let_pass=passed.get(name, 0),
                conversations=conversations,
                replays=counts,
                replays_p75=percentile(counts, 75) if conversations >= LEAST_TURNS else None,
                rungs=_for_tool(name, rungs),
            )
        )
    return sorted(uses, key=lambda use: -use.conversations)


def cost_by_tool(sums: Sums) -> dict[str, ToolCost]:
    """Turns' costs, each under the tool that it called most, or under "" if it called none."""
    costs = sums.by("tool_cost_idr")
    turns = sums.by("tool_turns")
    return {name: ToolCost(count, from_units(costs.get(name, 0))) for name, count in turns.items()}


def handoffs(sums: Sums) -> Handoffs:
    sizes, dropped = sums.histogram("handoff_sizes"), sums.merged("handoff_dropped")
    parts = {part: sums.merged(f"handoff_{part}") for part in HANDOFF_PARTS}
    routes = [
        HandoffRoute(
            sender=key[0],
            receiver=key[1],
            count=count,
            tokens={part: tokens.get(key, 0) for part, tokens in parts.items()},
            items_dropped=dropped.get(key, 0),
        )
        for key, count in sums.merged("handoffs").items()
    ]
    return Handoffs(sum(sizes.values()), percentile(sizes, 50), percentile(sizes, 95), routes)


def _budgets(sums: Sums) -> dict[str, dict[str, int]]:
    """Each tool's replay budget, by the slugs of the courses that used it."""
    by_course = sums.by_course()
    budgets: dict[str, dict[str, int]] = {}
    for pk, slug in Course.objects.filter(pk__in=by_course).values_list("pk", "slug"):
        limits = limits_in(pk)
        for tool in by_course[pk].by("tool_conversations").keys() & limits.keys():
            budgets.setdefault(tool, {})[slug] = limits[tool].replays
    return budgets


def _for_tool(tool: str, numbers: dict[tuple[str, ...], Any]) -> dict[str, int]:
    return {key[1]: number for key, number in numbers.items() if key[0] == tool}
