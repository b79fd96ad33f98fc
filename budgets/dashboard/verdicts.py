"""The verdicts on budget and quality at the top of the dashboard, and a card for each target."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from budgets.dashboard.charts import bar_width
from budgets.dashboard.selection import Selection
from budgets.figures import Figures, Target, TargetState
from budgets.figures.costs import Month
from budgets.figures.display import MEASURES, all_targets, number, seconds
from budgets.figures.targets import CITATION_FLOOR

TURNS_BEHIND = {
    "citation_quality": {"only": "judged", "order": "quality"},
    "latency_p95_ms": {"order": "latency"},
    "determinism": {"only": "compared", "order": "similarity"},
    "determinism_without_reuse": {"only": "fresh", "order": "fresh_similarity"},
    "compaction_ratio": {"only": "compacted", "order": "context"},
    "saving": {"only": "saved", "order": "saving"},
}
# The other targets are about money.
OF_QUALITY = (
    "citation_quality",
    "latency_p95_ms",
    "determinism",
    "determinism_without_reuse",
    "module_completion",
)


@dataclass(frozen=True)
class Card:
    name: str
    title: Any
    state: TargetState
    # Empty with too little data.
    value: str
    goal: str
    sample: str
    note: str
    link: str


@dataclass(frozen=True)
class Headline:
    state: TargetState
    text: str


@dataclass(frozen=True)
class Gauge:
    """The widths of the spend and the forecast, as shares of the cap."""

    spent: str
    forecast: str


def target_cards(found: Figures, selection: Selection) -> list[Card]:
    return [
        Card(
            name=name,
            title=MEASURES[name].title,
            state=target.state,
            value=MEASURES[name].show(target.value or 0) if target.is_known else "",
            goal=_goal(name, target),
            sample=_sample(name, target),
            note=_note(name, target, found),
            link=selection.turns_url(**TURNS_BEHIND[name]) if name in TURNS_BEHIND else "",
        )
        for name, target in all_targets(found).items()
    ]


def budget_verdict(month: Month) -> Headline:
    if month.reached_caps:
        texts = {
            "site": _("No, the site’s cap is reached"),
            "course": _("No, a course’s cap is reached"),
            "cohort": _("No, a cohort’s cap is reached"),
            "student": _("No, a student’s daily cap is reached"),
        }
        scopes = {cap.scope for cap in month.reached_caps}
        return Headline(month.state, next(texts[scope] for scope in texts if scope in scopes))
    if month.state is TargetState.MET:
        return Headline(month.state, _("Yes, within the cap"))
    if month.state is TargetState.TOO_LITTLE:
        return Headline(month.state, _("Too early to forecast"))
    is_spent = month.spent_idr >= month.cap_idr
    return Headline(month.state, _("No, the cap is spent") if is_spent else _("No, heading over"))


def quality_verdict(found: Figures) -> Headline:
    states = [all_targets(found)[name].state for name in OF_QUALITY]
    missed = states.count(TargetState.MISSED)
    counts = {"missed": missed, "met": states.count(TargetState.MET), "all": len(states)}
    if missed:
        return Headline(TargetState.MISSED, _("No, %(missed)s of %(all)s off target") % counts)
    # Being fast and consistent says nothing of being right.
    if not found.targets.citation_quality.is_known:
        return Headline(TargetState.TOO_LITTLE, _("Too little data"))
    return Headline(TargetState.MET, _("Yes, %(met)s of %(all)s on target") % counts)


def gauge(month: Month) -> Gauge:
    cap = month.cap_idr
    return Gauge(bar_width(month.spent_idr, cap), bar_width(month.forecast_idr or 0, cap))


def _goal(name: str, target: Target) -> str:
    if name == "module_completion":
        return _("Target: no fall")
    sign = "≤" if name == "latency_p95_ms" else "≥"
    return _("Target: %(goal)s") % {"goal": f"{sign} {MEASURES[name].show(target.goal or 0)}"}


def _sample(name: str, target: Target) -> str:
    count = number(target.sample)
    if target.sample < target.least_sample:
        count = _("%(count)s of %(least)s needed") % {"count": count, "least": target.least_sample}
    return f"{MEASURES[name].counted}: {count}"


def _note(name: str, target: Target, found: Figures) -> str:
    show = MEASURES[name].show
    if target.goal is None and target.sample >= target.least_sample:
        return _("Too few in the period before to compare with.")
    if not target.is_known:
        return ""
    if name == "module_completion":
        return _("The period before: %(share)s") % {"share": show(target.goal or 0)}
    if name == "latency_p95_ms" and found.first_text_p95_ms is not None:
        return _("First text: %(time)s") % {"time": seconds(found.first_text_p95_ms)}
    if name == "citation_quality" and (target.value or 0) < CITATION_FLOOR:
        return _("Failing: below %(floor)s") % {"floor": show(CITATION_FLOOR)}
    return ""
