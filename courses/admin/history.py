"""A lesson's published versions, what each changed, and bringing one back."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from courses.admin.diffs import Difference, compare
from courses.models import Lesson, LessonVersion

VERSIONS_A_PAGE = 10


@dataclass(frozen=True)
class Step:
    version: LessonVersion
    differences: list[Difference]


def changes(old: Lesson | LessonVersion | None, new: Lesson | LessonVersion) -> list[Difference]:
    found = [
        Difference(capfirst(_("title")), compare(old.title if old else "", new.title)),
        Difference(capfirst(_("text")), compare(old.body if old else "", new.body)),
    ]
    return [each for each in found if each.lines]


class ShowsVersions:
    object_history_template = "admin/authoring/history.html"

    def history_view(
        self: Any, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if lesson := self.get_object(request, unquote(object_id)):
            versions = lesson.versions.select_related("author")
            page = Paginator(versions, VERSIONS_A_PAGE).get_page(request.GET.get("versions"))
            steps = [
                Step(each, changes(versions.filter(number__lt=each.number).first(), each))
                for each in page
            ]
            extra_context = {"steps": steps, "versions": page, "draft": _unpublished(lesson)}
        return super().history_view(request, object_id, extra_context)  # type: ignore[misc]

    @transaction.atomic
    def restore_view(self: Any, request: HttpRequest, pk: int, number: int) -> HttpResponse:
        """It shows what the draft would lose first, because drafts have no history."""
        lessons = self.get_queryset(request).select_for_update(of=["self"], no_key=True)
        lesson = get_object_or_404(lessons.select_related(None), pk=pk)
        version = get_object_or_404(lesson.versions, number=number)
        seen = hashlib.sha256(repr((lesson.title, lesson.body)).encode()).hexdigest()
        if request.method == "POST" and request.POST.get("seen") == seen:
            lesson.title, lesson.body = version.title, version.body
            lesson.save(update_fields=["title", "body"])
            done = _("Version %(number)d was restored into the draft.") % {"number": number}
            self.log_change(request, lesson, done)
            messages.success(request, done)
            return redirect("admin:courses_lesson_change", pk)
        if request.method == "POST":
            messages.error(request, _("Not restored: the draft was changed meanwhile. Look again."))
        context = self.admin_site.each_context(request) | {
            "title": _("Restore version %(number)d") % {"number": number},
            "opts": self.opts,
            "original": lesson,
            "differences": changes(lesson, version),
            "loses_draft": bool(_unpublished(lesson)),
            "seen": seen,
        }
        return TemplateResponse(request, "admin/authoring/restore.html", context)


def _unpublished(lesson: Lesson) -> list[Difference]:
    return changes(lesson.versions.first(), lesson)
