"""Which days, course and students a page is about."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from budgets.figures.simulated import has_simulated
from budgets.models import TurnMetric
from budgets.periods import DAY, Period, today
from courses.models import Course
from text.clean import clean

LONGEST_PERIOD = 366
EARLIEST = date(2000, 1, 1)
LATEST = date(2999, 12, 31)
THIS_MONTH, OTHER_DATES = "month", "dates"
PERIODS = {
    THIS_MONTH: _("This month"),
    "last-month": _("Last month"),
    "1": _("Today"),
    "7": _("Last 7 days"),
    "30": _("Last 30 days"),
    "90": _("Last 90 days"),
    OTHER_DATES: _("Other dates"),
}
REAL, SIMULATED = "real", "simulated"


@dataclass(frozen=True)
class Selection:
    period: Period
    preset: str = THIS_MONTH
    course: Course | None = None
    is_simulated: bool = False

    @property
    def course_id(self) -> int | None:
        return self.course.pk if self.course else None

    @property
    def parameters(self) -> dict[str, Any]:
        dates = vars(self.period) if self.preset == OTHER_DATES else {}
        course = {"course": self.course.slug} if self.course else {}
        students = SIMULATED if self.is_simulated else REAL
        return {"period": self.preset, **dates, **course, "students": students}

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    def during(self, period: Period) -> "Selection":
        return replace(self, period=period, preset=OTHER_DATES)

    def turns_url(self, **filters: str) -> str:
        return f"{reverse('ops-turns')}?{urlencode(self.parameters | filters)}"


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)],
    )


class SelectionForm(forms.Form):
    period = forms.ChoiceField(label=_("Period"), choices=PERIODS.items(), required=False)
    first = _date_field(_("First day"))
    last = _date_field(_("Last day"))
    course = forms.ModelChoiceField(
        Course.objects.all(),
        label=_("Course"),
        to_field_name="slug",
        empty_label=_("All courses"),
        required=False,
        error_messages={"invalid_choice": _("There is no such course.")},
    )
    students = forms.ChoiceField(
        label=_("Students"),
        choices=[(REAL, _("Real")), (SIMULATED, _("Simulated"))],
        required=False,
    )

    def __init__(self, query: QueryDict) -> None:
        given = {name: clean(str(value)) for name, value in query.items()}
        has_dates = given.get("first") or given.get("last")
        given["period"] = given.get("period") or (OTHER_DATES if has_dates else THIS_MONTH)
        super().__init__(given)

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors or given["period"] != OTHER_DATES:
            return
        if not (given["first"] and given["last"]):
            raise forms.ValidationError(_("Give both the first and the last day."))
        if given["last"] < given["first"]:
            raise forms.ValidationError(_("The last day is before the first."))
        if (given["last"] - given["first"]).days >= LONGEST_PERIOD:
            raise forms.ValidationError(
                _("A period is at most %(days)s days long."), params={"days": LONGEST_PERIOD}
            )

    def selection(self) -> Selection:
        given = self.cleaned_data
        return Selection(
            self._period(), given["period"], given["course"], given["students"] == SIMULATED
        )

    def page_selection(self) -> Selection:
        """A page's selection. By default, a period with only simulated students shows them."""
        chosen = self.selection()
        if not self.cleaned_data["students"] and has_simulated():
            turns = TurnMetric.objects.filter(chosen.period.holds("timestamp"))
            kinds = [kind for kind in (False, True) if turns.filter(is_simulated=kind).exists()]
            chosen = replace(chosen, is_simulated=kinds == [True])
        self.data = {**self.data, **vars(chosen.period), **chosen.parameters}
        return chosen

    def _period(self) -> Period:
        match self.cleaned_data["period"]:
            case "month":
                return Period.this_month()
            case "last-month":
                return Period.month_of(Period.this_month().first - DAY)
            case "dates":
                return Period(self.cleaned_data["first"], self.cleaned_data["last"])
            case days:
                return Period.ending(today(), int(days))
