from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course


class ToolOutcome(models.TextChoices):
    RAN = "ran", _("ran")
    CACHED = "cached", _("cached")
    REFUSED = "refused", _("refused")
    TIMED_OUT = "timed_out", _("timed out")
    FAILED = "failed", _("failed")


AT_LIMIT = "at_limit"
# The line that an attempt is counted on. A refusal with no replay met a turn's limit, not a budget.
COUNTED_AS = models.Case(
    models.When(outcome=ToolOutcome.REFUSED, replay=0, then=models.Value(AT_LIMIT)),
    default=models.F("outcome"),
)
COUNTED_OUTCOMES = [*ToolOutcome.values, AT_LIMIT]


class ToolAttempt(models.Model):
    """One call of a tool, whatever became of it. It holds no arguments and no result."""

    timestamp = models.DateTimeField(default=timezone.now, db_index=True)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    session_id = models.UUIDField()
    turn_id = models.UUIDField(db_index=True)
    tool = models.CharField(max_length=64)
    # The model call that asked for it; 0 if none did.
    round = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=16, choices=ToolOutcome)
    # The counter after this call if it was a replay, and otherwise 0.
    replay = models.PositiveIntegerField(default=0)
    # A replay beyond it is refused, or in the observe phase would have been.
    budget = models.PositiveSmallIntegerField()
    latency_ms = models.PositiveIntegerField()
    is_simulated = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["timestamp"], condition=models.Q(replay__gt=0), name="replays")
        ]

    def __str__(self) -> str:
        return f"{self.tool}: {self.outcome}"
