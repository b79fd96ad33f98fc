"""What a student has told about themself, kept from one conversation to the next."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, Q
from django.utils import timezone
from pgvector.django import VectorField

from courses.models import Course, User
from memory.models.conversations import Conversation, Turn

LONGEST_STATEMENT = 300


class MemoryChoice(models.Model):
    """A student's memory setting. With no row, memory is on."""

    student = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    is_on = models.BooleanField(default=True)
    # When memory was last wiped or switched on. Conversations before that aren't looked back at.
    since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.pk)


class StatementQuerySet(models.QuerySet["Statement"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(user.within_reach(), student=user)

    def facts(self) -> Self:
        return self.exclude(topic="")

    def known_in(self, conversation: Conversation) -> Self:
        """The student's statements in the course, or the shared preview student's in this chat."""
        in_course = self.filter(student=conversation.student_id, course=conversation.course_id)
        if conversation.student.is_preview:
            return in_course.filter(turn__conversation=conversation)
        return in_course

    def usable_in(self, conversation: Conversation) -> Self:
        off = MemoryChoice.objects.filter(student=conversation.student_id, is_on=False)
        return self.known_in(conversation).filter(~Exists(off))


class Statement(models.Model):
    """A piece of a student's message, in their words. With a topic, it is a fact about them.

    One that is deleted or superseded leaves only its place behind, in `Turn.forgotten`.
    """

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="statements", db_index=False)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    text = models.CharField(max_length=LONGEST_STATEMENT)
    # A key of `memory/facts/data/topics.yml`.
    topic = models.CharField(max_length=16, blank=True)
    said_at = models.DateTimeField(default=timezone.now)
    is_corrected = models.BooleanField(default=False)
    # Said or corrected while the student refused outside AI.
    is_private = models.BooleanField(default=False, db_default=False)

    embedding = VectorField()
    embedding_model = models.CharField(max_length=255, db_index=True)

    # Set while the cheap model has yet to say whether it is a fact.
    read_after = models.DateTimeField(null=True)
    failed_readings = models.PositiveSmallIntegerField(default=0)

    objects = StatementQuerySet.as_manager()

    class Meta:
        ordering = ["-said_at", "start"]
        indexes = [
            models.Index(fields=["student", "course"], name="statements_of_a_student"),
            models.Index(
                fields=["read_after"], condition=Q(read_after__isnull=False), name="unread"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["turn", "start"], name="one_statement_a_place")
        ]

    def __str__(self) -> str:
        return str(self.pk)
