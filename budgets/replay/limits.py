"""Which tools there are, and the limits that hold for each in a course."""

from dataclasses import dataclass, fields, replace

from django.db.models import F, Q, QuerySet

from budgets.models import ToolBudget
from common.precompiled import precompiled

# Hard stops in every phase, for loops that vary their arguments.
ROUNDS_PER_TURN = 8
CALLS_PER_TURN = 16

TIMEOUT_MS = 1400


@dataclass(frozen=True)
class KnownTool:
    name: str
    # What it does, in words for staff.
    title: object
    # Its result goes out of date by itself, or with what the student does next.
    is_volatile: bool = False
    is_cacheable: bool = True


@dataclass(frozen=True)
class ToolLimits:
    replays: int
    counter_seconds: int
    window_seconds: int
    timeout_ms: int


TOOLS: dict[str, KnownTool] = {}


def register_tool(tool: KnownTool) -> None:
    TOOLS[tool.name] = tool


def tool_choices() -> list[tuple[str, str]]:
    return [(name, f"{tool.title} ({name})") for name, tool in TOOLS.items()]


def default_limits(tool: KnownTool) -> ToolLimits:
    if tool.is_volatile:
        return ToolLimits(replays=1, counter_seconds=90, window_seconds=30, timeout_ms=TIMEOUT_MS)
    return ToolLimits(replays=3, counter_seconds=90, window_seconds=15 * 60, timeout_ms=TIMEOUT_MS)


def limits_in(course_id: int | None) -> dict[str, ToolLimits]:
    """Each tool's limits in a course. Not cached, so that a change applies without a restart."""
    limits = {name: default_limits(tool) for name, tool in TOOLS.items()}
    for row in (row for row in _stored_limits(course_id) if row.tool in limits):
        stated = {field.name: getattr(row, field.name) for field in fields(ToolLimits)}
        given = {name: value for name, value in stated.items() if value is not None}
        limits[row.tool] = replace(limits[row.tool], **given)
    return limits


@precompiled
def _stored_limits(course_id: int | None) -> QuerySet[ToolBudget]:
    """The site's rows, and then the course's."""
    rows = ToolBudget.objects.filter(Q(course=None) | Q(course=course_id))
    return rows.order_by(F("course_id").asc(nulls_first=True))
