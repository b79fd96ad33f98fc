"""The turns behind a figure."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.dashboard.breakdowns import NONE
from budgets.dashboard.selection import Selection, SelectionForm
from budgets.dashboard.tables import Cell, Table, number_cell, rupiah_cell, text_cell
from budgets.figures.display import SOURCES, score, seconds
from budgets.figures.measures import FAILURES
from budgets.models import (
    Cause,
    HandoffMetric,
    InferenceMetric,
    ToolAttempt,
    ToolOutcome,
    TurnMetric,
)
from budgets.models.attempts import COUNTED_AS, COUNTED_OUTCOMES
from budgets.models.turns import ANSWERED_BY, RATED_DOWN, RATED_UP, THEN_DECLINED
from courses.models import Course

_SAVED = F("saved_by_reuse_idr") + F("saved_by_refusal_idr") + F("saved_by_compaction_idr")
_CALLS = InferenceMetric.objects.filter(turn_id=OuterRef("pk"))
_JUDGED = _CALLS.filter(citation_quality__isnull=False)

ONLY: dict[str, tuple[Any, Any]] = {
    "up": (_("Rated helpful"), RATED_UP),
    "down": (_("Rated unhelpful"), RATED_DOWN),
    "searched_again": (_("Searched again"), Q(searched_again=True)),
    "then_declined": (_("Searched again, then declined"), THEN_DECLINED),
    "cited": (_("Cited answers"), Q(is_cited=True)),
    "failed": (_("A model call failed"), Exists(_CALLS.filter(outcome__in=FAILURES))),
    "judged": (_("Judged answers"), Exists(_JUDGED)),
    "compared": (_("Repeated questions"), Q(similarity__isnull=False)),
    "fresh": (_("Repeated, and not reused"), Q(fresh_similarity__isnull=False)),
    "compacted": (_("With a context"), Q(context_tokens_after__gt=0)),
    "reuse": (_("Saved by reuse"), Q(saved_by_reuse_idr__gt=0)),
    "saved": (_("With any saving"), ~Q(saved=0)),
    "handoff": (_("With a handoff"), Exists(HandoffMetric.objects.filter(turn_id=OuterRef("pk")))),
}
ORDERS: dict[str, tuple[Any, Any]] = {
    "": (_("Newest"), F("timestamp").desc()),
    "cost": (_("Costliest"), F("cost_idr").desc()),
    "latency": (_("Slowest"), F("latency_ms").desc(nulls_last=True)),
    "quality": (_("Worst cited"), F("quality").asc()),
    "similarity": (_("Least alike"), F("similarity").asc()),
    "fresh_similarity": (_("Least alike, without reuse"), F("fresh_similarity").asc()),
    "context": (_("Largest context"), F("context_tokens_after").desc()),
    "saving": (_("Most saved"), F("saved").desc()),
}
_OUTCOMES = {
    **{outcome: Q(counted_as=outcome) for outcome in COUNTED_OUTCOMES},
    "replayed": Q(replay__gt=0),
    "let_pass": Q(replay__gt=F("budget")) & ~Q(outcome=ToolOutcome.REFUSED),
}


def _choice_field(label: Any, choices: Iterable[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", _("All")), *choices], required=False)


def _hidden_field(label: Any) -> forms.CharField:
    """A filter that is set by a figure's link, and not by hand."""
    return forms.CharField(label=label, max_length=255, required=False, widget=forms.HiddenInput)


