"""What the figures suggest changing, the most pressing first."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from budgets.dashboard.selection import Selection
from budgets.dashboard.verdicts import TURNS_BEHIND
from budgets.figures import Figures
from budgets.figures.display import model_at, number, percent
from budgets.figures.health import Health, has_failover
from budgets.figures.targets import CITATION_FLOOR, LEAST_TURNS
from budgets.figures.tools import ToolUse
from budgets.models import Cause, Purpose, ToolOutcome
from budgets.models.turns import UNSURE

# Shares of turns or calls above which something is worth a look.
MANY_NOT_FOUND = 0.15
MANY_FAULTS = 0.05


@dataclass(frozen=True)
class Hint:
    text: str
    link: str


def build_hints(found: Figures, health: Health, selection: Selection) -> list[Hint]:
    return [
        *_health_hints(health),
        *_money_hints(found, selection),
        *_failure_hints(found, selection),
        *_target_hints(found, selection),
        *(hint for use in found.tools for hint in _tool_hints(use, selection)),
        *_coverage_hints(found, selection),
    ]


def _health_hints(health: Health) -> Iterator[Hint]:
    if health.is_stopped:
        text = _("Paid calls are stopped. Start them again when the cause is mended.")
        yield Hint(text, reverse("ops-controls"))
    for state in health.models:
        if not state.is_called:
            yield Hint(f"{model_at(state.model, state.provider)}: {state.trouble}", "#health")
    if health.queue_length is None:
        yield Hint(_("Redis doesn’t answer, so background work waits. Start it."), "#health")
    if health.are_summaries_behind:
        yield Hint(_("Summaries are falling behind. Check that the worker runs."), "#health")


def _money_hints(found: Figures, selection: Selection) -> Iterator[Hint]:
    month = found.month
    caps = f"{reverse('ops-controls')}?{selection.query}"
    for cap in month.reached_caps:
        query = f"?{urlencode({'course': cap.course})}" if cap.course else ""
        yield Hint(f"{cap} {_('Raise it to allow more.')}", reverse("ops-controls") + query)
    if month.runs_out_on:
        text = _("At this rate the cap runs out on %(date)s. Raise it, or pace it by the day.")
        yield Hint(text % {"date": date_format(month.runs_out_on, "j F")}, caps)
    capped = found.turns_by_cause.get(Cause.CAP, 0)
    if _is_many(capped, found.turns, MANY_FAULTS):
        text = _("A cap or the switch kept %(share)s of turns from a model. Check the caps.")
        text %= {"share": percent(capped / found.turns)}
        yield Hint(text, selection.turns_url(cause=Cause.CAP))


def _failure_hints(found: Figures, selection: Selection) -> Iterator[Hint]:
    spend, purposes = found.spend, found.spend_by_purpose
    if not _is_many(spend.failed_calls, spend.model_calls, MANY_FAULTS):
        return
    share = {"share": percent(spend.failed_calls / spend.model_calls)}
    if has_failover(Purpose(max(purposes, key=lambda name: purposes[name].failed_calls))):
        yield Hint(_("%(share)s of model calls failed. See which model.") % share, "#models-table")
    else:
        text = _("%(share)s of model calls failed. Add a model to fail over to.")
        yield Hint(text % share, selection.turns_url(only="failed"))


def _target_hints(found: Figures, selection: Selection) -> Iterator[Hint]:
    is_failing = (found.targets.citation_quality.value or 0) < CITATION_FLOOR
    advice = {
        "citation_quality": _("Citation quality is failing. Lower the compaction ratio.")
        if is_failing
        else _("Citation quality is under its target. Read the weakest answers."),
        "latency_p95_ms": _("Replies are slow. Look for extra rounds, or try a faster model."),
        "determinism": _("The same question gets different answers. Write verified answers."),
        "determinism_without_reuse": _("The model’s answers vary. Try a temperature of 0."),
        "saving": _("Little is saved. Enforce the budgets, and verify common answers."),
        "compaction_ratio": _("The model is sent more than planned. See the largest contexts."),
    }
    for name, text in advice.items():
        if getattr(found.targets, name).is_missed:
            yield Hint(text, selection.turns_url(**TURNS_BEHIND[name]))
    if found.module_completion.is_missed:
        text = _("Fewer students finish their modules. Consider undoing recent changes.")
        yield Hint(text, f"{reverse('ops-controls')}?{selection.query}#log")


def _tool_hints(use: ToolUse, selection: Selection) -> Iterator[Hint]:
    values = {"tool": use.name, "count": number(use.let_pass)}
    if use.replays_p75 is not None and use.budget is not None and use.replays_p75 > use.budget:
        text = _("Over a quarter of conversations pass the budget of %(tool)s. Try a higher one.")
        yield Hint(text % values, f"{reverse('ops-what-if')}?{selection.query}")
    elif use.let_pass >= LEAST_TURNS:
        text = _("Enforcing its budget would have refused %(count)s replays of %(tool)s.")
        yield Hint(text % values, f"{reverse('ops-what-if')}?{selection.query}")
    timeouts = use.outcomes.get(ToolOutcome.TIMED_OUT, 0)
    if _is_many(timeouts, sum(use.outcomes.values()), MANY_FAULTS):
        text = _("%(tool)s often times out. Raise its timeout, or check the database.")
        yield Hint(text % values, selection.turns_url(tool=use.name, outcome=ToolOutcome.TIMED_OUT))


def _coverage_hints(found: Figures, selection: Selection) -> Iterator[Hint]:
    unanswered = found.turns_by_source.get("not_found", 0)
    if _is_many(unanswered, found.turns, MANY_NOT_FOUND):
        text = _("The course had no answer in %(share)s of turns. Tell the curriculum team.")
        text %= {"share": percent(unanswered / found.turns)}
        yield Hint(text, selection.turns_url(source="not_found"))
    unsure = found.turns_by_source.get(UNSURE, 0)
    if _is_many(unsure, found.turns, MANY_NOT_FOUND):
        text = _("The reply was unsure in %(share)s of turns. Tell the curriculum team.")
        text %= {"share": percent(unsure / found.turns)}
        yield Hint(text, selection.turns_url(source=UNSURE))


def _is_many(count: int, total: int, share: float) -> bool:
    return total >= LEAST_TURNS and count > share * total
