"""Keep two editors from silently overwriting each other."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.times import when
from courses.adminkit import snapshots
from courses.adminkit.storage_guard import StorageGuardMixin
from courses.models import User

SEEN_FIELD = "_seen"
OVERWRITE_FIELD = "_overwrite"


@dataclass(frozen=True)
class FormSnapshot:
    """The stored values that a form was made from, and when."""

    fingerprint: str
    at: datetime

    def __str__(self) -> str:
        return f"{self.fingerprint}@{self.at.timestamp()}"

    @classmethod
    def parse(cls, text: str) -> "FormSnapshot":
        fingerprint, _at, seconds = text.partition("@")
        try:
            return cls(fingerprint, datetime.fromtimestamp(min(float(seconds), 2**33), UTC))
        except (ValueError, OverflowError, OSError):
            return cls(fingerprint, timezone.now())


@dataclass(frozen=True)
class LastEdit:
    """Who last changed a row, and when. With no author, it was changed outside the admin."""

    author: User | None
    at: datetime


@dataclass
class _Visit:
    sent: FormSnapshot
    stored: FormSnapshot
    is_refused: bool = False


class ConflictGuardMixin(StorageGuardMixin):
    """Refuse a save when the row or its inlines changed after the form was opened.

    List it before `ModelAdmin`. It needs no field: `admin/change_form.html` sends `_seen`, and a
    refusal adds the tick box `_overwrite`. A post without `_seen` claims nothing and is let by.
    """

    def changeform_view(
        self: Any, request: Any, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        with transaction.atomic():
            if object_id and (row := self._locked_object(request, unquote(object_id))):
                request.visit = self._read_visit(request, row)
            elif object_id and SEEN_FIELD in request.POST:
                return self._deleted_page(request)
            return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        base: Any = super().get_form(request, obj, *args, **kwargs)
        visit: _Visit | None = getattr(request, "visit", None)
        if visit is None or visit.sent == visit.stored:
            return base
        refusal = self._conflict_message(obj, visit.sent.at)
        sent, stored = (side.fingerprint.partition("-")[2] for side in (visit.sent, visit.stored))

        class Guarded(base):
            def full_clean(self) -> None:
                super().full_clean()
                # The second post of a double click would change nothing.
                if self.is_bound and (sent != stored or any(snapshots.form_differences(self))):
                    assert visit is not None
                    visit.is_refused = True
                    self.add_error(None, ValidationError(refusal, code="conflict"))

        Guarded.base_fields = base.base_fields
        return Guarded

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if visit := getattr(request, "visit", None):
            context["visit"] = visit
            if visit.is_refused:
                found = list(snapshots.form_differences(context["adminform"].form))
                for inline in context["inline_admin_formsets"]:
                    if inline.has_change_permission:
                        found += snapshots.inline_differences(inline.formset)
                context["differences"] = found
        return super().render_change_form(request, context, *args, **kwargs)  # type: ignore[misc]

    def last_change(self, row: Any, since: datetime) -> LastEdit | None:
        """The latest logged change. Override it where the row knows more than the admin's log."""
        entries = LogEntry.objects.filter(
            content_type=get_content_type_for_model(row), object_id=row.pk, action_time__gte=since
        )
        entry = entries.order_by("action_time", "pk").last()
        return LastEdit(entry.user, entry.action_time) if entry else None

    def _locked_object(self: Any, request: HttpRequest, pk: str) -> Model | None:
        """Fetch the row, locked on a POST so that the later of two saves sees the earlier."""
        row = self.get_object(request, pk)
        if row is None or request.method != "POST":
            return row
        locked = type(row)._base_manager.select_for_update(no_key=True).filter(pk=row.pk)
        list(locked.order_by().values_list("pk"))
        return self.get_object(request, pk)

    def _deleted_page(self: Any, request: HttpRequest) -> TemplateResponse:
        """Show the editor what they typed into a deleted row. Django would discard it."""
        context = self.admin_site.each_context(request) | {
            "title": _("Not saved"),
            "sent": list(snapshots.sent_texts(request.POST, self.get_form(request).base_fields)),
        }
        return TemplateResponse(request, "admin/authoring/gone.html", context, status=404)

    def _read_visit(self: Any, request: Any, row: Model) -> _Visit:
        stored = FormSnapshot(snapshots.fingerprint(self, request, row), timezone.now())
        sent = FormSnapshot.parse(request.POST.get(SEEN_FIELD, str(stored)))
        if stored.fingerprint in (sent.fingerprint, request.POST.get(OVERWRITE_FIELD)):
            return _Visit(stored, stored)
        for formset, _inline in self.get_formsets_with_inlines(request, row):
            request.POST = snapshots.recreate_deleted_rows(request.POST, formset, row)
        return _Visit(sent, stored)

    def _conflict_message(self, row: Model, opened_at: datetime) -> str:
        change = self.last_change(row, opened_at)
        if change is None:
            text = _("Not saved: an import or another page changed this after %(when)s.")
        elif change.author is None:
            text = _("Not saved: an import changed this on %(when)s, while you were editing.")
        else:
            text = _("Not saved: %(who)s changed this on %(when)s, while you were editing.")
        who = change and change.author and (change.author.name or change.author.email)
        return text % {"who": who, "when": when(change.at if change else opened_at)}
