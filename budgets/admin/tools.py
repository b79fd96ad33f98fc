from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminSelectWidget

from budgets.admin.base import OpsAccess
from budgets.admin.logged import ChangeLogMixin, LoggedForm
from budgets.models import ToolBudget
from budgets.replay.limits import tool_choices
from courses.adminkit.conflicts import ConflictGuardMixin


class ToolBudgetForm(LoggedForm):
    tool = forms.ChoiceField(label=_("Tool"), choices=tool_choices, widget=UnfoldAdminSelectWidget)


@admin.register(ToolBudget)
class ToolBudgetAdmin(OpsAccess, ChangeLogMixin, ConflictGuardMixin, ModelAdmin):
    form: Any = ToolBudgetForm
    list_display = ["tool", "course", "replays", "counter_seconds", "window_seconds", "timeout_ms"]
    fields = [*list_display, "reason"]
    list_select_related = ["course"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Lock the tool and the course, which identify a budget in the change log."""
        return ["tool", "course"] if obj else []
