"""The forms of the controls and the what-if pages."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from django import forms
from django.db import models, transaction
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from budgets.amounts import strip_grouping
from budgets.controls.changes import (
    REPLAYS,
    Author,
    change_setting,
    inherited_value,
    lock_setting,
    stored_value,
    value_token,
)
from budgets.dashboard.selection import SelectionForm
from budgets.models import Setting, SettingChange
from budgets.models.changes import LONGEST_REASON
from budgets.replay.limits import CALLS_PER_TURN, TOOLS, limits_in
from courses.models import Cohort, Course
from text.clean import clean

MOST_RUPIAH = 10**12
_SITE_SETTINGS = [
    "monthly_cap_idr",
    "is_paced",
    "course_monthly_cap_idr",
    "cohort_monthly_cap_idr",
    "student_daily_cap_idr",
]
_COURSE_SETTINGS = [
    "phase",
    "applies_proposals",
    "compaction_ratio",
    "handoff_tokens",
    "monthly_cap_idr",
    "is_paced",
    "student_daily_cap_idr",
]


class RupiahField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.TextInput({"inputmode": "numeric"}))
        kwargs["max_value"] = MOST_RUPIAH
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(strip_grouping(value) if isinstance(value, str) else value)


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Reason"), max_length=LONGEST_REASON, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join(clean(str(value or "")).split())

    def has_changed(self, initial: Any, data: Any) -> bool:
        """Report no change: the reason is no part of the row, so it can't be in conflict."""
        return False


class ScopeForm(forms.Form):
    course = forms.ModelChoiceField(
        Course.objects.all(),
        label=_("Settings of"),
        to_field_name="slug",
        empty_label=_("The site"),
        required=False,
        error_messages={"invalid_choice": _("There is no such course.")},
    )


class SettingsForm(forms.Form):
    """Edit budgets. Only fields changed from what the page showed are set, so it may be stale."""

    def __init__(self, course_id: int | None, sent: QueryDict | None = None) -> None:
        names = _SITE_SETTINGS if course_id is None else _COURSE_SETTINGS
        self.settings = {name: Setting(name, course_id) for name in names}
        self.settings |= {tool: Setting(REPLAYS, course_id, tool) for tool in TOOLS}
        cohorts = Cohort.objects.filter(course=course_id) if course_id else []
        self._cohorts = {f"cohort-{cohort.pk}": cohort for cohort in cohorts}
        for key, cohort in self._cohorts.items():
            self.settings[key] = Setting("monthly_cap_idr", course_id, cohort_id=cohort.pk)
        super().__init__(None if sent is None else {"reason": sent.get("reason")})
        for key, setting in self.settings.items():
            value, seen = stored_value(setting), f"seen-{key}"
            self.fields[key] = _field_for(setting)
            self.fields[seen] = forms.CharField(widget=forms.HiddenInput, required=False)
            initial = {key: _input_value(setting, value), seen: value_token(value)}
            self.initial.update(initial)
            if sent is not None:
                given = {name: sent.get(name) for name in initial} if seen in sent else initial
                self.data = {**self.data, **given}
        for key, cohort in self._cohorts.items():
            self.fields[key].label, self.fields[key].help_text = cohort.name, ""
        self.fields["reason"] = ReasonField(help_text=_("It is kept with your name in the log."))

    def general(self) -> list[forms.BoundField]:
        return [self[key] for key in self.settings if key not in (*TOOLS, *self._cohorts)]

    def cohorts(self) -> list[forms.BoundField]:
        return [self[key] for key in self._cohorts]

    def tools(self) -> list[forms.BoundField]:
        return [self[key] for key in TOOLS]

    def save(self, by: Author) -> list[SettingChange] | None:
        """Apply all edits or none. None if they were refused, with the errors on the form."""
        if not self.is_valid():
            return None
        with transaction.atomic():
            edits = dict(self._edits())
            for key in edits:
                self._check_unchanged(key)
            if self.errors:
                transaction.set_rollback(True)
                return None
            reason = self.cleaned_data["reason"]
            log = [
                change_setting(self.settings[key], value, by, reason)
                for key, value in edits.items()
            ]
        return [entry for entry in log if entry]

    def _edits(self) -> Iterator[tuple[str, Any]]:
        for key in self.settings:
            if value_token(self.cleaned_data[key]) != self.data[f"seen-{key}"]:
                yield key, self.cleaned_data[key]

    def _check_unchanged(self, key: str) -> None:
        setting = self.settings[key]
        now = getattr(lock_setting(setting), setting.name)
        if value_token(now) not in (self.data[f"seen-{key}"], value_token(self.cleaned_data[key])):
            self.data = {**self.data, f"seen-{key}": value_token(now)}
            text = _("Someone set this to %(value)s meanwhile. Save again to replace it.")
            self.add_error(key, text % {"value": setting.shown(now, inherited_value(setting))})


class WhatIfForm(SelectionForm):
    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        # A month that has only begun would show next to nothing.
        if not any(query.get(name) for name in ("period", "first", "last")):
            self.data = {**self.data, "period": "30"}
        for name, tool in TOOLS.items():
            self.fields[name] = forms.IntegerField(
                label=str(tool.title), required=False, min_value=0, max_value=CALLS_PER_TURN
            )

    def budgets(self) -> dict[str, int]:
        """The replay budgets that were given and differ from today's."""
        now = limits_in(self.selection().course_id)
        given = {tool: self.cleaned_data[tool] for tool in TOOLS}
        return {tool: n for tool, n in given.items() if n not in (None, now[tool].replays)}


def hidden_budget_fields(budgets: Mapping[str, int], course_id: int | None) -> dict[str, Any]:
    """The hidden fields with which another page sends these budgets to a `SettingsForm`."""
    seen = {
        f"seen-{tool}": value_token(stored_value(Setting(REPLAYS, course_id, tool)))
        for tool in budgets
    }
    return {**budgets, **seen}


def _field_for(setting: Setting) -> forms.Field:
    if setting.tool:
        return forms.IntegerField(
            label=str(TOOLS[setting.tool].title),
            help_text=f"{setting.tool} · {setting.shown(None, inherited_value(setting))}",
            required=False,
            min_value=0,
            max_value=CALLS_PER_TURN,
        )
    if isinstance(setting.field, models.PositiveBigIntegerField):
        return cast(forms.Field, setting.field.formfield(form_class=RupiahField))
    field = setting.field.formfield()
    field.validators += [rule for rule in setting.field.validators if rule not in field.validators]
    return field


def _input_value(setting: Setting, value: Any) -> Any:
    is_amount = setting.name.endswith("_idr") and value is not None
    return number_format(value, use_l10n=True, force_grouping=True) if is_amount else value
