from django.db import models

from memory.models.conversations import Conversation


class StepKind(models.TextChoices):
    CALL = "call"
    NOTE = "note"
    HANDOFF = "handoff"
    PROPOSAL = "proposal"


class StepEvent(models.Model):
    """A step of a conversation. Working memory is rebuilt from the last few of each kind."""

    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="steps", db_index=False
    )
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=StepKind)
    data = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_step_a_number")
        ]
        indexes = [models.Index(fields=["conversation", "kind", "number"], name="steps_by_kind")]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"
