"""Start an attempt, save its answers and finish it. The server's clock decides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.admission import arrived_at, has_save_from_before
from common.times import when
from courses.access import NotAvailable
from courses.completion import record_result, record_work
from courses.models import Attempt, Quiz, User
from courses.quizzes.limits import limits_for
from courses.quizzes.marking import MARK_FIELDS, lock_key, mark_attempt, question_item
from courses.quizzes.marks import Response
from courses.quizzes.paper import PaperItem, deal_paper
from courses.quizzes.status import QuizState, QuizStatus, quiz_status
from courses.repetition import record_attempt

# An answer given in the last second still has to cross a slow network.
GRACE = timedelta(seconds=30)
# How long a student may have been waiting for the first page. Later, they had gone away.
LONGEST_OPENING = timedelta(minutes=3)
STARTS_AN_HOUR = 30


class CannotStart(Exception):
    """An attempt that can't be started, with a message for the student."""


@dataclass(frozen=True)
class SaveResult:
    attempt: Attempt
    deadline: datetime | None
    # Answers came that differ from those of an attempt which was already over.
    was_late: bool = False


def quiz_for(user: User, pk: int) -> Quiz:
    if quiz := Quiz.objects.shown_to(user).select_related("course", "module").filter(pk=pk).first():
        return quiz
    raise NotAvailable(_("This quiz is not in any of your courses, or it is not published."))


def attempt_for(user: User, pk: int) -> Attempt:
    rows = user.attempts.filter(quiz__in=Quiz.objects.shown_to(user))
    if attempt := rows.select_related("quiz__course").filter(pk=pk).first():
        return attempt
    raise NotAvailable(_("This attempt is not yours, or its quiz is no longer published."))


def start_obstacle(status: QuizStatus) -> str:
    """Why no attempt can be started, or nothing."""
    match status.state:
        case QuizState.LOCKED:
            return _("This quiz opens when you have finished the modules that it builds on.")
        case QuizState.UPCOMING if status.opens_at:
            return _("This quiz opens on %(date)s.") % {"date": when(status.opens_at)}
        case QuizState.CLOSED if status.closes_at:
            return _("This quiz closed on %(date)s.") % {"date": when(status.closes_at)}
        case QuizState.WAITING if status.retry_at:
            return _("You can try again on %(date)s.") % {"date": when(status.retry_at)}
        case QuizState.USED_UP if status.has_stopped:
            return _("You chose to see the answers, so your result is final.")
        case QuizState.USED_UP:
            return _("You have used all your attempts.")
    return ""


def start_attempt(user: User, quiz: Quiz) -> Attempt:
    """Start an attempt, or return the one that is under way. Raises `CannotStart`."""
    finish_overdue(user.attempts.filter(quiz=quiz))
    with transaction.atomic():
        # A student's starts take turns, so two can't both take the last attempt.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        lock_key(quiz.pk, shared=True)
        status = quiz_status(user, quiz)
        if status.state is QuizState.RUNNING:
            return status.attempts[-1]
        if reason := start_obstacle(status) or _rate_limit_reason(status):
            raise CannotStart(reason)
        attempt = user.attempts.create(
            quiz=quiz,
            is_unseen=True,
            paper=[item.as_json() for item in _deal(quiz)],
            time_limit=quiz.time_limit,
            pass_mark=status.quiz.pass_mark,
        )
        record_work(user, quiz)
    return attempt


def start_clock(attempt: Attempt) -> None:
    """Count an attempt's time from now, if its questions are shown for the first time."""
    if attempt.is_unseen:
        now = timezone.now()
        unseen = Attempt.objects.filter(pk=attempt.pk, is_unseen=True, finished_at=None)
        if not unseen.filter(started_at__gt=now - LONGEST_OPENING).update(
            is_unseen=False, started_at=now
        ):
            unseen.update(is_unseen=False)


@transaction.atomic
def stop_trying(user: User, quiz: Quiz) -> None:
    """Make a passing result final, which shows the student the answers."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    status = quiz_status(user, quiz)
    if status.may_stop:
        user.attempts.counted().filter(quiz=quiz).update(is_key_shown=True, is_final=True)


def _rate_limit_reason(status: QuizStatus) -> str:
    since = timezone.now() - timedelta(hours=1)
    if sum(attempt.started_at > since for attempt in status.attempts) < STARTS_AN_HOUR:
        return ""
    return _("You have started this quiz very often in the last hour. Try again later.")


def _deal(quiz: Quiz) -> list[PaperItem]:
    language = quiz.course.language
    items = [replace(question_item(row), language=language) for row in quiz.questions.all()]
    if not items:
        raise CannotStart(_("This quiz has no questions yet."))
    questions, choices = quiz.shuffles_questions, quiz.shuffles_choices
    return deal_paper(items, SystemRandom(), questions=questions, choices=choices)


@transaction.atomic
def record_responses(
    attempt_id: int,
    responses: Mapping[str, Response],
    *,
    finish: bool = False,
    as_of: datetime | None = None,
) -> SaveResult:
    """Save answers, and finish the attempt if asked or out of time. A finished one stays as is.

    Every change to an attempt comes through here, in turn. With no responses it checks the clock.
    A request counts from when it arrived, however long it has waited since.
    """
    rows = Attempt.objects.select_for_update(of=["self"]).select_related("user", "quiz__course")
    attempt, now = rows.get(pk=attempt_id), as_of or arrived_at()
    changes = {n: r for n, r in responses.items() if list(r) != attempt.responses.get(n, [])}
    if attempt.finished_at:
        return SaveResult(attempt, None, was_late=bool(changes))
    deadline = limits_for(attempt.user, attempt.quiz).deadline(attempt)
    is_over = deadline is not None and now > deadline + GRACE
    if changes and not is_over:
        attempt.responses |= {number: list(given) for number, given in changes.items()}
        attempt.save(update_fields=["responses"])
    # A later request can overtake answers that came in time, and must leave the attempt open.
    if finish or (is_over and deadline and not has_save_from_before(deadline + GRACE)):
        _finish(attempt, now, deadline or now)
    return SaveResult(attempt, deadline, was_late=is_over and bool(changes))


def _finish(attempt: Attempt, now: datetime, deadline: datetime) -> None:
    attempt.ran_out = deadline < now
    attempt.finished_at = max(min(now, deadline), attempt.started_at)
    mark_attempt(attempt)
    attempt.save(update_fields=["ran_out", "finished_at", *MARK_FIELDS])
    record_attempt(attempt)
    record_result(attempt.user, attempt.quiz)


def finish_overdue(attempts: QuerySet[Attempt], as_of: datetime | None = None) -> None:
    for pk in attempts.filter(finished_at=None).values_list("pk", flat=True):
        record_responses(pk, {}, as_of=as_of)
