from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Min, Q
from django.utils import timezone

from memory.models.conversations import Conversation


class SummaryQuerySet(models.QuerySet["Summary"]):
    def ready(self) -> Self:
        """The summaries that are due, and neither being written nor paused after a failure."""
        return self.filter(due_since__isnull=False, not_before__lte=timezone.now())

    def longest_wait(self) -> timedelta | None:
        """The age of the oldest summary that is due. It grows while the worker is down."""
        since = self.filter(due_since__isnull=False).aggregate(first=Min("due_since"))["first"]
        return timezone.now() - since if since else None


class Summary(models.Model):
    """The rolling summary of a conversation."""

    conversation = models.OneToOneField(
        Conversation, models.CASCADE, primary_key=True, related_name="summary"
    )
    text = models.TextField(blank=True)
    # The sentences of an extractive summary, by theme. Empty if a model wrote the text.
    points = models.JSONField(default=dict)
    # The number of the last turn in it.
    through = models.PositiveIntegerField(default=0)
    # Whether a private turn is in it.
    is_private = models.BooleanField(default=False, db_default=False)
    # Replies up to this turn may repeat a fact that has since been forgotten.
    doubted_through = models.PositiveIntegerField(default=0)

    # Each claim and each rebuild raises it, and only the holder of the newest may write.
    version = models.PositiveIntegerField(default=0)
    due_since = models.DateTimeField(null=True)
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    objects = SummaryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["due_since"], condition=Q(due_since__isnull=False), name="summaries_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.conversation_id} through {self.through}"
