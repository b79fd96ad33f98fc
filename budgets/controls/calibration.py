"""What to propose, and when to take it back. Pure functions over plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from budgets.figures.completion import Completion, has_fallen
from budgets.figures.sums import percentile, ratio
from budgets.figures.targets import CITATION_FLOOR, LEAST_TURNS

LEAST_DAYS, LEAST_CONVERSATIONS = 7, 200
LOWEST, HIGHEST = 2, 6

RATIO_STEPS = (1.5, 2.0, 3.0)
GOOD_QUALITY = 0.85
GOOD_DAYS, WEEK = 14, 7

LEAST_STUDENTS = 50


@dataclass(frozen=True)
class ReplayUsage:
    """The replays of one tool while one budget was in force."""

    budget: int
    days: int
    # How many conversations reached each count of replays, refused ones and 0 included.
    replays: Mapping[int, int]
    is_volatile: bool = False

    @property
    def conversations(self) -> int:
        return sum(self.replays.values())

    @property
    def hits(self) -> int:
        return sum(n for count, n in self.replays.items() if count > self.budget)

    @property
    def p75(self) -> int:
        return percentile(self.replays, 75) or 0

    @property
    def is_enough(self) -> bool:
        return self.days >= LEAST_DAYS and self.conversations >= LEAST_CONVERSATIONS


def proposed_budget(usage: ReplayUsage) -> int | None:
    """The replay budget to propose, or None to leave it as it is."""
    if not usage.is_enough:
        return None
    wanted = min(max(usage.p75, LOWEST), HIGHEST)
    # A refusal cuts the count short, so the percentile understates what these wanted.
    if 4 * usage.hits >= usage.conversations:
        if usage.budget >= HIGHEST:
            return None
        wanted = max(wanted, usage.budget + 1)
    if wanted == usage.budget or (usage.is_volatile and wanted > usage.budget):
        return None
    return wanted


@dataclass(frozen=True)
class Quality:
    """Citation quality, summed over judged answers."""

    judged: int = 0
    total: float = 0

    @classmethod
    def over(cls, days: Sequence["Quality"]) -> "Quality":
        return cls(sum(day.judged for day in days), sum(day.total for day in days))

    @property
    def mean(self) -> float | None:
        """The mean quality, or None with too few answers."""
        return ratio(self.total, self.judged) if self.judged >= LEAST_TURNS else None


def proposed_ratio(current: float, days: Sequence[Quality]) -> float | None:
    """The compaction ratio to propose, if any. `days` are the whole past days at this ratio."""
    lately = Quality.over(days[-WEEK:]).mean
    if lately is not None and lately < CITATION_FLOOR:
        return max((step for step in RATIO_STEPS if step < current), default=None)
    if _has_been_good(days):
        return min((step for step in RATIO_STEPS if step > current), default=None)
    return None


def _has_been_good(days: Sequence[Quality]) -> bool:
    """Whether quality was good for 14 days. A quiet week breaks the run; a quiet day doesn't."""
    if not any(day.judged for day in days[: 1 - GOOD_DAYS]):
        return False
    recent = days[-GOOD_DAYS:]
    weeks = [Quality.over(recent[:WEEK]).mean or 0, Quality.over(recent[WEEK:]).mean or 0]
    busy = [day.mean for day in recent if day.mean is not None]
    return min(weeks + busy) > GOOD_QUALITY


@dataclass(frozen=True)
class CompletionSample:
    """The students who began a module before a change, or those who began after it."""

    completion: Completion
    students: int

    @property
    def is_enough(self) -> bool:
        return self.students >= LEAST_STUDENTS

    def by_student(self) -> Completion:
        return Completion(self.students, round(self.students * (self.completion.share or 0)))


def must_restore(before: CompletionSample, after: CompletionSample) -> bool:
    """Whether completion fell, also counted by student, since one student's modules correlate."""
    return (
        before.is_enough
        and after.is_enough
        and has_fallen(before.completion, after.completion)
        and has_fallen(before.by_student(), after.by_student())
    )
