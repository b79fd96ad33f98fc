"""A platform's course, which LTI calls a context, and the links to Pandu in it."""

from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Cohort
from lms.models.platforms import Deployment, Platform
from lms.models.problems import Problem


class LinkedContextQuerySet(models.QuerySet["LinkedContext"]):
    def allowed(self) -> Self:
        """Those whose platform, deployment and course the owner still allows."""
        return self.filter(
            deployment__is_allowed=True,
            deployment__platform__is_active=True,
            deployment__platform__courses=models.F("cohort__course"),
        )


class LinkedContext(models.Model):
    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="contexts")
    context_id = models.CharField(max_length=255)
    title = models.CharField(_("title"), max_length=200, blank=True)
    cohort = models.OneToOneField(
        Cohort, models.CASCADE, related_name="lms_context", verbose_name=_("cohort")
    )
    # The services, as the last launch that named them gave them.
    memberships_url = models.TextField(blank=True, editable=False)
    line_items_url = models.TextField(blank=True, editable=False)
    grade_scopes = ArrayField(models.TextField(), default=list, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    # A worker's lease on sending its scores.
    sending_until = models.DateTimeField(null=True, editable=False)
    refreshed_at = models.DateTimeField(null=True, editable=False)
    roster_followed_at = models.DateTimeField(null=True, editable=False)
    # The ids of the accounts that the roster last listed as teachers.
    listed_teachers = ArrayField(models.BigIntegerField(), default=list, editable=False)
    roster_problem = models.CharField(max_length=16, choices=Problem, blank=True, editable=False)
    roster_detail = models.CharField(max_length=255, blank=True, editable=False)

    objects = LinkedContextQuerySet.as_manager()

    class Meta:
        verbose_name = _("linked course")
        verbose_name_plural = _("linked courses")
        constraints = [
            models.UniqueConstraint(fields=["deployment", "context_id"], name="one_link_a_context")
        ]

    def __str__(self) -> str:
        return self.title or self.context_id

    @property
    def platform(self) -> Platform:
        return self.deployment.platform


class Target(models.TextChoices):
    # The course's own page. Its line item, if it has one, is for completion.
    COURSE = "course"
    CHAT = "chat"
    LESSON = "lesson"
    QUIZ = "quiz"
    ASSIGNMENT = "assignment"


class ResourceLink(models.Model):
    """A link in the platform's course. It is stored, or brought up to date, at each launch."""

    context = models.ForeignKey(LinkedContext, models.CASCADE, related_name="links")
    link_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200, blank=True)
    target = models.CharField(max_length=16, choices=Target, default=Target.COURSE)
    # The primary key of the lesson, quiz or assignment.
    activity_id = models.BigIntegerField(null=True)
    line_item_url = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["context", "link_id"], name="one_resource_link_an_id")
        ]

    def __str__(self) -> str:
        return self.title or self.link_id

    @property
    def name(self) -> str:
        """What it leads to, such as "course" or "quiz:12"."""
        return f"{self.target}:{self.activity_id}" if self.activity_id else self.target
