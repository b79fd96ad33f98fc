"""The dashboard's tables."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from budgets.dashboard.charts import bar_width
from budgets.dashboard.selection import Selection
from budgets.dashboard.tables import (
    Bar,
    Cell,
    Table,
    no_data_cell,
    number_cell,
    rupiah_cell,
    text_cell,
)
from budgets.dashboard.verdicts import TURNS_BEHIND
from budgets.figures import Figures
from budgets.figures.costs import Spend
from budgets.figures.display import (
    MEASURES,
    SOURCES,
    format_period,
    model_at,
    number,
    percent,
    span,
)
from budgets.figures.overview import Totals
from budgets.figures.tools import HandoffRoute, ToolUse
from budgets.models import Cause, Purpose, ToolOutcome
from budgets.models.attempts import AT_LIMIT
from courses.models import Course

# Stands for "none" in an address, where an empty value means "any".
NONE = "-"
MOST_REPLAYS_SHOWN = 7
BAR_HEIGHT, BAR_PITCH = 26, 14


@dataclass(frozen=True)
class Breakdowns:
    """Builds the tables. Each public method is one that can be exported under its name."""

    found: Figures
    selection: Selection

    def days(self) -> Table:
        return self._over_time("days", _("By day"), self.found.days)

    def weeks(self) -> Table:
        return self._over_time("weeks", _("By week"), self.found.weeks)

    def courses(self) -> Table:
        courses, rows = self.found.courses, []
        known = Course.objects.in_bulk(courses, field_name="slug")
        for slug, totals in sorted(courses.items(), key=lambda pair: -pair[1].spend.cost_idr):
            if course := known.get(slug):
                rows.append([text_cell(course), *self._totals(totals, course=course)])
            else:
                cells = (replace(cell, link="") for cell in self._totals(totals))
                rows.append([text_cell(f"{_('Deleted course')} {slug}"), *cells])
        return Table("courses", _("By course"), [_("Course"), *_total_columns()], rows)

    def models(self) -> Table:
        rows = [
            [
                Cell(model, model_at(model, provider)),
                *self._spend(spend, model=model, provider=provider),
                text_cell(provider),
            ]
            for provider, spends in self.found.spend_by_provider.items()
            for model, spend in spends.items()
        ]
        return Table("models", _("By model"), [_("Model"), *_spend_columns(), _("Provider")], rows)

    def purposes(self) -> Table:
        labels = dict(Purpose.choices)
        rows = [
            [text_cell(capfirst(labels.get(name, name))), *self._spend(spend, purpose=name)]
            for name, spend in self.found.spend_by_purpose.items()
        ]
        return Table("purposes", _("By purpose"), [_("Purpose"), *_spend_columns()], rows)

    def tool_costs(self) -> Table:
        rows = []
        for name, tool in sorted(self.found.cost_by_tool.items(), key=lambda kv: -kv[1].cost_idr):
            link = self._link(main_tool=name or NONE, order="cost")
            cost = rupiah_cell(
                tool.cost_idr, link, bar_width(tool.cost_idr, self.found.spend.cost_idr)
            )
            rows.append([text_cell(name or _("No tool")), cost, number_cell(tool.turns, link=link)])
        return Table("tool_costs", _("By tool"), [_("Tool"), _("Cost"), _("Turns")], rows)

    def saving(self) -> Table:
        saving = self.found.saving
        lines = [
            (_("Reuse"), saving.reuse_idr, self._link(only="reuse", order="saving")),
            (_("Replay budgets"), saving.refusals_idr, self._link(cause=Cause.REFUSED)),
            (_("Compaction"), saving.compaction_idr, self._link(only="compacted", order="saving")),
            (_("Summaries"), 0 - saving.summaries_idr, self._link(purpose=Purpose.SUMMARY)),
            (_("Net"), saving.net_idr, self._link(**TURNS_BEHIND["saving"])),
        ]
        rows = [[text_cell(name), rupiah_cell(amount, link)] for name, amount, link in lines]
        columns = [_("Means"), _("Estimate")]
        return Table("saving", _("Estimated saving"), columns, rows if self.found.turns else [])

    def sources(self) -> Table:
        rows = self._shares(self.found.turns_by_source, SOURCES, "source")
        return Table("sources", _("What answered"), [_("Source"), _("Turns"), _("Share")], rows)

    def causes(self) -> Table:
        rows = self._shares(self.found.turns_by_cause, dict(Cause.choices), "cause")
        return Table("causes", _("Why turns fell back"), [_("Cause"), _("Turns"), _("Share")], rows)

    def tools(self) -> Table:
        columns = [_("Tool"), _("Conversations"), _("Replays"), _("75th percentile"), _("Budget")]
        columns += [_("Ran"), _("Cache hits"), _("Refused"), _("Timeouts"), _("Failed")]
        columns += [_("Let pass"), _("Then answered by"), _("Turn limit")]
        rows = [list(self._tool(use)) for use in self.found.tools]
        return Table("tools", _("Replays and outcomes"), columns, rows)

    def handoffs(self) -> Table:
        columns = [_("Route"), _("Handoffs"), _("Mean tokens"), _("Summary"), _("Profile")]
        columns += [_("Tool history"), _("Pending action"), _("Items dropped")]
        rows = [list(self._route(route)) for route in self.found.handoffs.routes]
        return Table("handoffs", _("Packets and their parts"), columns, rows)

    def _link(self, **filters: str) -> str:
        return self.selection.turns_url(**filters)

    def _over_time(self, name: str, title: str, steps: Sequence[Totals]) -> Table:
        columns = [_("Period"), *_total_columns(), _("Input tokens"), _("Output tokens")]
        rows = [
            [
                Cell(step.period.first, format_period(step.period)),
                *self._totals(step, period=step.period, preset="dates"),
                number_cell(step.spend.tokens_input),
                number_cell(step.spend.tokens_output),
            ]
            for step in steps
        ]
        return Table(name, title, columns, rows)

    def _totals(self, totals: Totals, **narrowed: Any) -> Iterator[Cell]:
        link, cost = replace(self.selection, **narrowed).turns_url, totals.spend.cost_idr
        share = bar_width(cost, self.found.spend.cost_idr) if "course" in narrowed else ""
        yield rupiah_cell(cost, link(order="cost"), share)
        yield rupiah_cell(totals.cost_per_conversation_idr)
        yield number_cell(totals.conversations)
        yield number_cell(totals.turns, link=link())
        for name, filters in TURNS_BEHIND.items():
            target = getattr(totals.targets, name)
            cell = number_cell(target.value, MEASURES[name].show, link(**filters))
            yield cell if target.is_known else no_data_cell()

    def _spend(self, spend: Spend, **filters: str) -> Iterator[Cell]:
        link = self._link(**filters, order="cost")
        yield rupiah_cell(
            spend.cost_idr, link, bar_width(spend.cost_idr, self.found.spend.cost_idr)
        )
        yield number_cell(spend.model_calls, link=link)
        yield number_cell(spend.failed_calls, link=self._link(**filters, only="failed"))
        yield from map(number_cell, (spend.tokens_input, spend.tokens_cached, spend.tokens_output))

    def _shares(self, counts: dict[str, int], labels: Any, field: str) -> list[list[Cell]]:
        turns = self.found.turns
        return [
            [
                text_cell(labels.get(name, name)),
                number_cell(count, link=self._link(**{field: name or NONE})),
                replace(
                    number_cell(round(count / turns, 6), percent), share=bar_width(count, turns)
                ),
            ]
            for name, count in Counter(counts).most_common()
        ]

    def _tool(self, use: ToolUse) -> Iterator[Cell]:
        yield text_cell(use.name)
        yield number_cell(use.conversations, link=self._link(tool=use.name))
        counts = ", ".join(f"{replays}: {count}" for replays, count in use.replays.items())
        link = self._link(tool=use.name, outcome="replayed")
        yield Cell(counts, f"{_('Replays')} {counts}", link, histogram=_histogram(use))
        yield no_data_cell() if use.replays_p75 is None else number_cell(use.replays_p75)
        budgets, budget = use.budget_by_course.values(), number_cell(use.budget)
        yield replace(budget, text=span(budgets)) if budgets else budget
        for outcome in ToolOutcome.values:
            link = self._link(tool=use.name, outcome=outcome)
            yield number_cell(use.outcomes.get(outcome, 0), link=link)
        yield number_cell(use.let_pass, link=self._link(tool=use.name, outcome="let_pass"))
        rungs = [
            text_cell(
                f"{SOURCES.get(source, source)}: {number(count)}",
                self._link(troubled_tool=use.name, source=source or NONE),
            )
            for source, count in Counter(use.rungs).most_common()
        ]
        yield Cell(", ".join(rung.text for rung in rungs), "–", parts=rungs)
        link = self._link(tool=use.name, outcome=AT_LIMIT)
        yield number_cell(use.outcomes.get(AT_LIMIT, 0), link=link)

    def _route(self, route: HandoffRoute) -> Iterator[Cell]:
        tokens = sum(route.tokens.values())
        yield text_cell(f"{route.sender} → {route.receiver}")
        link = self._link(sender=route.sender or NONE, receiver=route.receiver)
        yield number_cell(route.count, link=link)
        yield number_cell(round(tokens / route.count))
        for part in route.tokens.values():
            share = round(part / tokens, 6) if tokens else None
            yield replace(number_cell(share, percent), share=bar_width(part, tokens))
        yield number_cell(route.items_dropped)


EXPORTS = [name for name, value in vars(Breakdowns).items() if callable(value) and name[0] != "_"]


def _total_columns() -> list[Any]:
    titles = [MEASURES[name].title for name in TURNS_BEHIND]
    return [_("Cost"), _("Per conversation"), _("Conversations"), _("Turns"), *titles]


def _spend_columns() -> list[str]:
    tokens = [_("Input tokens"), _("Cached tokens"), _("Output tokens")]
    return [_("Cost"), _("Model calls"), _("Failed"), *tokens]


def _histogram(use: ToolUse) -> list[Bar]:
    counts: Counter[int] = Counter()
    for replays, conversations in use.replays.items():
        counts[min(replays, MOST_REPLAYS_SHOWN)] += conversations
    bars = []
    for replays in range(MOST_REPLAYS_SHOWN + 1):
        height = math.ceil(BAR_HEIGHT * counts[replays] / max(counts.values()))
        label = str(replays) + "+" * (replays == MOST_REPLAYS_SHOWN)
        tone = "second" if use.budget is not None and replays > use.budget else "first"
        bars.append(Bar(replays * BAR_PITCH, BAR_HEIGHT - height, height, label, tone))
    return bars
