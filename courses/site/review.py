"""A student's daily review, and where they and their cohort stand."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from common.versions import state_digest
from content.questions import MAX_ANSWER_TEXT
from courses.access import cohort_for, course_for, taught_cohort
from courses.models import Subject
from courses.progress.deck import Deck, Flashcard
from courses.progress.firmness import cohort_items, section_standings
from courses.progress.gradebook import students_of
from courses.progress.overview import overview
from courses.quizzes.paper import PaperItem
from courses.quizzes.review import Verdict, lesson_links, review_question
from courses.quizzes.sheet import BadResponse, answer_fields, changed_responses
from courses.repetition import record_answers, today_for
from courses.views import request_user

SECTIONS_A_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def review_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show what is due next, or take the answer to it. A form can name nothing else."""
    user = request_user(request)
    deck = Deck(user, overview(user, cohort_for(user, course_for(user, slug))))
    due = deck.next_prompt()
    if request.method != "POST":
        return _render(request, deck, _prompt_context(*due) if due else {})
    if due is None or request.POST.get("prompt") != _digest(*due):
        messages.warning(request, _("That one was already answered, or it has just been changed."))
        return redirect("review", slug)
    subject, prompt = due
    if isinstance(prompt, PaperItem):
        return _mark_question(request, deck, subject, prompt)
    if (recalled := request.POST.get("recalled")) in ("yes", "no"):
        record_answers(user, deck.course, {subject: recalled == "yes"}, in_review=True)
    return redirect("review", slug)


@require_safe
@login_required
def cohort_review_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    cohort = taught_cohort(user, pk)
    sections = section_standings(cohort_items(cohort), today_for(user, cohort.course))
    page = Paginator(sections, SECTIONS_A_PAGE).get_page(request.GET.get("page"))
    students = [enrolment.user for enrolment in students_of(cohort)]
    rows = [(section, [s for s in students if s.pk in section.shaky]) for section in page]
    return render(request, "review/cohort.html", {"cohort": cohort, "page": page, "rows": rows})


def _mark_question(
    request: HttpRequest, deck: Deck, subject: Subject, item: PaperItem
) -> HttpResponse:
    try:
        response = changed_responses(request.POST, [item]).get("1", [])
    except BadResponse as error:
        messages.error(request, str(error))
        return _render(request, deck, _prompt_context(subject, item), HTTPStatus.BAD_REQUEST)
    marked = review_question(1, item, response, lesson_links(deck.user, [item]).get(item.lesson_id))
    is_right = marked.verdict is Verdict.RIGHT
    record_answers(deck.user, deck.course, {subject: is_right}, in_review=True)
    return _render(request, deck, {"review": {"questions": [marked]}})


def _prompt_context(subject: Subject, prompt: Flashcard | PaperItem) -> dict[str, Any]:
    context = {"prompt": _digest(subject, prompt), "longest_answer": MAX_ANSWER_TEXT}
    if isinstance(prompt, Flashcard):
        return context | {"card": prompt}
    return context | {"blank": answer_fields([prompt], {})[0]}


def _digest(subject: Subject, prompt: Flashcard | PaperItem) -> str:
    """Name a prompt, and tell nothing of its key."""
    shown = prompt.answer if isinstance(prompt, Flashcard) else answer_fields([prompt], {})
    return state_digest([repr(subject), repr(shown)])


def _render(
    request: HttpRequest, deck: Deck, context: dict[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    sections = section_standings(deck.items(), deck.today)
    context |= {
        "course": deck.course,
        "quiz": {"course": deck.course},
        "workload": deck.workload,
        "shaky": [section for section in sections if section.shaky],
        "firm": [section for section in sections if section.firm],
    }
    return render(request, "review/review.html", context, status=status)
