"""Expiry of idle conversations."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from budgets.api import forget_questions
from memory.models import Conversation

BATCH = 100
# A century. More days than this would not fit a date.
LONGEST_DAYS = 36_500


def expire_conversations() -> None:
    """Delete idle conversations. Redis needs no clearing: its copies expire within a day."""
    if not (days := min(settings.PANDU_CONVERSATION_DAYS, LONGEST_DAYS)):
        return
    idle = Conversation.objects.filter(updated_at__lt=timezone.now() - timedelta(days=days))
    # One that is locked is being written to, and the lock keeps a new message from being lost.
    free = idle.order_by().select_for_update(skip_locked=True).values_list("pk", flat=True)
    while True:
        with transaction.atomic():
            if not (batch := list(free[:BATCH])):
                return
            forget_questions(batch)
            Conversation.objects.filter(pk__in=batch).delete()
