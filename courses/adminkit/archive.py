"""Archive a lesson or quiz that students have worked on, where the admin would delete it."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from courses.adminkit.base import lock_rows
from courses.completion import complete_modules_in


class ArchiveFilter(admin.SimpleListFilter):
    """Keeps archived rows out of the list until they are asked for."""

    title = _("archive")
    parameter_name = "archived"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("yes", _("Archived"))]

    def choices(self, changelist: Any) -> Any:
        unfiltered, *others = super().choices(changelist)
        return [{**unfiltered, "display": _("Not archived")}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(is_archived=self.value() == "yes")


class ArchiveMixin:
    """Make deleting archive a row that has work. List `ArchiveFilter` and the action `restore`."""

    # The relation that holds students' work on a row.
    work: str
    # What is deleted with a row that has none.
    deletion_warning: Any

    def withdraw(self, row: Any) -> None:
        """Unpublish a row."""
        raise NotImplementedError

    def has_work(self, row: Any) -> bool:
        return bool(getattr(row, self.work).exists())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Say what becomes of each row. Django would list the search index and every student."""
        kept = _("It will be archived, not deleted, because students have worked on it.")
        fates = ((row, kept if self.has_work(row) else self.deletion_warning) for row in objs)
        return [line for row, fate in fates for line in (str(row), [fate])], {}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        deleted = [row for row in queryset if not self.has_work(row)]
        return super().log_deletions(request, deleted)  # type: ignore[misc]

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, type(obj).objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self: Any, request: Any, queryset: QuerySet[Any]) -> None:
        # The full lock holds back a student's first work on a row until its fate is settled.
        rows = list(lock_rows(queryset).select_for_update(of=["self"]))
        for row in rows:
            if not self.has_work(row):
                row.delete()
                continue
            self.withdraw(row)
            row.is_archived = request.has_archived = True
            row.save(update_fields=["is_archived"])
            self.log_change(request, row, str(_("Archived")))
            note = _("“%(title)s” is archived with students’ work. The list’s filter finds it.")
            messages.success(request, note % {"title": row.title})
        complete_modules_in(row.course_id for row in rows)

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Leave out Django's “deleted successfully” when something was archived."""
        if not hasattr(request, "has_archived"):
            super().message_user(request, *args, **kwargs)  # type: ignore[misc]

    @admin.action(description=_("Restore from the archive, as drafts"), permissions=["change"])
    @transaction.atomic
    def restore(self: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
        done = list(lock_rows(rows).filter(is_archived=True))
        for row in done:
            row.is_archived = False
            row.save(update_fields=["is_archived"])
            self.log_change(request, row, str(_("Restored from the archive")))
        messages.success(request, _("Restored as drafts: %(count)d.") % {"count": len(done)})
