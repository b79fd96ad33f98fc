"""Staff's side of assignments: a cohort's queue, marking a try, and one student's dates and log."""

from datetime import datetime
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from courses.access import taught_cohort
from courses.assignments import marks, queue
from courses.assignments.extensions import set_extension
from courses.assignments.forms import ExtensionForm, MarkForm
from courses.assignments.queue import Stage
from courses.assignments.status import work_status
from courses.models import Assignment, Cohort, Mark, Role, Submission
from courses.models.user import named
from courses.views import request_user
from text.clean import clean

ROWS_A_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def queue_page(request: HttpRequest, pk: int) -> HttpResponse:
    """List a cohort's work at one stage. A post releases the held marks that the list covers."""
    user, seen_at = request_user(request), timezone.now()
    cohort = taught_cohort(user, pk)
    assignments = list(queue.assignments_in(cohort).only("title"))
    chosen = next(
        (row for row in assignments if str(row.pk) == request.GET.get("assignment")), None
    )
    text, is_found = _search(request)
    work = queue.cohort_work(user, cohort).filter(is_found | Q(receipt=text.upper()))
    work = work.filter(assignment=chosen) if chosen else work
    if request.method == "POST":
        return _release_all(request, work)
    stage = next((stage for stage in Stage if stage == request.GET.get("stage")), Stage.TO_MARK)
    context = {
        "cohort": cohort,
        "assignments": assignments,
        "chosen": chosen,
        "text": text,
        "stage": stage,
        "stages": queue.stage_counts(work),
        "page": _page(request, queue.at_stage(work, stage)),
        "seen_at": seen_at.isoformat(),
    }
    return render(request, "assignments/queue.html", context)


def _release_all(request: HttpRequest, work: QuerySet[Submission]) -> HttpResponse:
    """A mark that was saved after the list was shown stays held."""
    try:
        seen_at: datetime = forms.DateTimeField().clean(request.POST.get("seen_at"))
    except ValidationError:
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    seen = Mark.objects.filter(submission__in=work, marked_at__lte=seen_at)
    count = marks.release_marks(seen, request_user(request))
    text = ngettext("%(count)d mark was released.", "%(count)d marks were released.", count)
    messages.success(request, text % {"count": count})
    return redirect(request.get_full_path())


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def marking_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    markable = Submission.objects.markable_by(user).select_related("user", "assignment__course")
    work = get_object_or_404(markable, pk=pk)
    cohort = work.user.enrolments.get(course=work.assignment.course, role=Role.STUDENT).cohort
    assert cohort is not None
    mark, is_stale = marks.mark_of(work), False
    form = MarkForm(request.POST.copy() if request.method == "POST" else None, mark)
    if form.is_valid():
        version, reason = form.cleaned_data["version"], form.cleaned_data["reason"]
        release = "release" in request.POST
        try:
            saved = marks.save_mark(work, user, form.verdict(), version, release, reason)
        except marks.StaleMark as stale:
            mark, is_stale = stale.mark, True
            form.data["version"] = mark.version  # type: ignore[index]
        except ValidationError as error:
            form.add_error("reason" if error.code == "no_reason" else None, error)
        else:
            return _after_marking(request, cohort, saved)
    tries = markable.filter(user=work.user, assignment=work.assignment).exclude(pk=work.pk)
    context = {
        "cohort": cohort,
        "assignment": work.assignment,
        "work": work,
        "mark": mark,
        "form": form,
        "is_stale": is_stale,
        "other_tries": tries.select_related("mark"),
        "changes": work.changes.select_related("author"),
    }
    status = HTTPStatus.CONFLICT if is_stale else HTTPStatus.OK
    return render(request, "assignments/marking.html", context, status=status)


def _after_marking(request: HttpRequest, cohort: Cohort, mark: Mark) -> HttpResponse:
    if mark.released_at:
        text = _("Saved. %(name)s can see this mark now.")
    else:
        text = _("Saved and held. %(name)s sees nothing of it until it is released.")
    messages.success(request, text % {"name": mark.submission.user.display_name})
    address = reverse("marking-queue", args=[cohort.pk])
    return redirect(f"{address}?assignment={mark.submission.assignment_id}")


@require_safe
@login_required
def results_page(request: HttpRequest, cohort_pk: int, pk: int) -> HttpResponse:
    cohort, assignment = _taught_assignment(request, cohort_pk, pk)
    text, is_found = _search(request)
    page = _page(request, queue.students_for(request_user(request), cohort).filter(is_found))
    context = {
        "cohort": cohort,
        "assignment": assignment,
        "deadlines": assignment.deadlines_in(cohort),
        "text": text,
        "page": page,
        "rows": queue.students_work(assignment, list(page)),
    }
    return render(request, "assignments/results.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def student_page(request: HttpRequest, cohort_pk: int, pk: int, user_pk: int) -> HttpResponse:
    user = request_user(request)
    cohort, assignment = _taught_assignment(request, cohort_pk, pk)
    student = get_object_or_404(queue.students_for(user, cohort), user=user_pk).user
    form = None
    if usual := assignment.deadlines_in(cohort).due_at:
        given = assignment.extensions.filter(user=student).values("due_at").first()
        form = ExtensionForm(
            request.POST if request.method == "POST" else None, usual, initial=given
        )
        if form.is_valid():
            set_extension(student, assignment, cohort, form.cleaned_data["due_at"], user)
            messages.success(request, _("Saved. It applies to this student at once."))
            return redirect(request.path)
    tries = queue.cohort_work(user, cohort).filter(user=student, assignment=assignment)
    context = {
        "cohort": cohort,
        "assignment": assignment,
        "student": student,
        "status": work_status(student, assignment, cohort),
        "tries": tries.select_related("mark"),
        "form": form,
        "changes": assignment.changes.filter(user=student).select_related("author"),
    }
    return render(request, "assignments/student.html", context)


def _taught_assignment(request: HttpRequest, cohort_pk: int, pk: int) -> tuple[Cohort, Assignment]:
    cohort = taught_cohort(request_user(request), cohort_pk)
    return cohort, get_object_or_404(queue.assignments_in(cohort), pk=pk)


def _search(request: HttpRequest) -> tuple[str, Q]:
    text = clean(request.GET.get("q", "")).strip()[:200]
    return text, named(text)


def _page(request: HttpRequest, rows: QuerySet[Any]) -> Any:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
