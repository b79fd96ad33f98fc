from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminSelectWidget

from budgets.admin.base import OpsAccess
from budgets.models import ToolBudget
from budgets.replay.limits import tool_choices
from courses.admin.conflicts import GuardsConflicts


class ToolBudgetForm(forms.ModelForm[ToolBudget]):
    tool = forms.ChoiceField(label=_("Tool"), choices=tool_choices, widget=UnfoldAdminSelectWidget)


@admin.register(ToolBudget)
class ToolBudgetAdmin(OpsAccess, GuardsConflicts, ModelAdmin):
    form: Any = ToolBudgetForm
    fields = ["tool", "course", "replays", "counter_seconds", "window_seconds", "timeout_ms"]
    list_display = fields
    list_select_related = ["course"]
