"""An assignment's rubric as a plain value, and the score that a mentor's ratings earn under it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Self

from django.utils.translation import gettext as _

MAX_CRITERIA = 50
MAX_LEVELS = 20
MAX_POINTS = 1000
LONGEST_RUBRIC_TEXT = 2000

_CENT = Decimal("0.01")


@dataclass(frozen=True)
class Level:
    points: Decimal
    description: str = ""

    @property
    def figure(self) -> str:
        """The points with no needless zeros, like "10" or "2.5"."""
        return f"{self.points.normalize():f}"


@dataclass(frozen=True)
class Criterion:
    """One thing that work is judged on. Its texts are plain, and its levels run from the lowest."""

    name: str
    levels: tuple[Level, ...]
    description: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "levels", tuple(sorted(self.levels, key=lambda e: e.points)))

    @property
    def most_points(self) -> Decimal:
        return self.levels[-1].points


@dataclass(frozen=True)
class Rating:
    """A mentor's verdict on one criterion. `level` indexes its levels; None is not yet chosen."""

    level: int | None = None
    remark: str = ""


@dataclass(frozen=True)
class Rubric:
    """Criteria with scored levels. With none it is false, and the mentor gives the score."""

    criteria: tuple[Criterion, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.criteria)

    def __str__(self) -> str:
        """All of it, a line for each text, to compare two by."""
        lines: list[str] = []
        for criterion in self.criteria:
            lines += filter(None, [criterion.name, criterion.description])
            lines += (f"  {level.figure}: {level.description}" for level in criterion.levels)
        return "\n".join(lines)

    @property
    def most_points(self) -> Decimal:
        return sum((criterion.most_points for criterion in self.criteria), Decimal(0))

    def score(self, ratings: Sequence[Rating]) -> Decimal | None:
        """The points earned, out of 100. None until each criterion has one of its levels."""
        earned = [
            criterion.levels[rating.level].points
            for criterion, rating in zip(self.criteria, ratings, strict=False)
            if rating.level is not None and 0 <= rating.level < len(criterion.levels)
        ]
        if not earned or len(earned) < len(self.criteria):
            return None
        return (100 * max(sum(earned), 0) / self.most_points).quantize(_CENT, ROUND_HALF_UP)

    def problems(self) -> Iterator[str]:
        """Why work can't be marked under it, in words for an editor."""
        if len(self.criteria) > MAX_CRITERIA:
            yield _("A rubric can have up to %(most)d criteria.") % {"most": MAX_CRITERIA}
            return
        for number, criterion in enumerate(self.criteria, 1):
            for problem in _criterion_problems(criterion):
                yield _("Criterion %(n)d: %(problem)s") % {"n": number, "problem": problem}
        if self and all(each.levels for each in self.criteria) and self.most_points <= 0:
            yield _("The rubric’s best levels should add up to more than 0 points.")

    def as_json(self) -> list[dict[str, Any]]:
        return [
            {
                "name": criterion.name,
                "description": criterion.description,
                "levels": [[level.figure, level.description] for level in criterion.levels],
            }
            for criterion in self.criteria
        ]

    @classmethod
    def from_json(cls, rows: Iterable[Mapping[str, Any]]) -> Self:
        def levels(row: Mapping[str, Any]) -> tuple[Level, ...]:
            return tuple(Level(Decimal(points), text) for points, text in row["levels"])

        return cls(tuple(Criterion(row["name"], levels(row), row["description"]) for row in rows))


def parse_points(text: str) -> Decimal | None:
    """Read points as people type them, like "10" or "2,5". None for anything else."""
    is_number = re.fullmatch(r"-?[0-9]{1,9}(?:[.,][0-9]{1,2})?", text := text.strip())
    return Decimal(text.replace(",", ".")) + 0 if is_number else None


def _criterion_problems(criterion: Criterion) -> Iterator[str]:
    levels = criterion.levels
    texts = [criterion.name, criterion.description, *(level.description for level in levels)]
    if not criterion.name:
        yield _("it needs a name.")
    if not 1 <= len(levels) <= MAX_LEVELS:
        yield _("it needs from 1 to %(most)d levels.") % {"most": MAX_LEVELS}
    if len({level.points for level in levels}) < len(levels):
        yield _("two levels have the same points.")
    if any(abs(level.points) > MAX_POINTS or level.points % _CENT for level in levels):
        yield _("points go up to %(most)d, with two decimals at most.") % {"most": MAX_POINTS}
    if max(map(len, texts)) > LONGEST_RUBRIC_TEXT:
        yield _("a text is longer than %(most)d characters.") % {"most": LONGEST_RUBRIC_TEXT}
