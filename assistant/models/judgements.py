"""What the citation judge found in a model's answer."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from memory.models import Turn


class Judgement(models.Model):
    """The verdicts on one answer. It is created empty, so these rows are also the judge's queue."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="+")
    # Which of the turn's answers it is about.
    attempt = models.PositiveIntegerField()
    # Since when it has waited. Taking it up moves this ahead, so that no other run takes it too.
    due_at = models.DateTimeField(default=timezone.now)
    judged_at = models.DateTimeField(null=True)
    # None if the answer states nothing about the course.
    quality = models.FloatField(null=True)
    # Each has `text`, `marks`, `verdict` and `foreign`.
    statements = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(judged_at=None), name="waiting_judgements")
        ]
        constraints = [
            models.CheckConstraint(condition=Q(quality__range=(0, 1)), name="quality_is_a_share")
        ]

    def __str__(self) -> str:
        return str(self.pk)
