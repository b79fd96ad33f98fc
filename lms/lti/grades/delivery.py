"""Send the stored scores, oldest first, and never over a grade that someone else gave."""

import logging
import time
from datetime import timedelta
from decimal import Decimal

from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.task_queue import queue_on_commit
from lms.lti.failures import ServiceFailed, named_failures, tell_staff
from lms.lti.grades.gradebook import Gradebook
from lms.lti.grades.values import values_of
from lms.models import LinkedContext, Problem, Score
from lms.retries import RUN_SECONDS, needs_notice, next_try

logger = logging.getLogger(__name__)

# Longer than a run and its last score's calls can take.
LEASE = timedelta(minutes=10)
# A platform keeps a grade on its own scale, and rounds it.
_ROUNDING = Decimal("0.006")
# Moodle refuses a score that isn't a whole second later than the one before.
_STEP = timedelta(seconds=1)


@shared_task
def sweep_scores() -> None:
    """Queue what failed, and what a lost task left."""
    for pk in set(_due().values_list("link__context", flat=True)):
        queue_on_commit(send_scores, pk)


@shared_task
def send_scores(context_id: int) -> None:
    """Send a linked course's due scores. A lease keeps them in order, and to one worker."""
    contexts, now = LinkedContext.objects.filter(pk=context_id), timezone.now()
    is_free = Q(sending_until=None) | Q(sending_until__lt=now)
    if not contexts.filter(is_free).update(sending_until=now + LEASE):
        return
    try:
        for context in contexts.select_related("cohort__course", "deployment__platform"):
            _send_due(context)
    finally:
        contexts.filter(sending_until=now + LEASE).update(sending_until=None)


def _due() -> QuerySet[Score]:
    return Score.objects.sendable().filter(due_at__lte=timezone.now())


def _send_due(context: LinkedContext) -> None:
    deadline, gradebook = time.monotonic() + RUN_SECONDS, None
    while time.monotonic() < deadline:
        due = _due().filter(link__context=context).order_by("changed_at", "pk")
        if (score := due.select_related("link", "user__lms_identity").first()) is None:
            return
        unchanged = Score.objects.filter(pk=score.pk, changed_at=score.changed_at)
        try:
            with named_failures(context):
                gradebook = gradebook or Gradebook(context)
            problem = _send(context, gradebook, score)
        except ServiceFailed as failure:
            logger.warning("A score for linked course %d failed: %s", context.pk, failure)
            # Or each of the others would hold the worker until it failed too.
            holds_for_all = failure.problem in (Problem.UNREACHABLE, Problem.NO_KEY)
            _postpone(context, due if holds_for_all else unchanged, failure)
        else:
            unchanged.update(value=score.value, due_at=None, failures=0, problem=problem, detail="")


def _send(context: LinkedContext, gradebook: Gradebook, score: Score) -> str:
    """Bring the platform's grade up to date. Returns the problem, if it has to stay as it is."""
    url, sub = score.link.line_item_url, score.user.lms_identity.sub
    now = values_of(context.cohort.course_id, [score.link], [score.user_id])
    value = score.value = now.get((score.link_id, score.user_id), score.value)
    with named_failures(context):
        held = gradebook.read(url, sub)
    row = Score.objects.filter(pk=score.pk)
    if _is_same(held, value):
        if value in score.posted:  # its reply was lost, and it has replaced the earlier ones
            row.update(posted=[value])
        return ""
    if held is not None and not any(_is_same(held, own) for own in score.posted):
        return Problem.OTHER_GRADE
    at = max(timezone.now(), score.posted_at + _STEP) if score.posted_at else timezone.now()
    posted = [] if value is None else [value]
    # Noted first: a post whose reply is lost must not later pass for a teacher's grade.
    row.update(posted=list({*score.posted, *posted}), posted_at=at)
    with named_failures(context):
        gradebook.write(url, sub, value, at, is_first=held is None)
    row.update(posted=posted)
    return ""


def _is_same(one: Decimal | None, other: Decimal | None) -> bool:
    return one is other if one is None or other is None else abs(one - other) < _ROUNDING


@transaction.atomic
def _postpone(context: LinkedContext, scores: QuerySet[Score], failure: ServiceFailed) -> None:
    locked = scores.select_for_update(of=["self"], no_key=True).order_by("link_id", "user_id")
    rows = list(locked)
    for score in rows:
        score.failures += 1
        score.due_at = next_try(score.failures)
        score.problem, score.detail = failure.problem, failure.detail
    Score.objects.bulk_update(rows, ["failures", "due_at", "problem", "detail"], batch_size=500)
    if any(needs_notice(score.failures) for score in rows):
        tell_staff(context, failure.problem)
