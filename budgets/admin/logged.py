from collections.abc import Iterator
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from budgets.controls.changes import Author, change_setting
from budgets.controls.forms import ReasonField
from budgets.models import Origin, Setting
from courses.views import request_user

_IDENTITY = ("id", "course", "cohort", "tool")


class LoggedForm(forms.ModelForm[Any]):
    reason = ReasonField(
        required=False,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("It is kept with your name in the log."),
    )


class ChangeLogMixin:
    """Mixin that saves and deletes settings through the change log. List it before `ModelAdmin`."""

    form: Any = LoggedForm

    def save_model(self, request: HttpRequest, obj: Any, form: Any, is_edit: bool) -> None:
        settings, reason = list(_settings_of(obj)), form.cleaned_data["reason"]
        for setting in settings:
            change_setting(setting, getattr(obj, setting.name), _author(request), reason)
        obj.pk = type(obj).objects.get_or_create(**settings[0].row_key)[0].pk

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        reason = str(_("Its row was deleted."))
        for setting in _settings_of(obj):
            change_setting(setting, setting.field.get_default(), _author(request), reason)
        obj.delete()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


def _settings_of(row: Any) -> Iterator[Setting]:
    scope = getattr(row, "course_id", None), getattr(row, "tool", "")
    cohort_id = getattr(row, "cohort_id", None)
    names = (column.name for column in row._meta.fields if column.name not in _IDENTITY)
    return (Setting(name, *scope, cohort_id) for name in names)


def _author(request: HttpRequest) -> Author:
    return Author(Origin.ADMIN, request_user(request))
