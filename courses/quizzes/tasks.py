from datetime import timedelta

from celery import shared_task
from django.db.models import DurationField, ExpressionWrapper, F, OuterRef, Q, Subquery
from django.utils import timezone

from courses.models import Attempt, Cohort, Role
from courses.quizzes.attempts import finish_overdue

# Answers that arrived in time may still be waiting in a web process's queue.
LAG = timedelta(minutes=2)


@shared_task
def finish_overdue_attempts() -> None:
    """Mark what students left open. Safe to run at any time, and twice at once.

    The query finds those that may be over; each is then checked against its student's own limits.
    """
    now = timezone.now() - LAG
    cohort = Cohort.objects.with_day().filter(
        course=OuterRef("quiz__course"),
        enrolments__user=OuterRef("user"),
        enrolments__role=Role.STUDENT,
    )
    allowed = ExpressionWrapper(F("time_limit") * timedelta(minutes=1), DurationField())
    finish_overdue(
        Attempt.objects.filter(
            Q(started_at__lt=now - allowed)
            | Q(quiz__closes_at__lt=now)
            | Q(quiz__closes_day__lt=Subquery(cohort.values(today=F("day"))[:1]))
        ),
        as_of=now,
    )