class TurnsForm(SelectionForm):
    only = _choice_field(_("Turns"), [(name, label) for name, (label, _condition) in ONLY.items()])
    source = _choice_field(_("Source"), [(name or NONE, label) for name, label in SOURCES.items()])
    cause = _choice_field(_("Cause"), Cause.choices)
    order = forms.ChoiceField(
        label=_("Order"), choices=[(name, pair[0]) for name, pair in ORDERS.items()], required=False
    )
    model = _hidden_field(_("Model"))
    provider = _hidden_field(_("Provider"))
    purpose = _hidden_field(_("Purpose"))
    tool = _hidden_field(_("Tool"))
    outcome = forms.ChoiceField(
        label=_("Outcome"),
        choices=[(name, name) for name in _OUTCOMES],
        required=False,
        widget=forms.HiddenInput,
    )
    main_tool = _hidden_field(_("Tool called most"))
    troubled_tool = _hidden_field(_("Tool in trouble"))
    sender = _hidden_field(_("Handed over by"))
    receiver = _hidden_field(_("Handed over to"))

    def turns(self, selection: Selection) -> QuerySet[TurnMetric]:
        given = self.cleaned_data
        quality = Subquery(_JUDGED.order_by("-timestamp").values("citation_quality")[:1])
        rows = TurnMetric.objects.annotate(saved=_SAVED, quality=quality, answered_by=ANSWERED_BY)
        turns = rows.filter(
            selection.period.holds("timestamp"),
            Q(course=selection.course) if selection.course else Q(),
            *self._conditions(),
            is_simulated=selection.is_simulated,
            **self._filters("cause", "main_tool", "troubled_tool"),
        )
        return turns.order_by(ORDERS[given["order"]][1], "-timestamp", "pk")

    def _conditions(self) -> Iterator[Any]:
        given, of_turn = self.cleaned_data, {"turn_id": OuterRef("pk")}
        if source := self._filters("source"):
            yield Q(answered_by=source["source"])
        if given["only"]:
            yield ONLY[given["only"]][1]
        call = self._filters("model", "purpose")
        if given["provider"]:
            call["entry__provider"] = given["provider"]
        if call:
            failed = Q(outcome__in=FAILURES) if given["only"] == "failed" else Q()
            yield Exists(_CALLS.exclude(model="").filter(failed, **call))
        if given["tool"] or given["outcome"]:
            outcome = _OUTCOMES.get(given["outcome"], Q())
            attempts = ToolAttempt.objects.alias(counted_as=COUNTED_AS)
            yield Exists(attempts.filter(outcome, **of_turn, **self._filters("tool")))
        if route := self._filters("sender", "receiver"):
            yield Exists(HandoffMetric.objects.filter(**of_turn, **route))

    def _filters(self, *names: str) -> dict[str, str]:
        values = {name: self.cleaned_data[name] for name in names}
        return {name: "" if value == NONE else value for name, value in values.items() if value}


def turns_table(turns: Iterable[TurnMetric]) -> Table:
    columns = [_("Time"), _("Course"), _("Source"), _("Cost"), _("Latency"), _("First text")]
    columns += [_("Citation quality"), _("Similarity"), _("Context before"), _("Context after")]
    columns += [_("Estimated saving"), _("Cause"), _("Tool"), _("Rating"), _("Turn")]
    slugs = dict(Course.objects.values_list("pk", "slug"))
    return Table("turns", _("Turns"), columns, [_row(turn, slugs) for turn in turns])


def _row(turn: Any, slugs: dict[int, str]) -> list[Cell]:
    moment = turn.timestamp.astimezone(timezone.get_default_timezone())
    page = reverse("turn-why", args=[turn.pk])
    return [
        Cell(f"{moment:%Y-%m-%d %H:%M:%S}", date_format(moment, "j M, H:i"), page),
        text_cell(slugs.get(turn.course_id, f"#{turn.course_id}")),
        text_cell(SOURCES.get(turn.answered_by, turn.answered_by)),
        rupiah_cell(turn.cost_idr),
        number_cell(turn.latency_ms, seconds),
        number_cell(turn.first_text_ms, seconds),
        number_cell(turn.quality, score),
        number_cell(turn.similarity, score),
        number_cell(turn.context_tokens_before or None),
        number_cell(turn.context_tokens_after or None),
        rupiah_cell(turn.saved),
        text_cell(turn.get_cause_display()),
        text_cell(turn.main_tool),
        text_cell(_ratings(turn)),
        Cell(str(turn.pk), str(turn.pk)[:8]),
    ]


def _ratings(turn: TurnMetric) -> str:
    """The ratings of a turn's replaced replies, and then of its newest."""
    labels = {"up": gettext("Helpful"), "down": gettext("Not helpful")}
    given = [*["down"] * turn.was_rated_down, *["up"] * turn.was_rated_up, turn.rating]
    return ", ".join(labels[rating] for rating in dict.fromkeys(given) if rating)
