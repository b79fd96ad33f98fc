"""Get each job's reply from the model, paying for it once."""

from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from assistant.models import PreparedReply, ReplyState
from assistant.preparation.jobs import Job
from budgets.api import (
    BudgetReached,
    CallContext,
    ModelUnavailable,
    Purpose,
    Request,
    complete,
    was_charged,
)
from courses.models import Course
from text.clean import clean

# Room to overshoot, since a reply that is cut off is paid for and lost.
MOST_OUTPUT_TOKENS = 900
SECONDS = 60
LEASE = timedelta(seconds=2 * SECONDS)
# A section that the provider refuses must not hold up the others.
RETRY_AFTER = timedelta(hours=1)


def fetch_reply(course: Course, job: Job) -> bool:
    """Call the model if the job is due, and say whether it was. Raises `ModelUnavailable`."""
    if not (claimed := _claim(course, job)):
        return False
    row = PreparedReply.objects.filter(pk=claimed.pk, call_id=claimed.call_id)
    context = CallContext(course.pk, claimed.call_id, claimed.call_id)
    request = Request(context, job.messages, MOST_OUTPUT_TOKENS, SECONDS, Purpose.PREPARING)
    try:
        text = complete(request)
    except ModelUnavailable as failure:
        if was_charged(claimed.call_id, claimed.called_at):
            row.update(state=ReplyState.LOST)
        elif isinstance(failure, BudgetReached):
            row.delete()
        else:
            row.update(state=ReplyState.REFUSED, due_at=timezone.now() + RETRY_AFTER)
        raise
    output = job.parse(text)
    state = ReplyState.LOST if output.is_unusable else ReplyState.STORED
    row.update(state=state, text=clean(text), dropped=output.dropped)
    return True


@transaction.atomic
def _claim(course: Course, job: Job) -> PreparedReply | None:
    """Lease a job. One whose process died during a paid call is given up, not sent again."""
    now = timezone.now()
    claim = {"call_id": uuid4(), "called_at": now, "due_at": now + LEASE}
    row, is_new = PreparedReply.objects.select_for_update().get_or_create(
        course=course, digest=job.digest, defaults=claim
    )
    if is_new:
        return row
    if row.is_final or row.due_at > now:
        return None
    stored = PreparedReply.objects.filter(pk=row.pk)
    if was_charged(row.call_id, row.called_at):
        stored.update(state=ReplyState.LOST)
        return None
    stored.update(state=ReplyState.CALLING, **claim)
    return stored.get()
