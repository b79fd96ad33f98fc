"""A lesson's page, its pictures and files, and marking it as read."""

from typing import Any

from csp.decorators import csp_update
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from common.storage import open_whole
from content.markup.videos import VIMEO_PLAYER, YOUTUBE_PLAYER
from courses.access import cohort_for, course_for, lesson_for
from courses.assignments.views import assignment_context
from courses.completion import record_opened, record_read
from courses.lesson_page import lesson_text
from courses.models import Attachment, Lesson, LessonImage, PageKind
from courses.outline import outline
from courses.progress.overview import overview
from courses.views import request_user
from text.clean import clean

_with_videos: Any = csp_update(
    {"frame-src": [YOUTUBE_PLAYER, VIMEO_PLAYER], "media-src": ["https:"]}
)


@require_safe
@login_required
@_with_videos
def lesson_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    user = request_user(request)
    lesson = lesson_for(user, course_for(user, slug), key)
    assert lesson.published is not None
    if lesson.kind == PageKind.LESSON:
        record_opened(user, lesson)
    return _page(request, lesson, lesson.published.title, lesson.published.body, is_draft=False)


@require_safe
@login_required
@_with_videos
def draft_page(request: HttpRequest, pk: int) -> HttpResponse:
    lesson = get_object_or_404(Lesson.objects.editable_by(request_user(request)), pk=pk)
    return _page(request, lesson, lesson.title, lesson.body, is_draft=True)


@require_POST
@login_required
def finish_lesson(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    lesson = get_object_or_404(Lesson.objects.readable_by(user).without_assignments(), pk=pk)
    finished = user.module_progress.filter(module=lesson.module, finished_at__isnull=False)
    was_finished = finished.exists()
    record_read(user, lesson)
    if not was_finished and finished.exists():
        praise = _("Well done! You have finished the module “%(title)s”.")
        messages.success(request, praise % {"title": lesson.module})
    step = overview(user, cohort_for(user, lesson.course)).after(lesson.get_absolute_url())
    if step is None and lesson.course.has_certificate:
        return redirect("course-certificate", lesson.course.slug)
    return redirect(step.url if step else lesson.course)


@require_safe
@login_required
@cache_control(private=True, max_age=24 * 60 * 60)
def lesson_image(request: HttpRequest, pk: int, name: str) -> FileResponse:
    user = request_user(request)
    allowed = Q(lesson__in=Lesson.objects.readable_by(user))
    allowed |= Q(lesson__in=Lesson.objects.editable_by(user))
    # The name can't be guessed, which hides a picture that only the lesson's draft shows.
    images = LessonImage.objects.filter(allowed, file__endswith=f"/{clean(name)}")
    try:
        return FileResponse(open_whole(str(get_object_or_404(images, pk=pk).file.name)))
    except FileNotFoundError:
        raise Http404 from None


@require_safe
@login_required
@cache_control(private=True, no_cache=True)
def lesson_attachment(request: HttpRequest, pk: int) -> FileResponse:
    attachment = get_object_or_404(Attachment.objects.readable_by(request_user(request)), pk=pk)
    try:
        content = open_whole(str(attachment.file.name), attachment.size)
    except FileNotFoundError:
        raise Http404 from None
    # Never shown in place: an uploaded page or SVG would run as this site.
    return FileResponse(
        content,
        as_attachment=True,
        filename=str(attachment),
        content_type="application/octet-stream",
    )


def _page(
    request: HttpRequest, lesson: Lesson, title: str, body: str, is_draft: bool
) -> HttpResponse:
    user = request_user(request)
    cohort = cohort_for(user, lesson.course)
    entries = [row for module in outline(user, cohort) for row in module.lessons if row.is_readable]
    place = next((index for index, entry in enumerate(entries) if entry.key == lesson.key), None)
    release_at = lesson.release_in(cohort)
    context = {
        "course": lesson.course,
        "lesson": lesson,
        "title": title,
        "text": lesson_text(lesson, body, {entry.key for entry in entries}),
        "attachments": lesson.attachments.all(),
        "is_draft": is_draft,
        "coming_at": release_at if release_at and release_at > timezone.now() else None,
        "entry": entries[place] if place is not None and not is_draft else None,
        "previous": entries[place - 1] if place else None,
        "next": entries[place + 1] if place is not None and place + 1 < len(entries) else None,
    }
    if lesson.kind == PageKind.ASSIGNMENT:
        context |= assignment_context(user, lesson.assignment, cohort)
        return render(request, "assignments/assignment.html", context)
    return render(request, "courses/lesson.html", context)
