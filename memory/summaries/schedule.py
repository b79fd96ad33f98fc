"""When a summary is due, and who may write it."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from common.task_queue import queue_on_commit
from memory.models import Conversation, Summary, Turn

TURNS_A_SUMMARY = 6
# Longer than a call may take. After that its worker is taken for dead.
LEASE = timedelta(minutes=3)
FIRST_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(hours=1)


def on_message(turn: Turn) -> None:
    """Mark a summary due. Call it in the message's transaction, so that the sweep can find it."""
    if turn.number == 1:
        first = Summary(conversation_id=turn.conversation_id)
        Summary.objects.bulk_create([first], ignore_conflicts=True)
    elif turn.number % TURNS_A_SUMMARY == 0:
        row = Summary.objects.filter(conversation=turn.conversation_id)
        row.update(due_since=Coalesce("due_since", Value(timezone.now())))


def on_reply(turn: Turn) -> None:
    if turn.number % TURNS_A_SUMMARY == 0:
        queue_summary(turn.conversation_id)


def drop_private_summary(conversation_id: UUID) -> None:
    """Rebuild a summary that holds a private turn, for the turns that may not know of it."""
    if Summary.objects.filter(conversation=conversation_id, is_private=True).exists():
        rebuild_summary(conversation_id)


def rebuild_summary(conversation_id: UUID) -> None:
    """Empty a summary at once and queue a new one. A task under way will write nothing."""
    now, newest = timezone.now(), newest_number(conversation_id)
    is_due = newest >= TURNS_A_SUMMARY
    emptied = Summary.objects.filter(conversation=conversation_id).update(
        text="",
        points={},
        through=0,
        is_private=False,
        doubted_through=newest,
        version=F("version") + 1,
        due_since=now if is_due else None,
        not_before=now,
        failures=0,
    )
    if emptied and is_due:
        queue_summary(conversation_id)


def queue_summary(conversation_id: UUID) -> None:
    queue_on_commit(current_app.tasks["memory.tasks.summarise"], str(conversation_id))


def newest_number(conversation_id: UUID) -> int:
    turns = Turn.objects.filter(conversation=conversation_id)
    return turns.values_list("number", flat=True).first() or 0


@transaction.atomic
def claim(conversation_id: UUID) -> Summary | None:
    """Take the lease on a summary. None unless it is due and nobody else is writing it."""
    # A message is stored under this lock too, so none can fall due unseen meanwhile.
    conversations = Conversation.objects.select_for_update(no_key=True)
    if (conversation := conversations.filter(pk=conversation_id).first()) is None:
        return None
    now = timezone.now()
    summary, _is_new = Summary.objects.select_for_update().get_or_create(
        conversation=conversation, defaults={"not_before": now}
    )
    if summary.not_before > now:
        return None
    newest = newest_number(conversation_id)
    if summary.through >= newest - newest % TURNS_A_SUMMARY - 1:
        write(summary, due_since=None)
        return None
    write(summary, due_since=summary.due_since or now, not_before=now + LEASE)
    return summary


def write(summary: Summary, **fields: Any) -> bool:
    """Update a summary. False if it was rebuilt, deleted or claimed since it was read."""
    row = Summary.objects.filter(pk=summary.pk, version=summary.version)
    summary.version += 1
    return bool(row.update(version=summary.version, **fields))


def try_later(summary: Summary) -> None:
    pause = min(FIRST_PAUSE * 2**summary.failures, LONGEST_PAUSE)
    write(summary, failures=summary.failures + 1, not_before=timezone.now() + pause)
