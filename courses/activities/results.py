"""A course's activities and students' results in them, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.db.models import Exists, F, OuterRef, Value

from courses.activities.grades import Grade, round_score
from courses.activities.kinds import KINDS, ActivityKind


@dataclass(frozen=True)
class Activity:
    """A published lesson, graded quiz or assignment."""

    kind: ActivityKind
    pk: int
    module_id: int
    key: str
    title: str
    is_required: bool
    # In the average. A lesson has none.
    weight: int

    @property
    def id(self) -> str:
        """A name that is unique among all kinds, like "quiz:12"."""
        return self.kind.id_of(self.pk)


def activities_of(course_id: int) -> list[Activity]:
    """A course's activities, module by module, and within one by kind."""
    found = []
    for kind in KINDS:
        rows = kind.published().filter(course=course_id).order_by("position", "pk")
        required = Exists(kind.required().filter(pk=OuterRef("pk")))
        weight = F("weight") if kind.is_scored else Value(0)
        values = rows.values_list(
            "module__position", "pk", "module", "key", kind.title, required, weight
        )
        found += [(position, Activity(kind, *fields)) for position, *fields in values]
    found.sort(key=lambda pair: (pair[0], pair[1].module_id))
    return [activity for _position, activity in found]


def results_of(
    users: Collection[int], activities: Collection[Activity]
) -> dict[int, dict[str, Grade]]:
    """Each user's results, by `Activity.id`. A lesson that is read is passed, with no score."""
    results = defaultdict[int, dict[str, Grade]](lambda: defaultdict(Grade))
    for kind in KINDS:
        if rows := [activity.pk for activity in activities if activity.kind is kind]:
            for user, row, grade in kind.results(users, rows):
                results[user][kind.id_of(row)] = grade
    return results


def weighted_average(
    activities: Iterable[Activity], results: Mapping[str, Grade]
) -> Decimal | None:
    """A student's mean score, with 0 for what has none yet. None if nothing has any weight."""
    scores = [(each.weight, results[each.id].score or 0) for each in activities if each.weight]
    total = sum(weight * Fraction(score) for weight, score in scores)
    return round_score(Fraction(total, sum(weight for weight, _ in scores))) if scores else None
