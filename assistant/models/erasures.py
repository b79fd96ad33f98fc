from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


class Erasure(models.Model):
    """The ids of a deleted account, kept until no work that was under way can still write."""

    student_id = models.BigIntegerField()
    conversation_ids = ArrayField(models.UUIDField())
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)
