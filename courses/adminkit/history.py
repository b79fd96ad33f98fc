"""Published versions and saved drafts, what each changed, and bringing one back.

It serves any row that is its own draft, and has `published`, `versions` and `drafts`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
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

from courses.adminkit.conflicts import LastEdit
from courses.adminkit.diffs import Difference, diff_text
from courses.adminkit.snapshots import hash_values
from courses.models import User
from courses.views import request_user

STEPS_A_PAGE = 10
KEPT_DRAFTS = 50
LESSON_TEXT = ("title", "body")


@dataclass(frozen=True)
class HistoryEntry:
    saved: Any
    differences: list[Difference]
    restore_url: str


def record_draft(row: Any, author: User | None, fields: Sequence[str] = LESSON_TEXT) -> None:
    """Add the row's text to its history, unless the history already ends with it."""
    newest = filter(None, [row.versions.first(), row.drafts.first()])
    last = max(newest, key=lambda saved: saved.created_at, default=None)
    if last is None or _values(last, fields) != _values(row, fields):
        row.drafts.create(**_values(row, fields), author=author)
        row.drafts.exclude(pk__in=row.drafts.values("pk")[:KEPT_DRAFTS]).delete()


class VersionHistoryMixin:
    """Add history and restore pages to an admin. List it before `ConflictGuardMixin`."""

    object_history_template = "admin/authoring/history.html"
    versioned: Sequence[str] = LESSON_TEXT

    def get_urls(self: Any) -> list[URLPattern]:
        view, name = self.admin_site.admin_view(self.restore_view), self._url_name("restore")
        return [
            path("<int:pk>/restore/<int:number>/", view, name=name),
            path("<int:pk>/restore/draft/<int:draft>/", view, name=f"{name}_draft"),
            *super().get_urls(),  # type: ignore[misc]
        ]

    def last_change(self, row: Any, since: datetime) -> LastEdit | None:
        """Consider versions too: an import writes no log, but leaves a version with no author."""
        version = row.versions.filter(created_at__gte=since).first()
        found = [super().last_change(row, since)]  # type: ignore[misc]
        found.append(LastEdit(version.author, version.created_at) if version else None)
        return max(filter(None, found), key=lambda change: change.at, default=None)

    def history_view(
        self: Any, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if row := self.get_object(request, unquote(object_id)):
            page = Paginator(_timeline(row), STEPS_A_PAGE).get_page(request.GET.get("steps"))
            extra_context = {
                "steps": list(self._entries(row, page)),
                "timeline": page,
                "unpublished": row.published and self._changes(row.published, row),
            }
        return super().history_view(request, object_id, extra_context)  # type: ignore[misc]

    @transaction.atomic
    def restore_view(
        self: Any, request: HttpRequest, pk: int, number: int = 0, draft: int = 0
    ) -> HttpResponse:
        rows = self.get_queryset(request).select_for_update(of=["self"], no_key=True)
        row = get_object_or_404(rows.select_related(None), pk=pk)
        texts = row.drafts.filter(pk=draft) if draft else row.versions.filter(number=number)
        saved = get_object_or_404(texts)
        seen = hash_values(tuple(_values(row, self.versioned).values()))
        if request.method == "POST" and request.POST.get("seen") == seen:
            _restore(row, saved, request_user(request), self.versioned)
            done = _("The earlier text is now the draft. Students see it once you publish.")
            self.log_change(request, row, [{"changed": {"fields": ["text"]}}])
            messages.success(request, done)
            return redirect(f"admin:{self._url_name('change')}", pk)
        if request.method == "POST":
            messages.error(request, _("Not restored: the draft was changed meanwhile. Look again."))
        context = self.admin_site.each_context(request) | {
            "title": _("Restore an earlier text"),
            "opts": self.opts,
            "original": row,
            "differences": self._changes(row, saved),
            "seen": seen,
        }
        return TemplateResponse(request, "admin/authoring/restore.html", context)

    def _url_name(self: Any, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"

    def _changes(self: Any, old: Any, new: Any) -> list[Difference]:
        fields = map(self.opts.get_field, self.versioned)
        diffs = ((field, diff_text(_display(old, field), _display(new, field))) for field in fields)
        return [Difference(capfirst(field.verbose_name), lines) for field, lines in diffs if lines]

    def _entries(self, row: Any, page: Page[Any]) -> Iterator[HistoryEntry]:
        earlier: list[Any] = [*page.paginator.object_list, None]
        for saved, before in zip(page, earlier[page.start_index() :], strict=False):
            number = getattr(saved, "number", None)
            route = self._url_name("restore" if number else "restore_draft")
            address = reverse(f"admin:{route}", args=[row.pk, number or saved.pk])
            yield HistoryEntry(saved, self._changes(before, saved), address)


def _values(row: Any, fields: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in fields}


def _display(row: Any, field: Any) -> str:
    value = getattr(row, field.name) if row else None
    return str(dict(field.flatchoices).get(value, value or ""))


def _restore(row: Any, saved: Any, author: User, fields: Sequence[str]) -> None:
    record_draft(row, None, fields)
    for name, value in _values(saved, fields).items():
        setattr(row, name, value)
    row.save(update_fields=fields)
    record_draft(row, author, fields)


def _timeline(row: Any) -> list[Any]:
    """Versions and drafts, newest first. A body is loaded only when its page is shown."""
    saved = [
        *row.versions.defer("body").select_related("author"),
        *row.drafts.defer("body").select_related("author"),
    ]
    return sorted(saved, key=lambda entry: entry.created_at, reverse=True)
