from typing import Self

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from courses.models import Enrolment, Role
from lms.models.contexts import LinkedContext, ResourceLink
from lms.models.problems import Problem


class ScoreQuerySet(models.QuerySet["Score"]):
    def sendable(self) -> Self:
        """Those with somewhere to go, of students who are still in the linked course's cohort."""
        present = Enrolment.objects.filter(
            user=models.OuterRef("user"),
            cohort=models.OuterRef("link__context__cohort"),
            role=Role.STUDENT,
            departure=None,
        )
        allowed = self.filter(link__context__in=LinkedContext.objects.allowed())
        return allowed.exclude(link__line_item_url="").filter(models.Exists(present))

    def send_again(self) -> int:
        now = timezone.now()
        return self.update(changed_at=now, due_at=now, failures=0, problem="", detail="")


class Score(models.Model):
    """A student's grade for a link's line item. A newer one replaces it, so none arrives late."""

    link = models.ForeignKey(ResourceLink, models.CASCADE, related_name="scores")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Out of 100. None takes a grade back.
    value = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # None once it has arrived, or is given up.
    due_at = models.DateTimeField(default=timezone.now, null=True)
    failures = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=16, choices=Problem, blank=True)
    detail = models.CharField(max_length=255, blank=True)
    # What the platform may hold from Pandu: the last that it took, and any with no reply since.
    posted = ArrayField(models.DecimalField(max_digits=5, decimal_places=2), default=list)
    # The timestamp of the last post.
    posted_at = models.DateTimeField(null=True)

    objects = ScoreQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "user"], name="one_score_a_link")]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="due_scores"
            )
        ]

    def __str__(self) -> str:
        return f"{self.link_id}, user {self.user_id}: {self.value}"
