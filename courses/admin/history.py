"""A lesson's published versions and saved drafts, what each changed, and bringing one back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from courses.admin.diffs import Difference, compare
from courses.admin.snapshots import digest
from courses.models import Lesson, LessonVersion, SavedDraft, User
from courses.views import signed_in

STEPS_A_PAGE = 10
KEPT_DRAFTS = 50

Saved = LessonVersion | SavedDraft


@dataclass(frozen=True)
class Step:
    saved: Saved
    differences: list[Difference]

    @property
    def restore_url(self) -> str:
        saved = self.saved
        if isinstance(saved, SavedDraft):
            return reverse("admin:courses_lesson_restore_draft", args=[saved.lesson_id, saved.pk])
        return reverse("admin:courses_lesson_restore", args=[saved.lesson_id, saved.number])


def changes(old: Lesson | Saved | None, new: Lesson | Saved) -> list[Difference]:
    found = [
        Difference(capfirst(_("title")), compare(old.title if old else "", new.title)),
        Difference(capfirst(_("text")), compare(old.body if old else "", new.body)),
    ]
    return [each for each in found if each.lines]


def keep_draft(lesson: Lesson, author: User | None) -> None:
    """Add the lesson's text to its history, unless that already ends with it."""
    newest = filter(None, [lesson.versions.first(), lesson.drafts.first()])
    last = max(newest, key=lambda each: each.created_at, default=None)
    if last is None or (last.title, last.body) != (lesson.title, lesson.body):
        lesson.drafts.create(title=lesson.title, body=lesson.body, author=author)
        lesson.drafts.exclude(pk__in=lesson.drafts.values("pk")[:KEPT_DRAFTS]).delete()


class ShowsVersions:
    object_history_template = "admin/authoring/history.html"

    def get_urls(self: Any) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.restore_view)
        return [
            path("<int:pk>/restore/<int:number>/", view, name="courses_lesson_restore"),
            path("<int:pk>/restore/draft/<int:draft>/", view, name="courses_lesson_restore_draft"),
            *super().get_urls(),  # type: ignore[misc]
        ]

    def history_view(
        self: Any, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if lesson := self.get_object(request, unquote(object_id)):
            page = Paginator(_timeline(lesson), STEPS_A_PAGE).get_page(request.GET.get("steps"))
            extra_context = {
                "steps": list(_steps(page)),
                "timeline": page,
                "unpublished": lesson.published and changes(lesson.published, lesson),
            }
        return super().history_view(request, object_id, extra_context)  # type: ignore[misc]

    @transaction.atomic
    def restore_view(
        self: Any, request: HttpRequest, pk: int, number: int = 0, draft: int = 0
    ) -> HttpResponse:
        lessons = self.get_queryset(request).select_for_update(of=["self"], no_key=True)
        lesson = get_object_or_404(lessons.select_related(None), pk=pk)
        saved = get_object_or_404(
            lesson.drafts.filter(pk=draft) if draft else lesson.versions.filter(number=number)
        )
        seen = digest((lesson.title, lesson.body))
        if request.method == "POST" and request.POST.get("seen") == seen:
            _restore(lesson, saved, signed_in(request))
            done = _("The earlier text is now the draft. Students see it once you publish.")
            self.log_change(request, lesson, [{"changed": {"fields": ["text"]}}])
            messages.success(request, done)
            return redirect("admin:courses_lesson_change", pk)
        if request.method == "POST":
            messages.error(request, _("Not restored: the draft was changed meanwhile. Look again."))
        context = self.admin_site.each_context(request) | {
            "title": _("Restore an earlier text"),
            "opts": self.opts,
            "original": lesson,
            "differences": changes(lesson, saved),
            "seen": seen,
        }
        return TemplateResponse(request, "admin/authoring/restore.html", context)


def _restore(lesson: Lesson, saved: Saved, author: User) -> None:
    keep_draft(lesson, None)
    lesson.title, lesson.body = saved.title, saved.body
    lesson.save(update_fields=["title", "body"])
    keep_draft(lesson, author)


def _timeline(lesson: Lesson) -> list[Saved]:
    """Newest first. A text is read only when its page is shown."""
    saved: list[Saved] = [
        *lesson.versions.defer("body").select_related("author"),
        *lesson.drafts.defer("body").select_related("author"),
    ]
    return sorted(saved, key=lambda each: each.created_at, reverse=True)


def _steps(page: Page[Saved]) -> Iterator[Step]:
    earlier: list[Any] = [*page.paginator.object_list, None]
    for saved, before in zip(page, earlier[page.start_index() :], strict=False):
        yield Step(saved, changes(before, saved))
