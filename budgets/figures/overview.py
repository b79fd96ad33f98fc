"""All the figures of a period, from one read of its daily sums."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, Sum

from budgets.figures import costs, rollups, tools
from budgets.figures.costs import Month, Saving, Spend
from budgets.figures.model_turns import ModelTurns, model_turns
from budgets.figures.sums import Sums, percentile
from budgets.figures.targets import Goals, Target, Targets, completion_target, goals, targets
from budgets.figures.tools import Handoffs, ToolCost, ToolUse
from budgets.models import LedgerEntry
from budgets.periods import Period, today
from courses.models import Course


@dataclass(frozen=True)
class Totals:
    """The totals of a whole period, or of one of its days, weeks or courses."""

    period: Period
    turns: int
    # Those with a turn in the period.
    conversations: int
    cost_per_conversation_idr: Decimal | None
    spend: Spend
    saving: Saving
    targets: Targets
    first_text_p95_ms: int | None
    model_turns: ModelTurns


@dataclass(frozen=True)
class Figures(Totals):
    is_simulated: bool
    # The one in which the period ends, or this one if that is still to come.
    month: Month
    # Held by calls that are still running.
    reserved_idr: Decimal
    module_completion: Target
    turns_by_source: dict[str, int]
    turns_by_cause: dict[str, int]
    rated_up: int
    rated_down: int
    spend_by_purpose: dict[str, Spend]
    spend_by_model: dict[str, Spend]
    spend_by_provider: dict[str, dict[str, Spend]]
    cost_by_tool: dict[str, ToolCost]
    # By slug. A course that was deleted is "#" and its id.
    courses: dict[str, Totals]
    tools: list[ToolUse]
    handoffs: Handoffs
    # Up to today.
    days: list[Totals]
    weeks: list[Totals]
    month_days_idr: list[Decimal]


def figures(period: Period, course_id: int | None = None, is_simulated: bool = False) -> Figures:
    """Compute a period's figures, for real students or simulated ones, never both."""
    month = Period.month_of(period.so_far().last)
    needed = [period, month, *[costs.recent_days()] * (today() in month)]
    span = Period(min(part.first for part in needed), max(part.last for part in needed))
    all_sums = rollups.read_sums(span.so_far(), course_id, is_simulated)
    sums = all_sums.within(period)
    wanted = goals(sums.by_course() if course_id is None else [course_id])
    return Figures(
        **vars(_totals(period, sums, wanted)),
        is_simulated=is_simulated,
        month=costs.month(month, all_sums, course_id, is_simulated),
        reserved_idr=Decimal(0) if is_simulated else _reserved(period, course_id),
        module_completion=completion_target(period, course_id, is_simulated),
        turns_by_source=sums.by("turns"),
        turns_by_cause=sums.by("causes"),
        rated_up=sums.total("rated_up"),
        rated_down=sums.total("rated_down"),
        spend_by_purpose=costs.spend_by(sums, costs.BY_PURPOSE),
        spend_by_model=costs.spend_by(sums, costs.BY_MODEL),
        spend_by_provider=costs.spend_by_provider(sums),
        cost_by_tool=tools.cost_by_tool(sums),
        courses=_courses(period, sums),
        tools=tools.tool_uses(sums, course_id),
        handoffs=tools.handoffs(sums),
        days=[_totals(Period(day, day), sums, wanted) for day in period.so_far().days],
        weeks=[_totals(week, sums, wanted) for week in period.so_far().weeks()],
        month_days_idr=[
            costs.spend(all_sums.within(Period(day, day))).cost_idr for day in month.so_far().days
        ],
    )


def _totals(period: Period, sums: Sums, wanted: Goals) -> Totals:
    sums = sums.within(period)
    spend, saving = costs.spend(sums), costs.saving(sums)
    conversations = _conversations(period, sums)
    return Totals(
        period=period,
        turns=sums.total("turns"),
        conversations=conversations,
        cost_per_conversation_idr=costs.mean_cost(spend.cost_idr, conversations),
        spend=spend,
        saving=saving,
        targets=targets(sums, wanted, saving.share),
        first_text_p95_ms=percentile(sums.histogram("first_text_ms"), 95),
        model_turns=model_turns(sums),
    )


def _conversations(period: Period, sums: Sums) -> int:
    """Count conversations, each at its first turn in the period."""
    return sum(
        count
        for row in sums.rows
        for days_idle, count in row.sums.get("arrivals", {}).items()
        if not days_idle or int(days_idle) > (row.day - period.first).days
    )


def _courses(period: Period, sums: Sums) -> dict[str, Totals]:
    by_course = sums.by_course()
    slugs = dict(Course.objects.filter(pk__in=by_course).values_list("pk", "slug"))
    totals = {pk: _totals(period, by_course[pk], goals([pk])) for pk in sorted(by_course)}
    return {slugs.get(pk, f"#{pk}"): totals[pk] for pk in totals}


def _reserved(period: Period, course_id: int | None) -> Decimal:
    scope = Q() if course_id is None else Q(course_id=course_id)
    running = LedgerEntry.objects.filter(scope, period.holds("created_at"), outcome="")
    return running.aggregate(held=Sum("reserved_idr", default=0))["held"]
