"""A month of the ledger, laid out like a provider's bill."""

from datetime import UTC, datetime, time
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Max, QuerySet, Sum
from django.db.models.functions import TruncDate
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from budgets.dashboard.selection import EARLIEST, LATEST
from budgets.dashboard.tables import Cell, Table, exact_cell, number_cell, text_cell
from budgets.figures.measures import CALLS
from budgets.models import LedgerEntry
from budgets.periods import DAY, Period, today
from courses.models import Cohort
from text.clean import clean

_NAMES = {"day": _("Day"), "provider": _("Provider"), "model": _("Model")}
_COUNTS = {
    "model_calls": _("Model calls"),
    "estimated_calls": _("Estimated calls"),
    "tokens_input": _("Input tokens"),
    "tokens_cached": _("Cached tokens"),
    "tokens_cache_write": _("Tokens written to the cache"),
    "tokens_output": _("Output tokens"),
}
_AMOUNTS = {"cost_usd": _("Dollars before tax"), "cost_idr": _("Rupiah with tax")}
_TERMS = {
    "price_input": _("Input price"),
    "price_cached": _("Cached input price"),
    "price_cache_write": _("Cache write price"),
    "price_output": _("Output price"),
    "usd_idr": _("Exchange rate"),
    "tax_percent": _("Tax and fees (%)"),
}
_MEASURES = {f"sum_{name}": total for name, total in CALLS.items()} | {
    f"sum_{name}": Sum(name) for name in ("cost_usd", "tokens_cache_write")
}


class StatementForm(forms.Form):
    month = forms.DateField(
        label=_("Month"),
        input_formats=["%Y-%m"],
        widget=forms.DateInput({"type": "month"}),
        validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)],
        error_messages={"invalid": _("Give a year and a month, such as 2027-03.")},
    )
    zone = forms.ChoiceField(
        label=_("Days turn in"), choices=[("site", "Asia/Jakarta"), ("utc", "UTC")]
    )
    lines = forms.ChoiceField(
        label=_("Lines"),
        choices=[("models", _("By model")), ("days", _("By day")), ("cohorts", _("By cohort"))],
    )

    def __init__(self, query: QueryDict) -> None:
        usual = {"month": f"{today():%Y-%m}", "zone": "site", "lines": "models"}
        super().__init__({name: clean(query.get(name) or value) for name, value in usual.items()})

    def table(self) -> Table:
        return self._by_cohort() if self.cleaned_data["lines"] == "cohorts" else self._by_model()

    def _by_cohort(self) -> Table:
        """A line for each cohort, one for what each course spent on none, and then the total."""
        groups = self._settled().values("course_id", "cohort_id")
        named = groups.annotate(slug=Max("course_slug"), name=Max("cohort_name"), **_MEASURES)
        lines = list(named.order_by("slug", "cohort_id"))
        names = dict(Cohort.objects.values_list("pk", "name"))
        rows = [
            [
                text_cell(names.get(line["cohort_id"], line["name"]) or _("No cohort")),
                text_cell(line["slug"]),
                *_sums([line]),
            ]
            for line in lines
        ]
        total = [text_cell(_("Total")), text_cell(""), *_sums(lines)]
        columns = [_("Cohort"), _("Course"), *(_AMOUNTS | _COUNTS).values()]
        return Table("statement", _("Settled calls"), columns, [*rows, total] if rows else [])

    def _by_model(self) -> Table:
        """A line for each model and each set of prices, and then the total."""
        names = [name for name in _NAMES if name != "day" or self.cleaned_data["lines"] == "days"]
        groups = self._settled().values(*names, *_TERMS)
        lines = list(groups.annotate(**_MEASURES).order_by(*names, *_TERMS))
        rows = [
            [
                *(text_cell(line[name]) for name in names),
                *_sums([line]),
                *(_term(line[term]) for term in _TERMS),
            ]
            for line in lines
        ]
        blank = [text_cell("")]
        total = [
            text_cell(_("Total")),
            *blank * (len(names) - 1),
            *_sums(lines),
            *blank * len(_TERMS),
        ]
        columns = [*map(_NAMES.get, names), *(_AMOUNTS | _COUNTS | _TERMS).values()]
        return Table("statement", _("Settled calls"), columns, [*rows, total] if rows else [])

    def _settled(self) -> QuerySet[Any]:
        zone = UTC if self.cleaned_data["zone"] == "utc" else timezone.get_default_timezone()
        month = Period.month_of(self.cleaned_data["month"])
        start, end = (datetime.combine(d, time(), zone) for d in (month.first, month.last + DAY))
        entries = LedgerEntry.objects.filter(created_at__gte=start, created_at__lt=end)
        return entries.exclude(outcome="").annotate(day=TruncDate("created_at", tzinfo=zone))


def _term(value: Decimal | None) -> Cell:
    return text_cell("") if value is None else exact_cell(value)


def _sums(lines: list[dict[str, Any]]) -> list[Cell]:
    totals = {name: sum(line[f"sum_{name}"] for line in lines) for name in _AMOUNTS | _COUNTS}
    amounts = [exact_cell(Decimal(totals[name])) for name in _AMOUNTS]
    return [*amounts, *(number_cell(totals[name]) for name in _COUNTS)]
