"""A course that follows a live one in Moodle or Canvas."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from lms.encryption import SecretField
from lms.http import validate_address


class System(models.TextChoices):
    MOODLE = "moodle", "Moodle"
    CANVAS = "canvas", "Canvas"


class FollowedCourseQuerySet(models.QuerySet["FollowedCourse"]):
    def named(self, slug: str) -> Self:
        return self.filter(Q(course__slug=slug) | Q(course=None, slug=slug))


class FollowedCourse(models.Model):
    # Empty until the first sync has made it.
    course = models.OneToOneField(
        Course, models.CASCADE, null=True, editable=False, related_name="followed"
    )
    slug = models.SlugField(
        _("slug"),
        max_length=80,
        help_text=_("Of the course here. If there is none yet, the first sync makes it."),
    )
    system = models.CharField(_("system"), max_length=16, choices=System)
    url = models.CharField(_("address of the site"), max_length=255, validators=[validate_address])
    remote_id = models.PositiveBigIntegerField(
        _("the course’s id there"), help_text=_("The number in the address of the course’s page.")
    )
    token = SecretField()
    is_hourly = models.BooleanField(_("sync every hour"), default=True)
    # Empty while no sync is planned.
    due_at = models.DateTimeField(null=True, default=timezone.now, editable=False)
    synced_at = models.DateTimeField(_("last synced"), null=True, editable=False)
    # Of the last sync that worked, as `report_as_json` gives it.
    report = models.JSONField(default=dict, editable=False)
    # Of the last sync, if it failed.
    error = models.TextField(editable=False)

    objects = FollowedCourseQuerySet.as_manager()

    class Meta:
        ordering = ["slug"]
        verbose_name = _("followed course")
        verbose_name_plural = _("followed courses")

    def __str__(self) -> str:
        return str(self.course or self.slug)

    @property
    def course_slug(self) -> str:
        return self.course.slug if self.course else self.slug
