"""The dates and limits of a quiz as they apply to one person."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from courses.access import cohort_for
from courses.models import Attempt, Cohort, Course, Extension, Quiz, Role, User


@dataclass(frozen=True)
class QuizTaker:
    """Who takes a quiz. Staff may try it any number of times, and in their own view at any time."""

    cohort: Cohort
    is_staff: bool = False
    reads_ahead: bool = False


@dataclass(frozen=True)
class QuizLimits:
    opens_at: datetime | None
    closes_at: datetime | None
    attempts: int | None
    extra_minutes: int
    ignores_dates: bool
    # Between two attempts.
    wait: timedelta

    def is_early(self, now: datetime) -> bool:
        return not self.ignores_dates and self.opens_at is not None and now < self.opens_at

    def is_late(self, now: datetime) -> bool:
        return not self.ignores_dates and self.closes_at is not None and now >= self.closes_at

    def deadline(self, attempt: Attempt) -> datetime | None:
        """When an attempt ends. It isn't stored, so it follows a closing date that staff move."""
        ends = [None if self.ignores_dates else self.closes_at]
        if attempt.time_limit:
            ends.append(attempt.started_at + timedelta(minutes=attempt.time_limit))
        end = min(filter(None, ends), default=None)
        return end and end + timedelta(minutes=self.extra_minutes)


def quiz_taker(user: User, cohort: Cohort) -> QuizTaker:
    is_staff = Course.objects.staffed_by(user).filter(pk=cohort.course_id).exists()
    tries_as_student = user.viewing_as is not None and user.viewing_as.course_id == cohort.course_id
    return QuizTaker(cohort, is_staff, is_staff and not tries_as_student)


def quiz_cohort(user: User, course: Course) -> Cohort:
    """The cohort whose quiz dates apply to a user, even while they are suspended."""
    studied = user.enrolments.filter(role=Role.STUDENT).values("cohort")
    cohort = None if user.viewing_as_id else course.cohorts.filter(pk__in=studied).first()
    return cohort or cohort_for(user, course)


def build_limits(quiz: Quiz, viewer: QuizTaker, extension: Extension | None) -> QuizLimits:
    extra = extension or Extension()
    closes_at = quiz.closing_in(viewer.cohort)
    if closes_at and extra.closes_at:
        closes_at = max(closes_at, extra.closes_at)
    limit = None if viewer.is_staff else quiz.attempt_limit
    attempts = limit and limit + extra.attempts
    opens_at = quiz.opening_in(viewer.cohort)
    wait = timedelta(minutes=0 if viewer.is_staff else quiz.wait_minutes or 0)
    return QuizLimits(opens_at, closes_at, attempts, extra.minutes, viewer.reads_ahead, wait)


def limits_for(user: User, quiz: Quiz) -> QuizLimits:
    viewer = quiz_taker(user, quiz_cohort(user, quiz.course))
    return build_limits(quiz, viewer, user.extensions.filter(quiz=quiz).first())
