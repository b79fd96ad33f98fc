"""Each target, with its value and how much that rests on."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from budgets.figures.completion import WINDOW, has_fallen, module_completion
from budgets.figures.sums import Sums, percentile, ratio
from budgets.models import CourseBudget, SiteBudget
from budgets.periods import Period

CITATION_QUALITY, CITATION_FLOOR = 0.88, 0.80
DETERMINISM = 0.94
SAVING = 0.37

# With fewer than these, one odd turn decides the figure.
LEAST_TURNS = 20
LEAST_COMPARED = 10
LEAST_BEGUN = 30


class TargetState(models.TextChoices):
    MET = "met", _("On target")
    MISSED = "missed", _("Off target")
    TOO_LITTLE = "too_little_data", _("Too little data")


@dataclass(frozen=True)
class Target:
    # None with no sample at all. With too small a one it is given, but must not be relied on.
    value: float | None
    goal: float | None
    sample: int
    least_sample: int
    state: TargetState

    @property
    def is_known(self) -> bool:
        return self.state is not TargetState.TOO_LITTLE

    @property
    def is_missed(self) -> bool:
        return self.state is TargetState.MISSED


@dataclass(frozen=True)
class Goals:
    """The goals that ops can set."""

    compaction_ratio: float
    latency_ms: int


@dataclass(frozen=True)
class Targets:
    compaction_ratio: Target
    citation_quality: Target
    determinism: Target
    determinism_without_reuse: Target
    latency_p95_ms: Target
    saving: Target


def goals(course_ids: Collection[int]) -> Goals:
    """The goals of these courses. Several together are held to the loosest of their ratios."""
    stated = CourseBudget.objects.filter(course__in=course_ids)
    ratios = dict(stated.values_list("course", "compaction_ratio"))
    default = CourseBudget().compaction_ratio
    loosest = min((ratios.get(pk, default) for pk in course_ids), default=default)
    return Goals(float(loosest), int(SiteBudget.current().latency_seconds * 1000))


def targets(sums: Sums, goals: Goals, saved_share: float | None) -> Targets:
    compaction = ratio(sums.total("context_tokens_before"), sums.total("context_tokens_after"))
    latencies = sums.histogram("latency_ms")
    return Targets(
        compaction_ratio=_make_target(compaction, goals.compaction_ratio, sums.total("compacted")),
        citation_quality=_mean(sums, "citation_quality", "judged", CITATION_QUALITY, LEAST_TURNS),
        determinism=_mean(sums, "similarity", "compared", DETERMINISM, LEAST_COMPARED),
        determinism_without_reuse=_mean(
            sums, "fresh_similarity", "fresh_compared", DETERMINISM, LEAST_COMPARED
        ),
        latency_p95_ms=_make_target(
            percentile(latencies, 95), goals.latency_ms, sum(latencies.values()), is_ceiling=True
        ),
        saving=_make_target(saved_share, SAVING, 0 if saved_share is None else sums.total("turns")),
    )


def completion_target(period: Period, course_id: int | None, is_simulated: bool) -> Target:
    """Compare completion of modules whose 14 days ended in the period with the period before."""
    period = period.so_far()
    start, end = period.start - WINDOW, period.end - WINDOW
    now = module_completion(course_id, start, end, is_simulated)
    before = module_completion(course_id, start - (end - start), start, is_simulated)
    target = Target(now.share, before.share, now.began, LEAST_BEGUN, TargetState.TOO_LITTLE)
    if before.began < LEAST_BEGUN:
        return replace(target, goal=None)
    if now.began < LEAST_BEGUN:
        return target
    return replace(target, state=TargetState.MISSED if has_fallen(before, now) else TargetState.MET)


def _mean(sums: Sums, measure: str, count: str, goal: float, least: int) -> Target:
    sample = sums.total(count)
    return _make_target(ratio(sums.total(measure), sample), goal, sample, least)


def _make_target(
    value: float | None,
    goal: float,
    sample: int,
    least: int = LEAST_TURNS,
    is_ceiling: bool = False,
) -> Target:
    if value is None or sample < least:
        return Target(value, goal, sample, least, TargetState.TOO_LITTLE)
    is_met = value <= goal if is_ceiling else value >= goal
    return Target(value, goal, sample, least, TargetState.MET if is_met else TargetState.MISSED)
