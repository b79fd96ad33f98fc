from django.db import models
from django.utils import timezone

from courses.models import Course


class HandoffMetric(models.Model):
    """The size of one handoff packet, section by section. It holds no text."""

    timestamp = models.DateTimeField(default=timezone.now, db_index=True)
    course = models.ForeignKey(Course, models.DO_NOTHING, db_constraint=False, related_name="+")
    turn_id = models.UUIDField(db_index=True)
    sender = models.CharField(max_length=16)
    receiver = models.CharField(max_length=16)
    # The message was routed without a model call.
    is_routed = models.BooleanField()
    budget = models.PositiveIntegerField()
    tokens_summary = models.PositiveIntegerField()
    tokens_profile = models.PositiveIntegerField()
    tokens_tools = models.PositiveIntegerField()
    tokens_pending = models.PositiveIntegerField()
    items_dropped = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.sender} to {self.receiver} at {self.timestamp}"
