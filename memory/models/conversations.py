import uuid
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from courses.models import Cohort, Course, Enrolment, Lesson, Role, User
from memory.replies import Citation, Source, load_citation

TITLE_LENGTH = 80
RULE_ORIGIN = "rule:"
# With the id of the lesson that a model's reply said was wrong.
CORRECTION_ORIGIN = "correction:"


class Status(models.TextChoices):
    SEARCHING = "searching"
    WRITING = "writing"
    DONE = "done"
    STOPPED = "stopped"


RUNNING = [Status.SEARCHING, Status.WRITING]


class Rating(models.TextChoices):
    UP = "up"
    DOWN = "down"


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(student=user, course__in=Course.objects.readable_by(user))

    def inspectable_by(self, user: User) -> Self:
        """What staff may read. Adds `is_named`: whether they may also know whose it is."""
        mentored = Enrolment.objects.filter(
            user=OuterRef("student"),
            course=OuterRef("course"),
            role=Role.STUDENT,
            cohort__in=Cohort.objects.taught_by(user),
        )
        is_own = Q(student=user, course__in=Course.objects.staffed_by(user))
        taught = Q(Exists(mentored)) | Q(course__in=Course.objects.editable_by(user)) | is_own
        return (self if user.is_ops else self.filter(taught)).annotate(is_named=taught)


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = ConversationQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return str(self.id)


class Turn(models.Model):
    """A student's message and the reply so far. Whoever follows the turn reads this row."""

    # The client chooses it, so that sending a message again is not a second turn.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="turns", db_index=False
    )
    number = models.PositiveIntegerField()
    # Empty only if it has pictures.
    message = models.TextField()
    picture_count = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Written while the student refused outside AI. No model answers it, even later, and only
    # other private turns know of it.
    is_private = models.BooleanField(default=False, db_default=False)
    # [start, end] of each piece of the message whose fact was deleted or superseded.
    forgotten = models.JSONField(default=list)
    open_lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=16, choices=Status, default=Status.SEARCHING)
    # Only the holder of the newest attempt may write, and only until the lease runs out.
    attempt = models.PositiveIntegerField(default=1)
    started_at = models.DateTimeField(default=timezone.now)
    lease_until = models.DateTimeField()
    latency_ms = models.PositiveIntegerField(null=True)

    answer = models.TextField(blank=True)
    # The reply may repeat a fact that was since deleted or superseded, so no prompt gets it.
    is_answer_withheld = models.BooleanField(default=False)
    source = models.CharField(max_length=16, choices=Source, blank=True)
    # False for an extract that was offered only as "maybe this helps".
    is_sure = models.BooleanField(default=True, db_default=True)
    # What wrote a reply that was made earlier: "template:3", "verified:8", "reused:TURN".
    origin = models.CharField(max_length=64, blank=True, db_index=True)
    agent = models.CharField(max_length=16, default="tutor")
    citations = models.JSONField(default=list)
    links = models.JSONField(default=list)
    evidence = models.JSONField(default=list)
    tools = models.JSONField(default=list)
    # Of its first search: see `courses.search.results.Reranking`.
    reranking = models.CharField(max_length=8, blank=True)
    # What its rules decided: see `memory.rules.turn_rules.Decision`.
    rules = models.JSONField(default=list)
    # What kind of message it was taken for.
    intent = models.CharField(max_length=16, blank=True)
    # The message as a question that stands alone, and what a follow-up would refer to.
    question = models.TextField(blank=True)
    topic = models.TextField(blank=True)
    rating = models.CharField(max_length=8, choices=Rating, blank=True)

    # What resending all the turns before it would cost.
    transcript_tokens = models.PositiveIntegerField(default=0)
    # The memory in its first prompt, and each handoff packet, as the model read them.
    packed = models.JSONField(default=dict)
    packets = models.JSONField(default=list)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_turn_a_number"),
            models.UniqueConstraint(
                fields=["conversation"], condition=Q(status__in=RUNNING), name="one_running_turn"
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @property
    def is_abandoned(self) -> bool:
        return self.is_running and self.lease_until < timezone.now()

    @property
    def picture_numbers(self) -> range:
        return range(1, self.picture_count + 1)

    @property
    def may_know(self) -> Q:
        """A filter for the turns, statements or summaries that this turn may use."""
        return Q() if self.is_private else Q(is_private=False)

    @property
    def remembered(self) -> str:
        """The message as memory may use it. The transcript shows `message`."""
        # Or "jawab dong" would get from the model what a rule has just declined.
        if self.origin.startswith(RULE_ORIGIN):
            return ""
        if not self.forgotten:
            return self.message
        kept, position = [], 0
        for start, end in [*sorted(self.forgotten), (len(self.message), 0)]:
            kept.append(self.message[position:start].lstrip(" ,;.!").strip())
            position = max(position, end)
        return " ".join(filter(None, kept))

    @property
    def cited(self) -> list[Citation]:
        return [load_citation(stored) for stored in self.citations]

    def elapsed_ms(self) -> int:
        return max(round((timezone.now() - self.started_at).total_seconds() * 1000), 0)


class TurnPicture(models.Model):
    """A picture in a student's message.

    It is in the row and not among the uploads, so no file can outlive its turn: it is stored,
    deleted, backed up and restored in the same transaction.
    """

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="pictures", db_index=False)
    # Its place in the message, from 1.
    number = models.PositiveSmallIntegerField()
    jpeg = models.BinaryField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["turn", "number"], name="one_picture_a_number")
        ]

    def __str__(self) -> str:
        return f"picture {self.number} of turn {self.turn_id}"


def last_asked(course: Course, users: Collection[int]) -> Iterable[tuple[int, datetime]]:
    """When each of these students last wrote in the course's chat."""
    turns = Turn.objects.filter(conversation__course=course, conversation__student__in=users)
    return turns.values_list("conversation__student").annotate(at=Max("created_at"))
