from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course


class Purpose(models.TextChoices):
    ANSWER = "answer", _("answer")
    SUMMARY = "summary", _("summary")
    FACTS = "facts", _("facts")
    PREPARING = "preparing", _("preparing")
    MARKING = "marking", _("drafting remarks")


class CallOutcome(models.TextChoices):
    ANSWERED = "answered", _("answered")
    TRUNCATED = "truncated", _("truncated")
    ABANDONED = "abandoned", _("stopped")
    TIMED_OUT = "timed_out", _("timed out")
    FAILED = "failed", _("failed")
    # Its process died, and the sweep settled it.
    LOST = "lost", _("lost")


class InferenceMetric(models.Model):
    """One model call, or one turn answered without a model. It holds no message text."""

    timestamp = models.DateTimeField(default=timezone.now, db_index=True)
    # No constraints: what was spent is recorded even if its course or conversation is deleted.
    course = models.ForeignKey(
        Course, models.DO_NOTHING, db_constraint=False, null=True, related_name="+"
    )
    session_id = models.UUIDField()
    turn_id = models.UUIDField(db_index=True)
    entry = models.OneToOneField("LedgerEntry", models.PROTECT, null=True, related_name="metric")
    purpose = models.CharField(max_length=16, choices=Purpose, default=Purpose.ANSWER)
    model = models.CharField(max_length=255, blank=True)
    source = models.CharField(max_length=16)
    outcome = models.CharField(max_length=16, choices=CallOutcome, default=CallOutcome.ANSWERED)
    tokens_input = models.PositiveIntegerField(default=0)
    tokens_cached = models.PositiveIntegerField(default=0)
    tokens_output = models.PositiveIntegerField(default=0)
    # The provider never reported its usage.
    is_estimate = models.BooleanField(default=False)
    cost_idr = models.DecimalField(max_digits=20, decimal_places=6, default=0)
    # The part of it that the input cost.
    cost_input_idr = models.DecimalField(max_digits=20, decimal_places=6, default=0)
    latency_ms = models.PositiveIntegerField()
    citation_quality = models.FloatField(null=True)
    context_tokens_before = models.PositiveIntegerField(default=0)
    context_tokens_after = models.PositiveIntegerField(default=0)
    # Priced like any other, but nothing was paid, so it has no ledger entry.
    is_simulated = models.BooleanField(default=False)

    class Meta:
        db_table = "inference_metrics"

    def __str__(self) -> str:
        return f"{self.source} at {self.timestamp}"
