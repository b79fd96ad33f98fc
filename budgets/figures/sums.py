"""Numbers that merge by addition, so that any period is the sum of its days."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from budgets.models import DailySums
from budgets.periods import Period

# Between the parts of a key.
SEPARATOR = "\x1f"
# Money is kept in whole units of this many decimals, which JSON holds exactly.
MONEY_DECIMALS = 12


@dataclass(frozen=True)
class Sums:
    rows: list[DailySums]

    def within(self, period: Period) -> "Sums":
        return Sums([row for row in self.rows if period.first <= row.day <= period.last])

    def by_course(self) -> dict[int, "Sums"]:
        courses: dict[int, Sums] = defaultdict(lambda: Sums([]))
        for row in self.rows:
            courses[row.course_id].rows.append(row)
        return dict(courses)

    def total(self, measure: str) -> Any:
        return sum(sum(row.sums.get(measure, {}).values()) for row in self.rows)

    def merged(self, measure: str) -> dict[tuple[str, ...], Any]:
        totals: dict[str, Any] = defaultdict(int)
        for row in self.rows:
            for key, number in row.sums.get(measure, {}).items():
                totals[key] += number
        return {tuple(key.split(SEPARATOR)): totals[key] for key in sorted(totals)}

    def by(self, measure: str, part: int = 0) -> dict[str, Any]:
        """A measure's totals, grouped by one part of the key."""
        totals: dict[str, Any] = defaultdict(int)
        for key, number in self.merged(measure).items():
            totals[key[part]] += number
        return dict(totals)

    def histogram(self, measure: str) -> dict[int, int]:
        return {int(value): count for value, count in self.by(measure).items()}


def from_units(units: int) -> Decimal:
    return Decimal(f"{units}e-{MONEY_DECIMALS}")


def to_units(amount: Decimal) -> int:
    return int(Fraction(amount) * 10**MONEY_DECIMALS)


def percentile(histogram: Mapping[int, int], percent: int) -> int | None:
    """The least value that `percent` in a hundred don't exceed."""
    rank, seen = math.ceil(Fraction(sum(histogram.values()) * percent, 100)), 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen >= max(rank, 1):
            return value
    return None


def ratio(part: Any, whole: Any) -> float | None:
    """Divide and round, so that the order of adding days can't tip a figure over its target."""
    return round(float(part / whole), 9) if whole else None


def key_of(parts: Iterable[object]) -> str:
    return SEPARATOR.join("" if part is None else str(part) for part in parts)
