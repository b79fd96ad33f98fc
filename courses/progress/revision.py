"""What to go over again: from wrong answers to their lessons, and to what those build on."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db import connection

from courses.models import Lesson, Module, User
from courses.outline import ModuleEntry
from courses.progress.overview import Overview
from courses.quizzes.review import LessonLink, Review, Verdict, review_for

# The nearest first. A path is never longer than the course has modules, so a loop ends.
_BUILDS_ON = f"""
    WITH RECURSIVE walk(module, steps) AS (
        SELECT unnest(%(start)s::bigint[]), 0
        UNION
        SELECT link.to_module_id, walk.steps + 1
        FROM walk JOIN {Module.prerequisites.through._meta.db_table} AS link
            ON link.from_module_id = walk.module
        WHERE walk.steps < %(longest)s
    )
    SELECT module FROM walk GROUP BY module HAVING min(steps) > 0 ORDER BY min(steps), module
"""


@dataclass(frozen=True)
class WeakLesson:
    lesson: LessonLink
    # 0 if the quiz's review setting doesn't show which answers were wrong.
    missed: int


@dataclass(frozen=True)
class WeakQuiz:
    """A quiz whose wrong answers can't, or may not, be traced to a lesson."""

    review: Review
    module: ModuleEntry


@dataclass(frozen=True)
class RevisionPlan:
    has_results: bool
    # Some quiz keeps its answers back, so there may be more than this shows.
    is_withheld: bool
    lessons: list[WeakLesson]
    quizzes: list[WeakQuiz]
    foundations: list[ModuleEntry]


def plan_revision(user: User, overview: Overview) -> RevisionPlan:
    """What to revise, from each quiz's latest finished attempt and only what its review shows."""
    reviews = [
        (review_for(user, finished[-1].pk), module.entry)
        for module in overview.modules
        for status in module.quizzes
        if (finished := [one for one in status.attempts if one.finished_at and not one.void_reason])
    ]
    missed: Counter[LessonLink] = Counter()
    for review, _module in reviews:
        missed.update(dict.fromkeys(review.lessons, 0))
        missed.update(e.lesson for e in review.questions if e.lesson and e.verdict != Verdict.RIGHT)
    quizzes = [WeakQuiz(review, module) for review, module in reviews if _is_untraced(review)]
    course = overview.cohort.course_id
    taught = Lesson.objects.filter(course=course, key__in=[link.key for link in missed])
    start = {*taught.values_list("module", flat=True), *(quiz.module.id for quiz in quizzes)}
    modules = {module.entry.id: module.entry for module in overview.modules}
    return RevisionPlan(
        has_results=bool(reviews),
        is_withheld=any(review.withheld for review, _module in reviews),
        lessons=[WeakLesson(*pair) for pair in missed.most_common()],
        quizzes=quizzes,
        foundations=[modules[pk] for pk in _builds_on(start, course) if pk in modules],
    )


def _is_untraced(review: Review) -> bool:
    """Whether marks were lost with no lesson to point to. It goes by the always visible score."""
    return not review.lessons and (review.score < 100 if review.questions else not review.passed)


def _builds_on(module_ids: Collection[int], course_id: int) -> list[int]:
    if not module_ids:
        return []
    longest = Module.objects.filter(course=course_id).count()
    with connection.cursor() as cursor:
        cursor.execute(_BUILDS_ON, {"start": list(module_ids), "longest": longest})
        return [module for (module,) in cursor.fetchall()]
