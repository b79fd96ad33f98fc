"""The admin's pages for preparing a course, and for editing a lesson's likely questions."""

from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.translation import gettext as _

from assistant.models import Preparation, curated_by
from assistant.preparation.forms import QuestionsForm
from assistant.preparation.jobs import sections_of
from assistant.preparation.runner import accept, retry_lost
from assistant.preparation.status import status_of
from assistant.preparation.store import edit_questions
from assistant.preparation.tasks import prepare_courses
from budgets.api import Purpose, can_call
from common.task_queue import queue_on_commit
from courses.adminkit.base import extends_admin_urls
from courses.models import Course, Lesson, Passage
from courses.tasks import embed_lesson
from courses.views import request_user


def preparation_view(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    course = get_object_or_404(curated_by(user), pk=pk)
    if request.method == "POST":
        _decide(request, course)
        return redirect(request.path)
    lessons = course.lessons.editable_by(user).exclude(published=None)
    context = admin.site.each_context(request) | {
        "title": _("Preparing"),
        "status": status_of(course),
        "lessons": lessons.annotate(count=Count("likely_questions")).order_by(
            "module__position", "module_id", "position"
        ),
    }
    return TemplateResponse(request, "admin/preparation/course.html", context)


def _decide(request: HttpRequest, course: Course) -> None:
    decision = request.POST.get("decision")
    if decision == "stop":
        Preparation.objects.filter(course=course).update(is_on=False)
    # With no model there was no estimate to accept.
    elif decision in ("accept", "retry") and can_call(Purpose.PREPARING):
        if decision == "retry":
            retry_lost(course)
        accept(course, request_user(request))
        queue_on_commit(prepare_courses)


def questions_view(request: HttpRequest, pk: int) -> HttpResponse:
    lessons = Lesson.objects.editable_by(request_user(request)).select_related("course")
    lesson = get_object_or_404(lessons, pk=pk)
    refused = []
    if request.method == "POST":
        form = QuestionsForm(request.POST, auto_id="refused-%s")
        if form.is_valid():
            edit_questions(lesson, **form.cleaned_data)
            queue_on_commit(embed_lesson, lesson.pk)
            messages.success(request, _("The questions are saved, and the search uses them now."))
            return redirect(request.path)
        refused.append(form)
    context = admin.site.each_context(request) | {
        "title": _("Likely questions"),
        "lesson": lesson,
        "forms": [*refused, *_forms(lesson)],
    }
    return TemplateResponse(request, "admin/preparation/questions.html", context)


def _forms(lesson: Lesson) -> list[QuestionsForm]:
    links = Passage.likely_questions.through.objects.filter(passage__lesson=lesson)
    rows = links.values_list("passage", "likelyquestion", "likelyquestion__text")
    questions: dict[int, dict[int, str]] = defaultdict(dict)
    for passage, pk, text in rows.order_by("likelyquestion"):
        questions[passage][pk] = text
    return [
        QuestionsForm.of(section, questions[section.passage_id])
        for section in sections_of(lesson.course, Lesson.objects.filter(pk=lesson.pk))
    ]


@extends_admin_urls
def _preparation_urls(urls: list[Any]) -> list[Any]:
    guard = admin.site.admin_view
    return [
        path("preparing/<int:pk>/", guard(preparation_view), name="preparation"),
        path("likely-questions/<int:pk>/", guard(questions_view), name="likely-questions"),
        *urls,
    ]
