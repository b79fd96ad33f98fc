"""A cohort's gradebook, its students in need, and seeing its course as its students do."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from courses.access import taught_cohort
from courses.models import User
from courses.models.user import named
from courses.progress.attention import students_in_need
from courses.progress.concerns import Topic
from courses.progress.gradebook import gradebook, gradebook_table, students_of
from courses.views import request_user
from formats.tables.csv_download import csv_response
from text.clean import clean

STUDENTS_A_PAGE = 100


@require_safe
@login_required
def gradebook_page(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    text = clean(request.GET.get("q", "")).strip()[:200]
    pages = Paginator(students_of(cohort).filter(named(text)), STUDENTS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {"cohort": cohort, "text": text, "page": page, "book": gradebook(cohort, page)}
    return render(request, "courses/gradebook.html", context)


@require_safe
@login_required
def gradebook_file(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    name = slugify(f"{cohort.course.slug} {cohort.name}")
    return csv_response(f"{name}.csv", gradebook_table(gradebook(cohort, students_of(cohort))))


@require_safe
@login_required
def attention_page(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    students = students_in_need(cohort)
    by_topic = {topic: [row for row in students if topic in row.topics] for topic in Topic}
    topic = next((topic for topic in Topic if topic == request.GET.get("topic")), None)
    pages = Paginator(by_topic[topic] if topic else students, STUDENTS_A_PAGE)
    context = {
        "cohort": cohort,
        "topic": topic,
        "topics": [(topic, len(rows)) for topic, rows in by_topic.items()],
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "courses/attention.html", context)


@require_POST
@login_required
def view_as_student(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    User.objects.filter(pk=request_user(request).pk).update(viewing_as=cohort)
    address = request.POST.get("next", "")
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return redirect(address if is_local else cohort.course)


@require_POST
@login_required
def view_as_staff(request: HttpRequest) -> HttpResponse:
    User.objects.filter(pk=request_user(request).pk).update(viewing_as=None)
    return redirect("home")
