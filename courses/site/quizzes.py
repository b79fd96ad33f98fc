"""A student's pages: a quiz, an attempt under way, and its review."""

from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from common.storage import open_whole
from content.questions import MAX_ANSWER_TEXT
from courses.models import Attempt, Quiz
from courses.progress.overview import overview
from courses.quizzes import attempts, sheet
from courses.quizzes.limits import quiz_cohort
from courses.quizzes.marking import paper_items
from courses.quizzes.pictures import picture_for
from courses.quizzes.remarking import pending_remarking
from courses.quizzes.review import review_for
from courses.quizzes.status import QuizState, quiz_status
from courses.views import request_user
from text.clean import clean

_form_page = require_http_methods(["GET", "HEAD", "POST"])


@_form_page
@never_cache
@login_required
def quiz_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    quiz = attempts.quiz_for(user, pk)
    if request.method == "POST":
        return _stop(request, quiz) if "stop" in request.POST else _start(request, quiz)
    attempts.finish_overdue(user.attempts.filter(quiz=quiz))
    status = quiz_status(user, quiz)
    is_early = status.state in (QuizState.LOCKED, QuizState.UPCOMING)
    context = {
        "quiz": quiz,
        "standing": status,
        "obstacle": attempts.start_obstacle(status),
        # Instructions may hold a case for the questions, so they wait until the quiz opens.
        "description": "" if is_early else quiz.description,
        "changes": quiz.mark_changes.filter(attempt__user=user),
        "waits_for_marking": not user.viewing_as
        and Quiz.objects.editable_by(user).filter(pk=pk).exists()
        and pending_remarking(quiz) is not None,
        "taught": [] if user.viewing_as else quiz.course.cohorts.taught_by(user),
    }
    return render(request, "quizzes/quiz.html", context)


def _start(request: HttpRequest, quiz: Quiz) -> HttpResponse:
    try:
        return redirect(attempts.start_attempt(request_user(request), quiz))
    except attempts.CannotStart as refusal:
        messages.error(request, str(refusal))
        return redirect(quiz)


def _stop(request: HttpRequest, quiz: Quiz) -> HttpResponse:
    user = request_user(request)
    attempts.stop_trying(user, quiz)
    return redirect(user.attempts.filter(quiz=quiz).order_by("pk").last() or quiz)


@_form_page
@never_cache
@login_required
def attempt_page(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = attempts.attempt_for(request_user(request), pk)
    if request.method == "POST":
        _submit(request, attempt)
        return redirect(attempt)
    attempts.start_clock(attempt)
    receipt = attempts.record_responses(pk, {})
    if receipt.attempt.finished_at:
        return _review_page(request, attempt)
    context = {
        "attempt": attempt,
        "quiz": attempt.quiz,
        "blanks": sheet.answer_fields(paper_items(attempt), receipt.attempt.responses),
        "deadline": receipt.deadline,
        "seconds_left": _seconds_until(receipt.deadline),
        "longest_answer": MAX_ANSWER_TEXT,
    }
    return render(request, "quizzes/attempt.html", context)


def _submit(request: HttpRequest, attempt: Attempt) -> None:
    try:
        changes = sheet.changed_responses(request.POST, paper_items(attempt))
    except sheet.BadResponse as refusal:
        messages.error(request, str(refusal))
        return
    receipt = attempts.record_responses(attempt.pk, changes, finish="finish" in request.POST)
    if receipt.was_late:
        late = _("Your last changes came after the attempt had ended, so they do not count.")
        messages.warning(request, late)
    elif not receipt.attempt.finished_at:
        messages.success(request, _("Your answers are saved."))


def _review_page(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    user, quiz = request_user(request), attempt.quiz
    status = quiz_status(user, quiz)
    course = overview(user, quiz_cohort(user, quiz.course))
    following = course.after(status.url) or course.resume
    context = {
        "attempt_id": attempt.pk,
        "quiz": quiz,
        "review": review_for(user, attempt.pk),
        "standing": status,
        "changes": attempt.changes.all(),
        # The chat reviews the latest attempt.
        "help_url": quiz.course.has_assistant
        and attempt == status.attempts[-1]
        and reverse("chat", args=[quiz.course.slug]),
        "following": following if following and following.url != status.url else None,
    }
    return render(request, "quizzes/review.html", context)


@require_POST
@login_required
def save_answers(request: HttpRequest, pk: int) -> JsonResponse:
    """Save the answers that the page's script sends, and reply with the time left."""
    items = paper_items(attempts.attempt_for(request_user(request), pk))
    try:
        changes = sheet.changed_responses(request.POST, items)
    except sheet.BadResponse as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    receipt = attempts.record_responses(pk, changes)
    return JsonResponse(
        {
            "is_finished": receipt.attempt.finished_at is not None,
            "was_late": receipt.was_late,
            "seconds_left": _seconds_until(receipt.deadline),
            "warnings": {n: sheet.answer_warning(items[int(n) - 1], r) for n, r in changes.items()},
        }
    )


@require_safe
@login_required
@cache_control(private=True, max_age=60 * 60)
def quiz_image(request: HttpRequest, ending: str) -> FileResponse:
    if (image := picture_for(request_user(request), clean(ending))) is None:
        raise Http404
    try:
        return FileResponse(open_whole(str(image.file.name)))
    except FileNotFoundError:
        raise Http404 from None


def _seconds_until(deadline: datetime | None) -> float | None:
    return max((deadline - timezone.now()).total_seconds(), 0) if deadline else None
