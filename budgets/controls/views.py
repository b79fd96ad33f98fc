from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from budgets.controls import changes, proposals
from budgets.controls.changes import SWITCH, Author, SettingConflict
from budgets.controls.forms import ScopeForm, SettingsForm, WhatIfForm, hidden_budget_fields
from budgets.controls.whatif import Effect, budgets_in_force, what_if
from budgets.dashboard.access import ops_required
from budgets.dashboard.selection import Selection
from budgets.figures import rollups
from budgets.figures.display import format_period, span
from budgets.figures.simulated import has_simulated
from budgets.figures.sums import from_units
from budgets.models import CourseBudget, Origin, Phase, SettingChange, SettingProposal
from budgets.replay.limits import TOOLS, limits_in
from courses.models import Course
from courses.views import request_user

CHANGES_A_PAGE = 20


@require_http_methods(["GET", "HEAD", "POST"])
@ops_required
def controls(request: HttpRequest) -> HttpResponse:
    if not (scope := ScopeForm(request.GET)).is_valid():
        return render(request, "ops/refused.html", {"form": scope}, status=HTTPStatus.BAD_REQUEST)
    course = scope.cleaned_data["course"]
    course_id = course.pk if course else None
    form = SettingsForm(course_id, request.POST if request.method == "POST" else None)
    if (entries := form.save(_author(request))) is not None:
        _announce(request, *entries)
        return _to_controls(course)
    log = SettingChange.objects.filter(Q(course=course) | Q(course=None) if course else Q())
    log = log.select_related("course", "cohort", "author", "undone_by", "watch").order_by("-pk")
    context = {
        "courses": Course.objects.order_by("title"),
        "course": course,
        "form": form,
        "is_stopped": changes.stored_value(SWITCH),
        "page": Paginator(log, CHANGES_A_PAGE).get_page(request.GET.get("page")),
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "ops/controls.html", context, status=status)


@require_POST
@ops_required
def switch(request: HttpRequest, is_stopped: bool) -> HttpResponse:
    """Stop or start paid calls. It doesn't toggle, so a second tap can't start them again."""
    reason = request.POST.get("reason", "")
    _announce(request, changes.change_setting(SWITCH, is_stopped, _author(request), reason))
    return _to_controls(None)


@require_POST
@ops_required
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(SettingChange, pk=pk)
    with _report_conflicts(request):
        _announce(request, changes.undo_change(entry, _author(request)))
    return _to_controls(entry.course)


@require_POST
@ops_required
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(SettingProposal, pk=pk)
    with _report_conflicts(request):
        _announce(request, proposals.accept(proposal, _author(request)))
    return _to_controls(proposal.course)


@require_POST
@ops_required
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(SettingProposal, pk=pk)
    with _report_conflicts(request):
        proposals.dismiss(proposal)
        messages.success(request, _("Dismissed. It won’t be proposed again for 28 days."))
    return _to_controls(proposal.course)


@require_safe
@ops_required
def what_if_page(request: HttpRequest) -> HttpResponse:
    form = WhatIfForm(request.GET)
    context = _what_if_context(form, form.page_selection()) if form.is_valid() else {}
    hidden = {*TOOLS, *([] if has_simulated() else ["students"])}
    context |= {
        "form": form,
        "filters": [field for field in form if field.name not in hidden],
        "tools": [form[tool] for tool in TOOLS],
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "ops/whatif.html", context, status=status)


def _what_if_context(form: WhatIfForm, selection: Selection) -> dict[str, Any]:
    query = (selection.period, selection.course_id, selection.is_simulated)
    budgets, now = form.budgets(), limits_in(selection.course_id)
    effects, sums = what_if(budgets, *query), rollups.read_sums(*query)
    for tool, limits in now.items():
        form[tool].help_text = f"{tool} · " + _("now %(n)s") % {"n": limits.replays}
    before, after = (budgets_in_force(given, selection.course_id) for given in ({}, budgets))
    rows = [
        (tool, span(before[tool]), span(after[tool]), effects.get(tool, Effect()))
        for tool in now
        if tool in before and (tool in budgets or tool in effects)
    ]
    course = selection.course
    return {
        "selection": selection,
        "subject": f"{course or _('All courses')} · {format_period(selection.period)}",
        "rows": rows,
        "total": sum(effects.values(), Effect()),
        "turns": sums.total("turns"),
        "spent": from_units(sums.total("cost_idr")),
        "application": hidden_budget_fields(budgets, selection.course_id),
        "controls_url": _controls_url(course),
        "is_observing": course and CourseBudget.of(course.pk).phase == Phase.OBSERVE,
    }


def _author(request: HttpRequest) -> Author:
    return Author(Origin.DASHBOARD, request_user(request))


def _announce(request: HttpRequest, *entries: SettingChange | None) -> None:
    for entry in filter(None, entries):
        messages.success(request, _("Changed: %(what)s") % {"what": entry})
    if not any(entries):
        messages.info(request, _("Nothing was changed."))


@contextmanager
def _report_conflicts(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except SettingConflict as conflict:
        messages.error(request, str(conflict))


def _controls_url(course: Course | None) -> str:
    return reverse("ops-controls") + (f"?{urlencode({'course': course.slug})}" if course else "")


def _to_controls(course: Course | None) -> HttpResponse:
    return redirect(_controls_url(course))
