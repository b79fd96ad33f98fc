"""Get each job's reply from the model. A reply that arrived is never paid for again."""

import time
from contextlib import closing
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from assistant.models import PreparedReply, ReplyState
from assistant.preparation.jobs import Job
from budgets.api import (
    AnswerTruncated,
    BudgetReached,
    CallContext,
    ModelUnavailable,
    Purpose,
    Request,
    StartOver,
    stream,
    times_charged,
)
from courses.models import Course
from text.clean import clean

MOST_OUTPUT_TOKENS = 900
SECONDS = 60
# A call renews its lease, so that one whose process died is soon taken over.
LEASE, RENEW_SECONDS = timedelta(seconds=20), 4
# A section that the provider refuses must not hold up the others.
RETRY_AFTER = timedelta(hours=1)
# One call may be cut short by chance. A text that has it happen again is given up.
MOST_CHARGES = 2


def fetch_reply(course: Course, job: Job) -> bool:
    """Call the model if the job is due, and say whether it was. Raises `ModelUnavailable`."""
    if not (claimed := _claim(course, job)):
        return False
    row = PreparedReply.objects.filter(pk=claimed.pk, state=ReplyState.CALLING)
    context = CallContext(course.pk, claimed.call_id, claimed.call_id)
    request = Request(context, job.messages, MOST_OUTPUT_TOKENS, SECONDS, Purpose.PREPARING)
    try:
        text = _read(request, row)
    except ModelUnavailable as failure:
        wait = timedelta() if isinstance(failure, BudgetReached) else RETRY_AFTER
        state = ReplyState.LOST if _has_cost_enough(claimed) else ReplyState.REFUSED
        row.update(state=state, due_at=timezone.now() + wait)
        raise
    output = job.parse(text)
    state = ReplyState.LOST if output.is_unusable else ReplyState.STORED
    # Also if this process stalled, and another has taken the job over.
    unstored = PreparedReply.objects.filter(pk=claimed.pk).exclude(state=ReplyState.STORED)
    unstored.update(state=state, text=clean(text), dropped=output.dropped)
    return True


def is_calling(course: Course) -> bool:
    """Whether a call is under way, or its process died less than a lease ago."""
    calls = PreparedReply.objects.filter(course=course, state=ReplyState.CALLING)
    return calls.filter(due_at__gt=timezone.now()).exists()


def _read(request: Request, row: QuerySet[PreparedReply]) -> str:
    """The reply's text, or its whole lines if it ran to the token limit."""
    text, renewed = "", time.monotonic()
    try:
        with closing(stream(request)) as parts:
            for part in parts:
                if isinstance(part, StartOver):
                    text = ""
                elif isinstance(part, str):
                    text += part
                if time.monotonic() - renewed > RENEW_SECONDS:
                    row.update(due_at=timezone.now() + LEASE)
                    renewed = time.monotonic()
    except AnswerTruncated:
        if not (text := text.rpartition("\n")[0].strip()):
            raise
    return text


@transaction.atomic
def _claim(course: Course, job: Job) -> PreparedReply | None:
    now = timezone.now()
    first = {"call_id": uuid4(), "called_at": now, "due_at": now + LEASE}
    row, is_new = PreparedReply.objects.select_for_update().get_or_create(
        course=course, digest=job.digest, defaults=first
    )
    if is_new:
        return row
    if row.is_final or row.due_at > now:
        return None
    row.state = ReplyState.LOST if _has_cost_enough(row) else ReplyState.CALLING
    row.due_at = now + LEASE
    row.save(update_fields=["state", "due_at"])
    return None if row.is_final else row


def _has_cost_enough(row: PreparedReply) -> bool:
    return times_charged(row.call_id, row.called_at) >= MOST_CHARGES
