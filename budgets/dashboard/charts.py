"""Lay out a chart. Places are percentages, so that it fits any width and its text doesn't scale."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from budgets.figures.display import format_period, number
from budgets.periods import Period

MOST_LABELS = 4
BAR_SHARE = 0.7


@dataclass(frozen=True)
class Series:
    name: Any
    # One for each period. None is a gap.
    values: Sequence[float | None]
    # The class that colours it.
    tone: str = "first"
    # The places of values that rest on too little.
    doubtful: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Axis:
    periods: Sequence[Period]
    links: Sequence[str]
    # The number of each change of a setting, by its day's place.
    changes: dict[int, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Shape:
    """A bar, a dot or a line."""

    tone: str
    x: str
    y: str
    # A bar's width and height, or a line's other end.
    x2: str = ""
    y2: str = ""


@dataclass(frozen=True)
class Label:
    place: str
    text: str


@dataclass(frozen=True)
class Column:
    x: str
    width: str
    tip: str
    link: str


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, values: Sequence[float], from_zero: bool) -> "Scale":
        """A scale that covers the values in two to four steps of 1, 2 or 5 times a power of ten."""
        low, high = min([*values, *[0] * from_zero]), max([*values, *[0] * from_zero])
        rough = max(high - low, abs(high) / 10, 0 if high or low else 3) / 3
        power = 10 ** math.floor(math.log10(max(rough, 1e-6)))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        return cls(first * step, max(last, first + 1) * step, step)

    def depth(self, value: float) -> float:
        return 100 * (self.high - value) / (self.high - self.low)

    def ticks(self) -> list[float]:
        steps = round((self.high - self.low) / self.step)
        return [self.low + n * self.step for n in range(steps + 1)]


@dataclass(frozen=True)
class Chart:
    title: Any
    axis: Axis
    series: Sequence[Series]
    show: Callable[[float], str]
    is_stacked: bool = False
    from_zero: bool = True
    goal: float | None = None
    goal_name: Any = ""
    # What a value is divided by on the axis.
    unit: int = 1

    @property
    def is_empty(self) -> bool:
        values = [value for series in self.series for value in series.values if value is not None]
        return not (any(values) if self.is_stacked else values)

    @property
    def has_doubts(self) -> bool:
        return any(series.doubtful for series in self.series)

    @property
    def goal_line(self) -> Label | None:
        if self.goal is None:
            return None
        depth = self._scale().depth(self.goal)
        return Label(_percent(depth), f"{self.goal_name} {self.show(self.goal)}")

    def ticks(self) -> list[Label]:
        scale = self._scale()
        return [Label(_percent(scale.depth(y)), _abbreviate(y / self.unit)) for y in scale.ticks()]

    def labels(self) -> list[Label]:
        periods = self.axis.periods
        every = math.ceil(len(periods) / MOST_LABELS)
        return [
            Label(
                self._middle(n), format_period(Period(periods[n].first, periods[n].first), year="")
            )
            for n in range((every - 1) // 2, len(periods), every)
        ]

    def changes(self) -> list[Label]:
        return [
            Label(self._middle(n), str(numbers[0]) + "+" * (len(numbers) > 1))
            for n, numbers in self.axis.changes.items()
        ]

    def columns(self) -> Iterator[Column]:
        width = 100 / len(self.axis.periods)
        for n, period in enumerate(self.axis.periods):
            values = [f"{series.name}: {self._format_value(series, n)}" for series in self.series]
            tip = "\n".join([format_period(period), *values])
            yield Column(_percent(n * width), _percent(width), tip, self.axis.links[n])

    def bars(self) -> Iterator[Shape]:
        scale, slot = self._scale(), 100 / len(self.axis.periods)
        width = min(slot * BAR_SHARE, 12)
        for n in range(len(self.axis.periods) if self.is_stacked else 0):
            # Negative values are stacked downwards.
            ends = {True: 0.0, False: 0.0}
            for series in self.series:
                if value := series.values[n]:
                    start = ends[value > 0]
                    ends[value > 0] += value
                    top, bottom = sorted(map(scale.depth, (start, start + value)))
                    x = (n + 0.5) * slot - width / 2
                    yield Shape(series.tone, *map(_percent, (x, top, width, bottom - top)))

    def lines(self) -> Iterator[Shape]:
        for series in [] if self.is_stacked else self.series:
            for (m, one), (n, other) in pairwise(self._points(series)):
                if n == m + 1 and series.doubtful.isdisjoint((m, n)):
                    yield Shape(series.tone, self._middle(m), one, self._middle(n), other)

    def dots(self) -> Iterator[Shape]:
        for series in [] if self.is_stacked else self.series:
            for n, y in self._points(series):
                yield Shape("doubtful" if n in series.doubtful else series.tone, self._middle(n), y)

    def _points(self, series: Series) -> list[tuple[int, str]]:
        scale = self._scale()
        values = enumerate(series.values)
        return [(n, _percent(scale.depth(value))) for n, value in values if value is not None]

    def _scale(self) -> Scale:
        values = [value for series in self.series for value in series.values if value is not None]
        for stack in zip(*(bars.values for bars in self.series if self.is_stacked), strict=True):
            values.append(sum(value for value in stack if value and value > 0))
            values.append(sum(value for value in stack if value and value < 0))
        return Scale.around(values + ([] if self.goal is None else [self.goal]), self.from_zero)

    def _middle(self, n: int) -> str:
        return _percent(100 * (n + 0.5) / len(self.axis.periods))

    def _format_value(self, series: Series, n: int) -> str:
        if (value := series.values[n]) is None:
            return "–"
        text = self.show(value)
        return f"{text} ({_('Too little data')})" if n in series.doubtful else text


def bar_width(part: Any, whole: Any) -> str:
    """A part's share of the whole, as a CSS width."""
    return _percent(min(max(100 * float(part / whole), 0), 100) if whole else 0)


def _percent(percent: float) -> str:
    return f"{percent:.2f}%"


def _abbreviate(value: float) -> str:
    if abs(value) >= 1e6:
        return _("%(number)sM") % {"number": _abbreviate(value / 1e6)}
    if abs(value) >= 1e3:
        return _("%(number)sk") % {"number": _abbreviate(value / 1e3)}
    places = next((n for n in range(6) if abs(round(value, n) - value) < 1e-9), 6)
    return number(value, places)
