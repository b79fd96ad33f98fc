from django.db import models
from django.utils import timezone

from courses.models import Course


class Purpose(models.TextChoices):
    ANSWER = "answer"


class CallOutcome(models.TextChoices):
    ANSWERED = "answered"
    TRUNCATED = "truncated"
    ABANDONED = "abandoned"
    TIMED_OUT = "timed_out"
    FAILED = "failed"


class InferenceMetric(models.Model):
    """One model call, or one turn answered without a model. It holds no message text."""

    timestamp = models.DateTimeField(default=timezone.now, db_index=True)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    # Not foreign keys: what was spent stays on record when a conversation is deleted.
    session_id = models.UUIDField()
    turn_id = models.UUIDField(db_index=True)
    purpose = models.CharField(max_length=16, choices=Purpose, default=Purpose.ANSWER)
    model = models.CharField(max_length=255, blank=True)
    source = models.CharField(max_length=16)
    outcome = models.CharField(max_length=16, choices=CallOutcome, default=CallOutcome.ANSWERED)
    tokens_input = models.PositiveIntegerField(default=0)
    tokens_cached = models.PositiveIntegerField(default=0)
    tokens_output = models.PositiveIntegerField(default=0)
    # The provider never reported its usage.
    is_estimate = models.BooleanField(default=False)
    cost_idr = models.DecimalField(max_digits=16, decimal_places=4, default=0)
    usd_idr = models.DecimalField(max_digits=12, decimal_places=4, null=True)
    latency_ms = models.PositiveIntegerField()
    citation_quality = models.FloatField(null=True)
    context_tokens_before = models.PositiveIntegerField(default=0)
    context_tokens_after = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "inference_metrics"

    def __str__(self) -> str:
        return f"{self.source} at {self.timestamp}"
