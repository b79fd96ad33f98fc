"""What goes with an account, beside the rows that the database deletes with it."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from assistant.models import ConversationReading, Erasure
from budgets.api import forget_cached, forget_payer, forget_questions
from common.rate_limit import forget_counts
from courses.models import Mail, User
from courses.people.deletion import register_eraser
from memory.models import Conversation, Turn

# Longer than any turn or background call that had begun.
SETTLING = timedelta(minutes=5)


def finish_erasures() -> None:
    """Once more, for what was written late, and until Redis could be reached."""
    for each in Erasure.objects.filter(created_at__lt=timezone.now() - SETTLING):
        if _clear_traces(each):
            each.delete()


def tidy_after(turn: Turn) -> None:
    """For a turn that was cut short. If it was deleted, it may have written since."""
    conversation = turn.conversation
    if not Conversation.objects.filter(pk=conversation.pk).exists():
        forget_questions([conversation.pk])
        forget_cached([conversation.pk])
        if not User.objects.filter(pk=conversation.student_id).exists():
            forget_payer(conversation.student_id)


def _erase(person: User) -> None:
    """Whatever adds to a conversation needs one of these locks, so it has finished or must fail."""
    own = Conversation.objects.filter(student=person).order_by("pk")
    ids = list(own.select_for_update().values_list("pk", flat=True))
    list(Turn.objects.filter(conversation__in=ids).select_for_update().values("pk"))
    erasure = Erasure.objects.create(student_id=person.pk, conversation_ids=ids)
    # After the commit, because every paid call of the site would wait behind a locked tally.
    transaction.on_commit(partial(_clear_traces, erasure), robust=True)


def _clear_traces(erasure: Erasure) -> bool:
    """Of these nothing is held to the account by a constraint."""
    student_id = erasure.student_id
    forget_payer(student_id)
    forget_questions(erasure.conversation_ids)
    ConversationReading.objects.filter(student=student_id).update(student=None)
    Mail.objects.filter(person=student_id).delete()
    return forget_cached(erasure.conversation_ids) and forget_counts(str(student_id))


register_eraser(_erase)
