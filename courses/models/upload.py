"""Files that an editor uploaded to import. `transfer.uploads` takes them through their states."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from courses.models.cohort import Cohort
from courses.models.course import Course
from courses.models.user import User


class UploadState(models.TextChoices):
    PREVIEWING = "previewing", pgettext_lazy("import", "Being read")
    READY = "ready", pgettext_lazy("import", "Waits for your decision")
    PUBLISHING = "publishing", pgettext_lazy("import", "Being published")
    PUBLISHED = "published", pgettext_lazy("import", "Published")
    FAILED = "failed", pgettext_lazy("import", "Failed")
    DISCARDED = "discarded", pgettext_lazy("import", "Discarded")


class UploadKind(models.TextChoices):
    CONTENT = "content", _("Documents, quizzes or a course")
    QUIZ = "quiz", _("One quiz")
    ROSTER = "roster", _("Roster")
    SCHEDULE = "schedule", _("Schedule")
    GLOSSARY = "glossary", _("Glossary")
    FAQ = "faq", _("Verified answers")


AT_WORK = (UploadState.PREVIEWING, UploadState.PUBLISHING)
# Only these still need their files.
OPEN = (*AT_WORK, UploadState.READY)


class UploadQuerySet(models.QuerySet["Upload"]):
    def editable_by(self, user: User) -> Self:
        """The uploads to this user's courses. One for a new course is for superusers only."""
        return (
            self if user.is_superuser else self.filter(course__in=Course.objects.editable_by(user))
        )

    def leased(self) -> Self:
        return self.filter(state__in=AT_WORK, leased_until__gt=timezone.now())

    def waiting(self) -> Self:
        """Uploads that no worker has taken, and those whose worker has died."""
        free = Q(leased_until=None) | Q(leased_until__lte=timezone.now())
        return self.filter(free, state__in=AT_WORK)


class Upload(models.Model):
    # None for a new course, until it is published.
    course = models.ForeignKey(
        Course, models.CASCADE, null=True, related_name="+", verbose_name=_("course")
    )
    kind = models.CharField(max_length=16, choices=UploadKind, default=UploadKind.CONTENT)
    # Of a roster or a schedule.
    cohort = models.ForeignKey(Cohort, models.CASCADE, null=True, related_name="+")
    slug = models.SlugField(max_length=80, blank=True, db_index=False)
    # The key of the module that documents go to.
    folder = models.CharField(max_length=255, blank=True)
    # Of the new course, or else of the new module.
    title = models.CharField(max_length=200, blank=True)
    only_adds = models.BooleanField(default=False)
    overwrite = models.BooleanField(default=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("author"),
    )
    # Of the report.
    language = models.CharField(max_length=8)
    # Pairs of a file's name and its path in the storage.
    files = models.JSONField()

    state = models.CharField(
        _("state"), max_length=16, choices=UploadState, default=UploadState.PREVIEWING
    )
    # The worker that has it. Another one's writes match no row.
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=16, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # As `transfer.imports.report_text` makes it.
    report = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(_("uploaded"), auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = pgettext_lazy("of a course", "import")
        verbose_name_plural = pgettext_lazy("of a course", "imports")
        constraints = [
            models.CheckConstraint(
                condition=Q(course__isnull=False) | ~Q(slug=""), name="upload_names_its_course"
            )
        ]

    def __str__(self) -> str:
        return Truncator(", ".join(name for name, _path in self.files)).chars(120)

    def get_absolute_url(self) -> str:
        return reverse("admin:courses_upload_change", args=[self.pk])

    @property
    def is_table(self) -> bool:
        return self.kind not in (UploadKind.CONTENT, UploadKind.QUIZ)

    @property
    def is_at_work(self) -> bool:
        return self.state in AT_WORK
