"""The curriculum inbox: students' questions in groups that ask the same."""

from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from pgvector.django import VectorField

from courses.models import Course, User
from memory.models import Turn


class Setback(models.TextChoices):
    NOT_FOUND = "not_found", _("Not found in the course")
    UNSURE = "unsure", _("Only an unsure reply")
    FALLBACK = "fallback", _("Ended in a fallback")
    RATED_DOWN = "rated_down", _("Rated unhelpful")
    CORRECTED = "corrected", _("The model said a lesson is wrong")


def curated_by(user: User) -> models.QuerySet[Course]:
    return Course.objects.all() if user.is_ops else Course.objects.editable_by(user)


class QuestionGroupQuerySet(models.QuerySet["QuestionGroup"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(course__in=curated_by(user))


class QuestionGroup(models.Model):
    """Questions that ask the same. It has no text, so a deleted conversation leaves none in it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    is_simulated = models.BooleanField()
    handled_at = models.DateTimeField(null=True)
    # What was published up to then doesn't answer it.
    checked_at = models.DateTimeField(null=True)

    objects = QuestionGroupQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.pk)


class GroupedQuestion(models.Model):
    """A turn that went badly or was paid for."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="+")
    group = models.ForeignKey(QuestionGroup, models.CASCADE, related_name="questions")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The question as it stands alone, with names and numbers hidden, and its canonical form.
    text = models.TextField()
    form = models.TextField()

    # As the turn was when it was read. A change in either has it read again.
    attempt = models.PositiveIntegerField()
    rating = models.CharField(max_length=8, blank=True)
    asked_at = models.DateTimeField(db_index=True)
    setback = models.CharField(max_length=16, choices=Setback, blank=True)
    cost_idr = models.DecimalField(max_digits=20, decimal_places=6)
    # The tool that a template for it belongs to.
    tool = models.CharField(max_length=64)

    # Only on the question that leads its group. New ones are compared with it alone, so that a
    # group can't drift from one subject to the next.
    embedding = VectorField(null=True)
    embedding_model = models.CharField(max_length=255, blank=True)
    words = ArrayField(models.TextField(), default=list)

    class Meta:
        indexes = [HashIndex(fields=["form"], name="questions_of_a_form")]
        constraints = [
            models.UniqueConstraint(
                fields=["group", "embedding_model"],
                condition=~Q(embedding_model=""),
                name="one_question_leads_a_group",
            )
        ]

    def __str__(self) -> str:
        return str(self.turn_id)
