"""The students of a cohort who may need their mentor, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count
from django.utils import timezone

from courses.activities.kinds import LESSON
from courses.activities.results import Activity, activities_of
from courses.models import Cohort, Enrolment, LessonProgress, Module, ModuleProgress, User
from courses.progress.concerns import (
    QUIET_AFTER,
    Concern,
    Pending,
    Topic,
    pending_concerns,
    quiet_concern,
)
from courses.progress.gradebook import students_of
from courses.progress.last_active import last_active
from courses.progress.pending import pending_work


@dataclass(frozen=True)
class StudentInNeed:
    user: User
    concerns: list[Concern]

    @property
    def topics(self) -> set[Topic]:
        return {concern.topic for concern in self.concerns}


def students_in_need(cohort: Cohort) -> list[StudentInNeed]:
    """Those with the most kinds of trouble come first. It lists only those with access."""
    now, course = timezone.now(), cohort.course
    students = students_of(cohort).filter(user__is_active=True)
    students = students.filter(pk__in=cohort.enrolments.active())
    students = students.exclude(user__completions__course=course)
    # Not a list: thousands of ids in each query would cost more than the queries do.
    users: Any = students.values_list("user", flat=True)
    activities, wanted = activities_of(course.pk), set(users)
    enrolments = [row for row in students if row.user_id in wanted]
    pending, active_at = pending_work(cohort, users, activities), last_active(course, users)
    modules, unread = _Modules(cohort, users, activities), _unread(cohort, users, now - QUIET_AFTER)

    def concerns(enrolment: Enrolment) -> list[Concern]:
        user, began_at = enrolment.user_id, max(enrolment.created_at, cohort.start_of(1))
        items = [item for item in pending[user] if modules.asks(user, item.activity)]
        doable = [(module, began_at) for module in unread[user]] + _doable(items, began_at, now)
        since = min(modules.open_since(user, doable), default=None)
        quiet = quiet_concern(active_at.get(user), began_at, since, now)
        return pending_concerns(items, began_at, now) + ([quiet] if quiet else [])

    found = [StudentInNeed(row.user, own) for row in enrolments if (own := concerns(row))]
    return sorted(found, key=lambda student: -len(student.topics))


class _Modules:
    """Which modules each student has finished, and which are open to them."""

    def __init__(
        self, cohort: Cohort, users: Collection[int], activities: Iterable[Activity]
    ) -> None:
        progress = ModuleProgress.objects.filter(user__in=users, module__course=cohort.course_id)
        times = progress.exclude(finished_at=None).values_list("user", "module", "finished_at")
        self.finished = {(user, module): at for user, module, at in times if at}
        asking = {activity.module_id for activity in activities if activity.is_required}
        links = Module.prerequisites.through.objects.filter(to_module__in=asking)
        self.prerequisites = defaultdict(list)
        for module, prerequisite in links.values_list("from_module", "to_module"):
            self.prerequisites[module].append(prerequisite)

    def asks(self, user: int, activity: Activity) -> bool:
        """What was added to a module after the student had finished it is not owed."""
        return (user, activity.module_id) not in self.finished or not activity.is_required

    def open_since(self, user: int, doable: Iterable[tuple[int, datetime]]) -> list[datetime]:
        """Of work in unfinished modules that are unlocked, since when each could be done."""
        return [
            max([since, *(self.finished[user, other] for other in self.prerequisites[module])])
            for module, since in doable
            if (user, module) not in self.finished
            and all((user, other) in self.finished for other in self.prerequisites[module])
        ]


def _doable(
    items: Sequence[Pending], began_at: datetime, now: datetime
) -> list[tuple[int, datetime]]:
    """The module and the opening time of each required thing that the student may still try."""
    return [
        (item.activity.module_id, item.opens_at or began_at)
        for item in items
        if item.activity.is_required and item.has_tries_left and not item.is_closed(now)
    ]


def _unread(cohort: Cohort, users: Collection[int], by: datetime) -> dict[int, list[int]]:
    """Each user's modules with a lesson that was released by then, and that they haven't read."""
    lessons = LESSON.published().filter(course=cohort.course_id)
    rows = lessons.values_list("pk", "module", "release_at", "release_day")
    released = {pk: module for pk, module, *at in rows if (cohort.release_of(*at) or by) <= by}
    done = LessonProgress.objects.filter(user__in=users, lesson__in=released)
    counts = done.exclude(finished_at=None).values_list("user", "lesson__module")
    read = {(user, module): count for user, module, count in counts.annotate(Count("pk"))}
    totals = Counter(released.values()).items()
    return {user: [m for m, total in totals if read.get((user, m), 0) < total] for user in users}
