"""The admin's upload page. A preview is the import itself, rolled back, so the two can't differ."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from courses.views import request_user
from formats.base.errors import ImportRefused, UnreadableFile
from transfer.tables.outcome import RowAction, TableReport
from transfer.uploads.table_forms import FORMS, TableUploadForm

SHOWN_LINES = 500
SHOWN_NOTES = 100


def table_upload_view(request: HttpRequest) -> HttpResponse:
    user, kind = request_user(request), request.GET.get("kind", "roster")
    if not user.is_editor:
        raise PermissionDenied
    if kind not in FORMS:
        raise Http404
    if request.method != "POST":
        return _page(request, kind, FORMS[kind](user))
    form, is_saving = FORMS[kind](user, request.POST, request.FILES), "save" in request.POST
    if not form.is_valid():
        return _page(request, kind, form)
    try:
        outcome = _store(form, is_saving)
    except (ImportRefused, UnreadableFile) as error:
        return _page(request, kind, form, faults=str(error).splitlines())
    if not is_saving:
        return _page(request, kind, form, **_preview(outcome))
    details = {"file": form.cleaned_data["upload"].name, "summary": outcome.summary}
    messages.success(request, _("%(file)s is saved. %(summary)s") % details)
    return redirect(f"{request.path}?kind={kind}")


@transaction.atomic
def _store(form: TableUploadForm, is_saving: bool) -> TableReport:
    """Run the import, and roll it back for a preview. Mail and tasks go out only on commit."""
    outcome = form.store(form.cleaned_data["target"], form.cleaned_data["upload"])
    transaction.set_rollback(not is_saving)
    return outcome


def _preview(outcome: TableReport) -> dict[str, Any]:
    lines = sorted(outcome.lines, key=lambda line: list(RowAction).index(line.action))
    return {
        "outcome": outcome,
        "lines": lines[:SHOWN_LINES],
        "more_lines": len(lines[SHOWN_LINES:]),
        "notes": outcome.notes[:SHOWN_NOTES],
        "more_notes": len(outcome.notes[SHOWN_NOTES:]),
    }


def _page(request: HttpRequest, kind: str, form: TableUploadForm, **more: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {
        "title": _("Upload a file"),
        "kinds": {name: cls.title for name, cls in FORMS.items()},
        "kind": kind,
        "form": form,
    }
    template = "preview" if "outcome" in more else "upload"
    return TemplateResponse(request, f"admin/tables/{template}.html", context | more)
