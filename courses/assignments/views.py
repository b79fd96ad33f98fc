"""A student's side of an assignment: their status, the form of their work, and its files."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from common.storage import not_stored_message, open_whole
from courses.access import NotAvailable
from courses.assignments import drafts, uploads
from courses.assignments.forms import WorkForm, web_addresses
from courses.assignments.status import WorkState, work_status
from courses.models import Assignment, AssignmentAction, Cohort, Submission, SubmissionFile, User
from courses.rate_limits import UPLOADS
from courses.views import request_user

logger = logging.getLogger(__name__)


def assignment_context(user: User, assignment: Assignment, cohort: Cohort) -> dict[str, Any]:
    """What an assignment's page shows beside its instructions."""
    status = work_status(user, assignment, cohort)
    is_student = drafts.studied_cohort(user, assignment) is not None
    draft = status.draft
    if is_student and status.state is WorkState.RETRY and not draft:
        with suppress(drafts.NotOpen):
            draft = drafts.open_draft(user, assignment)
    return _form_context(assignment, WorkForm.of(draft), draft) | {
        "status": status,
        "is_student": is_student,
        "corrections": assignment.changes.filter(user=user, action=AssignmentAction.CORRECTED),
        "taught": Cohort.objects.taught_by(user).filter(course=assignment.course_id),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def save_work(request: HttpRequest, pk: int) -> HttpResponse:
    """Save the draft, with a file more or less, and perhaps hand it in. A script gets JSON."""
    user = request_user(request)
    assignments = Assignment.objects.readable_by(user).select_related("course", "published")
    assignment = get_object_or_404(assignments, pk=pk)
    if request.method != "POST":
        return redirect(f"{assignment.get_absolute_url()}#your-work")
    form = WorkForm(request.POST.copy())
    refused: dict[str, Any] = {}
    status = HTTPStatus.BAD_REQUEST
    try:
        if form.is_valid():
            _apply(request, assignment, form)
    except drafts.StaleDraft as stale:
        refused, status = {"other": stale.draft}, HTTPStatus.CONFLICT
        form.data["version"] = stale.draft.version  # type: ignore[index]
    except drafts.NotOpen as obstacle:
        refused, status = {"is_shut": True}, HTTPStatus.GONE
        form.add_error(None, str(obstacle))
    except ValidationError as error:
        status = HTTPStatus.TOO_MANY_REQUESTS if error.code == "rate" else status
        form.add_error("links" if error.code in ("link", "links") else None, error)
    except OSError as error:
        logger.exception("A student's file could not be stored")
        status = HTTPStatus.INSUFFICIENT_STORAGE
        form.add_error(None, not_stored_message(error))
    is_saved = not (form.errors or refused)
    draft = assignment.submissions.filter(user=user, submitted_at=None).first()
    if request.headers.get("Accept") == "application/json":
        return JsonResponse(_record(form, draft), status=HTTPStatus.OK if is_saved else status)
    if not is_saved:
        context = _form_context(assignment, form, draft) | refused | {"is_student": True}
        return render(request, "assignments/work.html", context, status=status)
    if draft:
        return redirect(f"{assignment.get_absolute_url()}#your-work")
    messages.success(request, _("Your work has been handed in."))
    return redirect(assignment)


def _apply(request: HttpRequest, assignment: Assignment, form: WorkForm) -> None:
    """The words are saved first, so that a file or a link that is refused loses none of them."""
    student, data = request_user(request), form.cleaned_data
    version = data["version"]
    if "text" in form.data:
        draft = drafts.save_draft(student, assignment, data["text"], data["links"], version)
        version = form.data["version"] = draft.version  # type: ignore[index]
    if data["remove"]:
        drafts.remove_file(student, assignment, data["remove"])
    for file in request.FILES.getlist("file"):
        _add_file(student, assignment, file)
    if "hand_in" in form.data:
        draft = drafts.open_draft(student, assignment)
        if draft.version != version:
            raise drafts.StaleDraft(draft)
        links = web_addresses(draft.links)
        draft = drafts.save_draft(student, assignment, draft.text, links, version)
        drafts.hand_in(student, assignment, draft.version)


def _add_file(student: User, assignment: Assignment, file: UploadedFile) -> None:
    if not UPLOADS.take(str(student.pk)):
        text = _("You can add %(most)d files an hour. Try again later.")
        raise ValidationError(text % {"most": UPLOADS.most}, "rate")
    drafts.add_file(student, assignment, uploads.check_file(file, str(file.name)))


def _record(form: WorkForm, draft: Submission | None) -> dict[str, Any]:
    """The stored draft and any errors, for the page's script."""
    files = list(draft.files.all()) if draft else []
    return {
        **WorkForm.of(draft).initial,
        "files": render_to_string("assignments/parts/draft_files.html", {"files": files}),
        "error": " ".join(str(text) for errors in form.errors.values() for text in errors),
    }


def _form_context(
    assignment: Assignment, form: WorkForm, draft: Submission | None
) -> dict[str, Any]:
    limits = {
        "files": uploads.MOST_FILES,
        "each": uploads.LARGEST_FILE_MB,
        "total": uploads.LARGEST_TOTAL_MB,
        "accepted": ",".join(uploads.SUFFIXES),
        "refusals": uploads.refusals(),
    }
    return {"assignment": assignment, "form": form, "draft": draft, "limits": limits}


@require_safe
@login_required
@cache_control(private=True, no_store=True)
def submission_file(request: HttpRequest, pk: int) -> FileResponse:
    """Only a photo, which was redrawn or checked, is shown in place. The rest are downloads."""
    row = get_object_or_404(SubmissionFile.objects.readable_by(request_user(request)), pk=pk)
    try:
        content = open_whole(str(row.file.name), row.size)
    except FileNotFoundError:
        raise NotAvailable(_("This file is missing or damaged on the server.")) from None
    kind = row.content_type if row.is_photo else "application/octet-stream"
    return FileResponse(
        content, as_attachment=not row.is_photo, filename=row.name, content_type=kind
    )
