"""Where a student stands with each quiz of a course."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from courses.models import Attempt, Cohort, Module, Quiz, User
from courses.quizzes.limits import QuizLimits, build_limits, quiz_cohort, quiz_taker


class QuizState(StrEnum):
    LOCKED = "locked"
    UPCOMING = "upcoming"
    OPEN = "open"
    RUNNING = "running"
    USED_UP = "used_up"
    CLOSED = "closed"


@dataclass(frozen=True)
class QuizStatus:
    quiz: Quiz
    url: str
    opens_at: datetime | None
    closes_at: datetime | None
    state: QuizState
    best_score: Decimal | None
    passed: bool
    attempts_left: int | None
    # In minutes, with any that staff added.
    time_limit: int | None
    # Oldest first. Only the last can be unfinished.
    attempts: list[Attempt]
    # When the unfinished one ends.
    deadline: datetime | None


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
    rows = user.attempts.filter(quiz__course=cohort.course_id).defer("paper", "responses")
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
    left = None if limits.attempts is None else max(limits.attempts - len(attempts), 0)
    return QuizStatus(
        quiz=quiz,
        url=quiz.get_absolute_url(),
        opens_at=limits.opens_at,
        closes_at=limits.closes_at,
        state=QuizState.RUNNING if running else _state(limits, left, is_locked),
        best_score=max((one.score for one in attempts if one.score is not None), default=None),
        passed=any(attempt.passed for attempt in attempts),
        attempts_left=left,
        time_limit=quiz.time_limit and quiz.time_limit + limits.extra_minutes,
        attempts=attempts,
        deadline=limits.deadline(running) if running else None,
    )


def _state(limits: QuizLimits, attempts_left: int | None, is_locked: bool) -> QuizState:
    now = timezone.now()
    if limits.is_late(now):
        return QuizState.CLOSED
    if attempts_left == 0:
        return QuizState.USED_UP
    if is_locked:
        return QuizState.LOCKED
    return QuizState.UPCOMING if limits.is_early(now) else QuizState.OPEN
