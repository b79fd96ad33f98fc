"""Where a student stands with each quiz of a course."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from content.questions import FULL, GradeMethod, ReviewTime
from courses.activities.grades import BULKY_FIELDS, Grade, quiz_grade
from courses.models import Attempt, Cohort, Module, Quiz, User
from courses.quizzes.limits import QuizLimits, build_limits, quiz_cohort, quiz_taker


class QuizState(StrEnum):
    LOCKED = "locked"
    UPCOMING = "upcoming"
    OPEN = "open"
    RUNNING = "running"
    WAITING = "waiting"
    USED_UP = "used_up"
    CLOSED = "closed"


@dataclass(frozen=True)
class QuizStatus:
    quiz: Quiz
    url: str
    opens_at: datetime | None
    closes_at: datetime | None
    state: QuizState
    grade: Grade
    attempts_left: int | None
    # In minutes, with any that staff added.
    time_limit: int | None
    # Oldest first. Only the last can be unfinished.
    attempts: list[Attempt]
    # When the unfinished one ends.
    deadline: datetime | None
    # When the wait after the last one ends.
    retry_at: datetime | None
    # The student passed, and gave up further attempts to see the answers.
    has_stopped: bool

    @property
    def passed(self) -> bool:
        return self.grade.passed

    @property
    def is_done(self) -> bool:
        """Whether the key could no longer raise the grade. For practice, a pass will do."""
        if self.state in (QuizState.CLOSED, QuizState.USED_UP):
            return True
        if not self.quiz.is_graded or any(one.is_key_shown for one in self.attempts):
            return self.passed
        is_fixed = self.quiz.grade_method == GradeMethod.FIRST and self.grade.score is not None
        return is_fixed or self.grade.score == FULL

    @property
    def may_stop(self) -> bool:
        """Whether only the student's own attempts left keep the answers from them."""
        waits = self.quiz.review == ReviewTime.WHEN_DONE and not self.is_done
        return waits and self.passed and self.state is not QuizState.RUNNING

    @property
    def is_remarked(self) -> bool:
        return any(attempt.remarked_at for attempt in self.attempts)


def quiz_statuses(user: User, cohort: Cohort) -> list[QuizStatus]:
    """The status of each announced quiz, in the course's order and a fixed number of queries."""
    return _statuses(user, cohort, Quiz.objects.announced_to(user).filter(course=cohort.course_id))


def quiz_status(user: User, quiz: Quiz) -> QuizStatus:
    return _statuses(user, quiz_cohort(user, quiz.course), Quiz.objects.filter(pk=quiz.pk))[0]


def _statuses(user: User, cohort: Cohort, quizzes: QuerySet[Quiz]) -> list[QuizStatus]:
    viewer = quiz_taker(user, cohort)
    locked = Exists(Module.objects.locked_for(user).filter(pk=OuterRef("module")))
    extensions = {extension.quiz_id: extension for extension in user.extensions.all()}
    attempts = defaultdict(list)
    rows = user.attempts.filter(quiz__course=cohort.course_id).defer(*BULKY_FIELDS)
    for attempt in rows.order_by("pk"):
        attempts[attempt.quiz_id].append(attempt)
    return [
        _status(
            quiz,
            build_limits(quiz, viewer, extensions.get(quiz.pk)),
            attempts[quiz.pk],
            quiz.is_locked and not viewer.reads_ahead,
        )
        for quiz in quizzes.annotate(is_locked=locked)
    ]


def _status(quiz: Quiz, limits: QuizLimits, attempts: list[Attempt], is_locked: bool) -> QuizStatus:
    running = next((attempt for attempt in attempts if attempt.finished_at is None), None)
    used = [attempt for attempt in attempts if not attempt.void_reason]
    grade = quiz_grade(quiz.grade_method, attempts)
    has_stopped = grade.passed and any(attempt.is_final for attempt in used)
    left = None if limits.attempts is None else max(limits.attempts - len(used), 0)
    left = 0 if has_stopped else left
    ended_at = used[-1].finished_at if used and limits.wait else None
    retry_at = ended_at and ended_at + limits.wait
    return QuizStatus(
        quiz=quiz,
        url=quiz.get_absolute_url(),
        opens_at=limits.opens_at,
        closes_at=limits.closes_at,
        state=QuizState.RUNNING if running else _state(limits, left, is_locked, retry_at),
        grade=grade,
        attempts_left=left,
        time_limit=quiz.time_limit and quiz.time_limit + limits.extra_minutes,
        attempts=attempts,
        deadline=limits.deadline(running) if running else None,
        retry_at=retry_at,
        has_stopped=has_stopped,
    )


def _state(
    limits: QuizLimits, attempts_left: int | None, is_locked: bool, retry_at: datetime | None
) -> QuizState:
    now = timezone.now()
    if limits.is_late(now):
        return QuizState.CLOSED
    if attempts_left == 0:
        return QuizState.USED_UP
    if is_locked:
        return QuizState.LOCKED
    if limits.is_early(now):
        return QuizState.UPCOMING
    return QuizState.WAITING if retry_at and now < retry_at else QuizState.OPEN
