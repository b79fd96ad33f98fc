"""Erase what a deleted account leaves behind, beside the rows that cascade."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from assistant.models import ConversationReading, Erasure
from budgets.api import forget_cache_keys, forget_payer, forget_questions
from common.rate_limit import delete_counters
from courses.assignments.storage import delete_unclaimed_files
from courses.models import Mail, Notification, User
from courses.people.deletion import register_eraser
from memory.models import Conversation, Turn

# Longer than any turn or background call that had begun.
GRACE_PERIOD = timedelta(minutes=5)


def finish_erasures() -> None:
    """Repeat each erasure, to catch late writes, until Redis and storage could be reached too."""
    for erasure in Erasure.objects.filter(created_at__lt=timezone.now() - GRACE_PERIOD):
        if _clear_traces(erasure):
            erasure.delete()


def erase_late_writes(turn: Turn) -> None:
    """Erase what an interrupted turn wrote after its conversation or account was deleted."""
    conversation = turn.conversation
    if not Conversation.objects.filter(pk=conversation.pk).exists():
        forget_questions([conversation.pk])
        forget_cache_keys([conversation.pk])
        if not User.objects.filter(pk=conversation.student_id).exists():
            forget_payer(conversation.student_id)


def _erase(person: User) -> None:
    """Lock the person's conversations and turns, to end all writes, and queue the erasure."""
    conversations = Conversation.objects.filter(student=person).order_by("pk")
    ids = list(conversations.select_for_update().values_list("pk", flat=True))
    list(Turn.objects.filter(conversation__in=ids).select_for_update().values("pk"))
    erasure = Erasure.objects.create(student_id=person.pk, conversation_ids=ids)
    # After the commit, because every paid call of the site would wait behind a locked tally.
    transaction.on_commit(partial(_clear_traces, erasure), robust=True)


def _clear_traces(erasure: Erasure) -> bool:
    """Erase the data that no foreign key cascades to. False if Redis or storage is down."""
    student_id = erasure.student_id
    forget_payer(student_id)
    forget_questions(erasure.conversation_ids)
    ConversationReading.objects.filter(student=student_id).update(student=None)
    Mail.objects.filter(person=student_id).delete()
    Notification.objects.filter(user=student_id).delete()
    is_forgotten = forget_cache_keys(erasure.conversation_ids) and delete_counters(str(student_id))
    return delete_unclaimed_files(student_id) and is_forgotten


register_eraser(_erase)
