"""Staff pages: a cohort's results in a quiz, one student's attempts, and changes to them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from common.times import validate_year
from courses.access import taught_cohort
from courses.activities.grades import BULKY_FIELDS, Grade, quiz_grade
from courses.adminkit.base import clean_line
from courses.models import Attempt, Cohort, Enrolment, Extension, MarkAction, Quiz, User
from courses.models.user import named
from courses.progress.gradebook import students_of
from courses.quizzes.attempts import finish_overdue
from courses.quizzes.overrides import override_attempt
from courses.quizzes.review import full_review
from courses.quizzes.status import quiz_status
from courses.views import request_user
from text.clean import clean

STUDENTS_A_PAGE = 100
CHANGES_A_PAGE = 100


@dataclass(frozen=True)
class StudentResult:
    student: User
    attempts: list[Attempt]
    has_extension: bool
    grade: Grade

    @property
    def is_running(self) -> bool:
        return any(attempt.finished_at is None for attempt in self.attempts)


class ExtensionForm(forms.ModelForm[Extension]):
    """A student's extension. It sets totals, so sending it twice gives no more than once."""

    class Meta:
        model = Extension
        fields = ["attempts", "minutes", "closes_at"]
        widgets = {"closes_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}

    def __init__(self, *args: Any, quiz: Quiz, closes_at: datetime | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.closes_at = closes_at
        zone = {"zone": timezone.localtime().tzname()}
        fields = self.fields
        fields["attempts"].help_text = _("In all, on top of what everyone has.")
        fields["minutes"].help_text = _("For each attempt, also one that is under way.")
        fields["closes_at"].help_text = _("A later closing for this student, in %(zone)s.") % zone
        fields["closes_at"].validators.append(validate_year)
        limits = {"attempts": quiz.attempt_limit, "minutes": quiz.time_limit}
        for name, limit in (limits | {"closes_at": closes_at}).items():
            if not limit:
                del fields[name]

    def clean_closes_at(self) -> datetime | None:
        wanted: datetime | None = self.cleaned_data["closes_at"]
        is_new = "closes_at" in self.changed_data
        if is_new and wanted and self.closes_at and wanted <= self.closes_at:
            raise forms.ValidationError(_("This is no later than the quiz closes for everyone."))
        return wanted


class OverrideForm(forms.Form):
    action = forms.TypedChoiceField(
        label=gettext_lazy("Change"),
        coerce=MarkAction,
        choices=[
            (MarkAction.OVERRIDDEN, gettext_lazy("Give it another score")),
            (MarkAction.VOIDED, gettext_lazy("Void it, and give the attempt back")),
            (MarkAction.RESTORED, gettext_lazy("Count what its answers earn")),
        ],
    )
    score = forms.DecimalField(
        label=gettext_lazy("score"), required=False, min_value=0, max_value=100, decimal_places=2
    )
    reason = forms.CharField(
        label=gettext_lazy("Why"), max_length=500, help_text=gettext_lazy("The student reads this.")
    )

    def clean_reason(self) -> str:
        return clean_line(self, "reason")

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("action") is MarkAction.OVERRIDDEN and data.get("score", 0) is None:
            self.add_error("score", _("Give a score from 0 to 100."))


def _taught_quiz(request: HttpRequest, cohort_pk: int, pk: int) -> tuple[Cohort, Quiz]:
    user = request_user(request)
    cohort = taught_cohort(user, cohort_pk)
    return cohort, get_object_or_404(cohort.course.quizzes.shown_to(user), pk=pk)


@require_safe
@login_required
def results_page(request: HttpRequest, cohort_pk: int, pk: int) -> HttpResponse:
    cohort, quiz = _taught_quiz(request, cohort_pk, pk)
    text = clean(request.GET.get("q", "")).strip()[:200]
    pages = Paginator(students_of(cohort).filter(named(text)), STUDENTS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    results = _results(quiz, list(page))
    context = {"cohort": cohort, "quiz": quiz, "text": text, "page": page, "results": results}
    return render(request, "quizzes/results.html", context)


def _results(quiz: Quiz, students: list[Enrolment]) -> list[StudentResult]:
    users = [student.user for student in students]
    attempts = defaultdict(list)
    for attempt in quiz.attempts.filter(user__in=users).defer(*BULKY_FIELDS).order_by("pk"):
        attempts[attempt.user_id].append(attempt)
    extensions = quiz.extensions.exclude(minutes=0, attempts=0, closes_at=None)
    extended = set(extensions.values_list("user", flat=True))
    grades = {user: quiz_grade(quiz.grade_method, attempts[user.pk]) for user in users}
    return [
        StudentResult(user, attempts[user.pk], user.pk in extended, grades[user]) for user in users
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def student_page(request: HttpRequest, cohort_pk: int, pk: int, user_pk: int) -> HttpResponse:
    cohort, quiz = _taught_quiz(request, cohort_pk, pk)
    student = get_object_or_404(students_of(cohort), user=user_pk).user
    extension = quiz.extensions.filter(user=student).first()
    data = request.POST if request.method == "POST" else None
    form = ExtensionForm(data, instance=extension, quiz=quiz, closes_at=quiz.closing_in(cohort))
    if form.is_valid():
        values = form.cleaned_data | {"given_by": request_user(request)}
        quiz.extensions.update_or_create(user=student, defaults=values)
        messages.success(request, _("Saved. It applies to this student at once."))
        return redirect(request.path)
    finish_overdue(student.attempts.filter(quiz=quiz))
    status = quiz_status(student, quiz)
    context = {
        "cohort": cohort,
        "quiz": quiz,
        "student": student,
        "standing": status,
        "extension": extension,
        "form": form,
    }
    return render(request, "quizzes/student.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def student_attempt_page(
    request: HttpRequest, cohort_pk: int, pk: int, attempt_pk: int
) -> HttpResponse:
    cohort, quiz = _taught_quiz(request, cohort_pk, pk)
    attempts = quiz.attempts.filter(user__in=students_of(cohort).values("user"))
    attempt = get_object_or_404(attempts, pk=attempt_pk)
    review = full_review(attempt, request_user(request))
    form = OverrideForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        override_attempt(attempt.pk, author=request_user(request), **form.cleaned_data)
        messages.success(request, _("Saved. It applies to this student at once."))
        return redirect(request.path)
    context = {
        "cohort": cohort,
        "quiz": quiz,
        "student": attempt.user,
        "review": review,
        "changes": attempt.changes.select_related("author"),
        "form": form,
    }
    return render(request, "quizzes/student_attempt.html", context)


@require_safe
@login_required
def log_page(request: HttpRequest, cohort_pk: int, pk: int) -> HttpResponse:
    cohort, quiz = _taught_quiz(request, cohort_pk, pk)
    is_ours = Q(attempt=None) | Q(attempt__user__in=students_of(cohort).values("user"))
    changes = quiz.mark_changes.filter(is_ours).select_related("author", "attempt__user")
    changes = changes.defer(*(f"attempt__{name}" for name in BULKY_FIELDS))
    page = Paginator(changes, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "quizzes/log.html", {"cohort": cohort, "quiz": quiz, "page": page})
