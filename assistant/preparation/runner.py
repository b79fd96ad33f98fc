"""The pass over a course. The worker and `prepare_course` run it, also at the same time."""

import math
import time
from collections.abc import Callable, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from assistant.models import Obstacle, Preparation, PreparedLesson, PreparedReply, ReplyState
from assistant.preparation.jobs import Job, sections_of, templates_job
from assistant.preparation.replies import fetch_reply, is_calling
from assistant.preparation.store import store_lesson, store_templates
from budgets.api import BudgetReached, ModelUnavailable, Purpose, can_call
from courses.models import Course, Lesson, User
from courses.search.indexer import embed_pending
from memory.api import running_turns
from text.encoding.cores import CORES

MOST_FAILURES_IN_A_ROW = 3
PAUSE = timedelta(minutes=10)
BUSY_WAIT_SECONDS = 0.5


def accept(course: Course, by: User | None = None) -> None:
    """Switch preparing on, or have it go on at once."""
    Preparation.objects.update_or_create(
        course=course,
        defaults={
            "is_on": True,
            "accepted_by": by,
            "accepted_at": timezone.now(),
            "resumes_at": timezone.now(),
            "obstacle": "",
        },
    )
    refused = PreparedReply.objects.filter(course=course, state=ReplyState.REFUSED)
    refused.update(due_at=timezone.now())


@transaction.atomic
def retry_lost(course: Course) -> None:
    """Let what was paid for without a result be sent again."""
    PreparedReply.objects.filter(course=course, state=ReplyState.LOST).delete()
    PreparedLesson.objects.filter(lesson__course=course).update(version=None)


def prepare_due(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    due = Preparation.objects.filter(is_on=True, resumes_at__lte=timezone.now())
    # The one that has waited longest goes first, so that a large course holds up no other.
    for preparation in due.select_related("course").order_by("resumes_at"):
        if time.monotonic() < deadline and can_call(Purpose.PREPARING):
            Pass(preparation.course, deadline).run()


def lacks_templates(course: Course) -> bool:
    has_drafted = Preparation.objects.filter(course=course, has_drafted_templates=True).exists()
    return not (has_drafted or course.fallback_templates.exists())


class Pass:
    """Reads what is unread until the deadline. All its progress is in the database."""

    def __init__(
        self, course: Course, deadline: float = math.inf, advance: Callable[[], object] = int
    ) -> None:
        self._course, self._deadline, self._advance = course, deadline, advance
        self._row = Preparation.objects.filter(course=course, is_on=True)
        self._failures = 0
        self._obstacle = ""

    def run(self) -> None:
        course = self._course
        for pk in self._outdated_lessons().values_list("pk", flat=True):
            lesson = Lesson.objects.filter(pk=pk)
            is_through = self._fetch(section.job for section in sections_of(course, lesson))
            if self._wait_for_spare_time():
                store_lesson(course, pk)
                embed_pending(lesson)
            if not is_through:
                break
        if lacks_templates(course) and self._fetch([job := templates_job(course)]):
            store_templates(course, job)
        pause = PAUSE if self._obstacle else timedelta()
        self._row.update(obstacle=self._obstacle, resumes_at=timezone.now() + pause)

    def finish(self) -> None:
        """Run, and then once more after the calls that another process has, or had when it died."""
        self.run()
        while not self._obstacle and is_calling(self._course):
            time.sleep(BUSY_WAIT_SECONDS)
        if not self._obstacle:
            self.run()

    def _outdated_lessons(self) -> QuerySet[Lesson]:
        published = self._course.lessons.exclude(published=None)
        current = published.filter(
            prepared__version=F("published"), prepared__language=self._course.language
        )
        return published.exclude(pk__in=current.values("pk"))

    def _fetch(self, jobs: Iterable[Job]) -> bool:
        """Get the replies that are due, and say whether the pass may go on."""
        for job in jobs:
            if self._obstacle or time.monotonic() >= self._deadline or not self._row.exists():
                return False
            try:
                if fetch_reply(self._course, job):
                    self._failures = 0
                    self._advance()
            except BudgetReached:
                self._obstacle = Obstacle.BUDGET
            except ModelUnavailable:
                self._failures += 1
                if self._failures >= MOST_FAILURES_IN_A_ROW:
                    self._obstacle = Obstacle.MODEL
        return not self._obstacle

    def _wait_for_spare_time(self) -> bool:
        """Indexing takes the processor, so it waits while answers may need every core."""
        while running_turns().count() >= CORES:
            if time.monotonic() >= self._deadline:
                return False
            time.sleep(BUSY_WAIT_SECONDS)
        return True
