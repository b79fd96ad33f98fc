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
    MOVE = "move_booking"
    ASK_MENTOR = "ask_mentor"
    FORGET = "forget_memory"


class ProposalState(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    DECLINED = "declined"
    # The student confirmed, but by then it couldn't be done.
    FAILED = "failed"
    # The student took a seat by one of its alternatives.
    CLOSED = "closed"


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def pending(self) -> "ProposalQuerySet":
        return self.filter(state=ProposalState.OPEN, created_at__gt=timezone.now() - LIFETIME)


class Proposal(models.Model):
    """An action that is carried out only when the student confirms it, and then once."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="proposals", db_index=False)
    action = models.CharField(max_length=32, choices=Action)
    slot = models.ForeignKey(Slot, models.CASCADE, null=True, related_name="+")
    # The start that the student was shown. They haven't agreed to another.
    starts_at = models.DateTimeField(null=True)
    # The slot that a move leaves.
    origin = models.ForeignKey(Slot, models.CASCADE, null=True, related_name="+")
    # The statement to forget, or else everything. It is no foreign key, because the row must
    # outlast the statement without coming to mean everything.
    statement_id = models.BigIntegerField(null=True)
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
                fields=["turn", "action", "slot", "origin", "statement_id"],
                nulls_distinct=False,
                name="one_proposal_a_turn",
            ),
            models.CheckConstraint(
                condition=models.Q(action=Action.MOVE, origin__isnull=False)
                | (~models.Q(action=Action.MOVE) & models.Q(origin__isnull=True)),
                name="only_a_move_has_an_origin",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.id}"

    @property
    def is_pending(self) -> bool:
        return self.state == ProposalState.OPEN and self.created_at > timezone.now() - LIFETIME
