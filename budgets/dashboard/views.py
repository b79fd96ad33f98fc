from http import HTTPStatus
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from budgets.alerts.checks import standing_alerts
from budgets.dashboard import verdicts
from budgets.dashboard.access import ops_required
from budgets.dashboard.breakdowns import EXPORTS, Breakdowns
from budgets.dashboard.hints import build_hints
from budgets.dashboard.selection import Selection, SelectionForm
from budgets.dashboard.statement import StatementForm
from budgets.dashboard.tables import Table
from budgets.dashboard.trends import Trends, changes_in
from budgets.dashboard.turns import TurnsForm, turns_table
from budgets.figures import figures
from budgets.figures.display import format_period
from budgets.figures.health import current_health
from budgets.figures.simulated import has_simulated

MOST_DAYS_DRAWN = 62
TURNS_A_PAGE = 50
MOST_TURNS_EXPORTED = 10_000


@require_safe
@ops_required
def overview(request: HttpRequest) -> HttpResponse:
    if not (form := SelectionForm(request.GET)).is_valid():
        return _bad_request(request, form)
    selection = form.page_selection()
    found, now = (
        figures(selection.period, selection.course_id, selection.is_simulated),
        current_health(),
    )
    default = "week" if len(found.days) > MOST_DAYS_DRAWN else "day"
    is_weekly = request.GET.get("by", default) == "week"
    changes = changes_in(selection.period, selection.course_id)
    context = {
        "alerts": standing_alerts(),
        "found": found,
        "health": now,
        "budget": verdicts.budget_verdict(found.month),
        "gauge": verdicts.gauge(found.month),
        "quality": verdicts.quality_verdict(found),
        "of_quality": verdicts.OF_QUALITY,
        "cards": verdicts.target_cards(found, selection),
        "hints": build_hints(found, now, selection),
        "is_weekly": is_weekly,
        "changes": changes,
        "trends": Trends(found, selection, found.weeks if is_weekly else found.days, changes),
        "tables": Breakdowns(found, selection),
        "month_turns": selection.during(found.month.period).turns_url(order="cost"),
    }
    return render(request, "ops/overview.html", _base_context(form, selection) | context)


@require_safe
@ops_required
def export(request: HttpRequest, name: str) -> HttpResponse:
    if name not in EXPORTS:
        raise Http404
    if not (form := SelectionForm(request.GET)).is_valid():
        return _bad_request(request, form)
    selection = form.page_selection()
    found = figures(selection.period, selection.course_id, selection.is_simulated)
    return _csv_response(getattr(Breakdowns(found, selection), name)(), selection)


@require_safe
@ops_required
def turns(request: HttpRequest) -> HttpResponse:
    if not (form := TurnsForm(request.GET)).is_valid():
        return _bad_request(request, form)
    selection = form.page_selection()
    rows = form.turns(selection)
    if request.GET.get("format") == "csv":
        return _csv_response(turns_table(rows[:MOST_TURNS_EXPORTED]), selection)
    page = Paginator(rows, TURNS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "table": turns_table(page), "most_exported": MOST_TURNS_EXPORTED}
    return render(request, "ops/turns.html", _base_context(form, selection) | context)


@require_safe
@ops_required
def statement(request: HttpRequest) -> HttpResponse:
    if not (form := StatementForm(request.GET)).is_valid():
        return _bad_request(request, form)
    if request.GET.get("format") == "csv":
        return form.table().as_csv("{month:%Y-%m}-{zone}".format_map(form.cleaned_data))
    return render(request, "ops/statement.html", {"form": form, "table": form.table()})


def _base_context(form: SelectionForm, selection: Selection) -> dict[str, Any]:
    if not (selection.is_simulated or has_simulated()):
        del form.fields["students"]
    subject = f"{selection.course or _('All courses')} · {format_period(selection.period)}"
    return {"form": form, "selection": selection, "subject": subject}


def _csv_response(table: Table, selection: Selection) -> HttpResponse:
    course = [selection.course.slug] if selection.course else []
    suffix = "-".join([*course, str(selection.period.first), str(selection.period.last)])
    return table.as_csv(suffix, selection.is_simulated)


def _bad_request(request: HttpRequest, form: forms.Form) -> HttpResponse:
    return render(request, "ops/refused.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)
