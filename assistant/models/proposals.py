import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models import Slot
from memory.models import Turn

LIFETIME = timedelta(hours=24)


class Action(models.TextChoices):
    BOOK = "book_mentoring"
    CANCEL = "cancel_booking"
    ASK_MENTOR = "ask_mentor"


class ProposalState(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    DECLINED = "declined"
    # The student confirmed, but by then it couldn't be done.
    FAILED = "failed"
    # The student booked one of its alternatives.
    CLOSED = "closed"


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def pending(self) -> "ProposalQuerySet":
        return self.filter(state=ProposalState.OPEN, created_at__gt=timezone.now() - LIFETIME)


class Proposal(models.Model):
    """Something that happens only when the student confirms it, and then once."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="proposals", db_index=False)
    action = models.CharField(max_length=32, choices=Action)
    slot = models.ForeignKey(Slot, models.CASCADE, null=True, related_name="+")
    # The start that the student was shown. They haven't agreed to another.
    starts_at = models.DateTimeField(null=True)
    # The question for a mentor.
    text = models.TextField(blank=True)
    state = models.CharField(max_length=16, choices=ProposalState, default=ProposalState.OPEN)
    # Why it failed: a `Refusal`, put into words when it is read.
    refusal = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["turn", "action", "slot"], nulls_distinct=False, name="one_proposal_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.id}"

    @property
    def is_pending(self) -> bool:
        return self.state == ProposalState.OPEN and self.created_at > timezone.now() - LIFETIME
