"""The order in which a person reads the things on a page or a slide."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

MOST_GUTTERS = 10


@dataclass(kw_only=True, slots=True, eq=False)
class Box:
    """A rectangle, in points from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def contains(self, other: "Box") -> bool:
        """Whether the other box's centre lies in this one."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x < self.right and self.top <= y < self.bottom


def bounds_of(boxes: Sequence[Box]) -> dict[str, Any]:
    return {
        "left": min(box.left for box in boxes),
        "top": min(box.top for box in boxes),
        "right": max(box.right for box in boxes),
        "bottom": max(box.bottom for box in boxes),
    }


B = TypeVar("B", bound=Box)
AreColumns = Callable[[list[B], list[B]], bool]


def bands(boxes: Sequence[B]) -> list[list[B]]:
    """Group boxes that stand side by side, from the top down. Barely touching ones are apart."""
    found: list[list[B]] = []
    bottom = float("-inf")
    for box in sorted(boxes, key=lambda box: box.top):
        slack = min(box.height / 4, 5)
        if box.top + slack >= bottom:
            found.append([])
        found[-1].append(box)
        bottom = max(bottom, box.bottom - slack)
    return found


def columns(boxes: Sequence[B], are_columns: AreColumns[B], depth: int = 0) -> Iterator[list[B]]:
    """The parts of a page in reading order. Each is read from its top down."""
    rows = bands(boxes)
    splits = _splits(rows) if depth < 12 else []
    for first, last, edge in sorted(splits, key=lambda split: split[0] - split[1]):
        inside = [box for row in rows[first:last] for box in row]
        left = [box for box in inside if box.left < edge]
        right = [box for box in inside if box.left >= edge]
        if left and right and are_columns(left, right):
            above = [box for row in rows[:first] for box in row]
            below = [box for row in rows[last:] for box in row]
            for part in (above, left, right, below):
                yield from columns(part, are_columns, depth + 1)
            return
    if boxes:
        yield list(boxes)


def _splits(rows: list[list[B]]) -> Iterator[tuple[int, int, float]]:
    """Each run of rows that nothing crosses, at an edge where many things start."""
    starts = Counter(int(box.left) for row in rows for box in row)
    for edge in sorted(start - 1 for start, _count in starts.most_common(MOST_GUTTERS)):
        first = 0
        for is_crossed, run in groupby(any(b.left < edge < b.right for b in row) for row in rows):
            last = first + len(list(run))
            if not is_crossed:
                yield first, last - _ends_in_heading(rows, last, edge), edge
            first = last


def _ends_in_heading(rows: list[list[B]], last: int, edge: float) -> bool:
    """Whether the last row is a short heading under both columns, and so belongs to neither."""
    if not 2 <= last < len(rows) or any(box.left >= edge for box in rows[last - 1]):
        return False
    above, row, below = map(bounds_of, rows[last - 2 : last + 1])
    gap = row["top"] - above["bottom"]
    return gap > min(below["top"] - row["bottom"], 0.5 * (row["bottom"] - row["top"]))
