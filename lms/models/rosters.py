"""What following a roster must remember about people."""

from hashlib import sha256

from django.db import models

from courses.models import Enrolment
from lms.models.platforms import Platform


class Departure(models.Model):
    """Marks a suspension as the roster's, which ends when they are back. Staff's own doesn't."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="departure")

    def __str__(self) -> str:
        return str(self.enrolment_id)


class ErasedIdentity(models.Model):
    """Someone whose account was deleted. A roster doesn't make it again; their own launch does."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "digest"], name="one_erasure_a_sub")
        ]

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(sub: str) -> str:
        return sha256(sub.encode()).hexdigest()
