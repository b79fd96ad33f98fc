"""Format figures, alike for the dashboard and `report`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Decimal
from typing import Any

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.figures.overview import Figures
from budgets.figures.targets import Target
from budgets.models.turns import UNSURE
from budgets.periods import Period

SOURCES = {
    "model": _("Written by a model"),
    "reused": _("Reused answer"),
    "verified": _("Verified answer"),
    "template": _("Template"),
    "extract": _("Extract"),
    UNSURE: _("Unsure extract"),
    "not_found": _("Not in the course"),
    "rule": _("Rule"),
    "": _("No reply"),
}


def number(value: float | Decimal, places: int = 0, rounding: str = ROUND_HALF_UP) -> str:
    digits = value if isinstance(value, Decimal) else Decimal(str(round(value, 9)))
    rounded = digits.quantize(Decimal(10) ** -places, rounding)
    return number_format(rounded + 0, places, use_l10n=True, force_grouping=True)


def span(numbers: Collection[int]) -> str:
    """Format numbers as a range, or as one number if they are all the same."""
    return "–".join(map(number, sorted({min(numbers), max(numbers)})))


def model_at(model: str, provider: str) -> str:
    return f"{model} ({provider})" if provider else model


def score(value: float) -> str:
    """Format a score, rounded down so that a near miss doesn't read as the target."""
    return number(value, 2, ROUND_FLOOR)


def percent(share: float) -> str:
    return f"{number(share * 100, 1, ROUND_FLOOR)}%"


def format_ratio(ratio: float) -> str:
    return f"{score(ratio)}:1"


def seconds(milliseconds: float) -> str:
    return gettext("%(number)s s") % {"number": number(milliseconds / 1000, 1)}


def format_period(period: Period, year: str = " Y") -> str:
    last = date_format(period.last, f"j M{year}")
    if period.first == period.last:
        return last
    is_same_year = period.first.year == period.last.year
    return f"{date_format(period.first, 'j M' if is_same_year else f'j M{year}')} – {last}"


@dataclass(frozen=True)
class Measure:
    title: Any
    show: Callable[[float], str]
    # What its sample consists of.
    counted: Any


MEASURES = {
    "citation_quality": Measure(_("Citation quality"), score, _("Judged answers")),
    "latency_p95_ms": Measure(_("p95 latency"), seconds, _("Turns")),
    "determinism": Measure(_("Determinism with reuse"), score, _("Repeated questions")),
    "determinism_without_reuse": Measure(
        _("Determinism without reuse"), score, _("Repeated questions")
    ),
    "module_completion": Measure(_("Module completion"), percent, _("Modules begun")),
    "compaction_ratio": Measure(_("Compaction ratio"), format_ratio, _("Turns")),
    "saving": Measure(_("Estimated saving"), percent, _("Turns")),
}


def all_targets(found: Figures) -> dict[str, Target]:
    targets = vars(found.targets) | {"module_completion": found.module_completion}
    return {name: targets[name] for name in MEASURES}
