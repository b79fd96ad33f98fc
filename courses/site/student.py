"""The student's home, a course's page, its search and its announcements."""

from dataclasses import dataclass
from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from courses.access import cohort_for, course_for
from courses.assignments.queue import with_waiting_work
from courses.certificates.status import certificate_status
from courses.faq.pages import FAQ_KEY
from courses.mentoring.agenda import next_session
from courses.models import Announcement, Cohort, Course, Lesson, Slot, User
from courses.notices import GLOSSARY_KEY
from courses.progress.deck import Deck, Workload
from courses.progress.overview import Overview, refreshed_overview
from courses.rate_limits import SEARCHES
from courses.search.page_search import LONGEST_SEARCH, search_pages
from courses.views import request_user
from text.clean import clean


@dataclass(frozen=True)
class CourseCard:
    """A student's progress, review, next session and latest announcements in one course."""

    overview: Overview
    workload: Workload
    session: Slot | None
    announcements: list[Announcement]


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    courses = Course.objects.readable_by(user)
    if user.is_ops and not (user.is_superuser or user.reachable_enrolments.exists()):
        return redirect("ops")
    followed = Cohort.objects.followed_by(user).filter(course__in=courses).select_related("course")
    taught = with_waiting_work(Cohort.objects.taught_by(user), user)
    staffed = Course.objects.open_to(user)
    # One card a course, and a mentor has an enrolment for each cohort.
    closed = (
        user.reachable_enrolments.exclude(course__in=courses)
        .select_related("course")
        .order_by("pk")
    )
    context = {
        "desks": [_card(user, cohort) for cohort in followed],
        "taught": [(course, [c for c in taught if c.course_id == course.pk]) for course in staffed],
        "takes_questions": any(course.has_assistant for course in staffed),
        "shut": {row.course_id: row for row in closed}.values(),
    }
    return render(request, "courses/home.html", context)


@require_safe
@login_required
def course_page(request: HttpRequest, slug: str) -> HttpResponse:
    user = request_user(request)
    course = course_for(user, slug)
    cohort = cohort_for(user, course)
    pages = Lesson.pages.announced_to(user).filter(course=course)
    desk = _card(user, cohort)
    context = {
        "course": course,
        "desk": desk,
        "certificate": course.has_certificate and certificate_status(user, desk.overview),
        "glossary_key": pages.filter(key=GLOSSARY_KEY).exists() and GLOSSARY_KEY,
        "faq_key": pages.filter(key=FAQ_KEY).exists() and FAQ_KEY,
        "has_cards": user.is_staff and not user.viewing_as and _edits_cards(user, course),
        "teaches": not user.viewing_as and course.cohorts.taught_by(user).filter(pk=cohort.pk),
    }
    return render(request, "courses/course.html", context)


@require_safe
@login_required
def search_page(request: HttpRequest, slug: str) -> HttpResponse:
    course = course_for(request_user(request), slug)
    text = " ".join(clean(request.GET.get("q", "")[:LONGEST_SEARCH]).split())
    if text and not SEARCHES.take(str(request.user.pk)):
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    hits = search_pages(course, request_user(request), text) if text else []
    return render(request, "courses/search.html", {"course": course, "text": text, "hits": hits})


@require_safe
@login_required
def announcements_page(request: HttpRequest, slug: str) -> HttpResponse:
    course = course_for(request_user(request), slug)
    pages = Paginator(_announcements(request_user(request), course), 20)
    page = pages.get_page(request.GET.get("page"))
    return render(request, "courses/announcements.html", {"course": course, "page": page})


def _edits_cards(user: User, course: Course) -> bool:
    return Lesson.objects.editable_by(user).filter(course=course, cards__isnull=False).exists()


def _card(user: User, cohort: Cohort) -> CourseCard:
    newest = list(_announcements(user, cohort.course)[:2])
    overview = refreshed_overview(user, cohort)
    return CourseCard(overview, Deck(user, overview).workload, next_session(user, cohort), newest)


def _announcements(user: User, course: Course) -> QuerySet[Announcement]:
    rows = Announcement.objects.readable_by(user).filter(page__course=course)
    return rows.select_related("page__course")
