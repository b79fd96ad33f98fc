from datetime import datetime
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.limits import LAST_DAY, MAX_LESSON_CHARACTERS
from courses.models.cohort import Cohort
from courses.models.compiled import compiled
from courses.models.course import Course, Module
from courses.models.user import User


class PageKind(models.TextChoices):
    LESSON = "lesson"
    ASSIGNMENT = "assignment"
    GLOSSARY = "glossary"
    ANNOUNCEMENT = "announcement"
    FAQ = "faq"


IN_MODULES = (PageKind.LESSON, PageKind.ASSIGNMENT)
# A key of `Lesson.imported`.
LMS_URL = "lms_url"


class LessonQuerySet(models.QuerySet["Lesson"]):
    @compiled
    def readable_by(self, user: User) -> Self:
        """The pages that a user may read: the only way to published text. Staff read ahead."""
        followed = Cohort.objects.followed_by(user)
        cohort = followed.with_day().filter(course=OuterRef("course"))
        day = cohort.values("day")[:1]  # type: ignore[misc]
        pages = self.announced_to(user).alias(
            opens_at=Coalesce("follows__release_at", "release_at"),
            opens_on=Coalesce("follows__release_day", "release_day"),
            part_of=Coalesce("follows__module", "module", 0, output_field=models.BigIntegerField()),
        )
        is_open = (
            (Q(opens_at=None) | Q(opens_at__lte=timezone.now()))
            & (Q(opens_on=None) | Q(opens_on__lte=Subquery(day)))
            & (Q(cohort=None) | Q(cohort__in=followed))
            & ~Q(part_of__in=Module.objects.locked_for(user).values("pk"))
        )
        pages = pages.filter(Q(follows=None) | Q(follows__published__isnull=False))
        return pages.filter(is_open | Q(course__in=Course.objects.open_to(user)))

    def editable_by(self, user: User) -> Self:
        return self.filter(course__in=Course.objects.editable_by(user))

    def announced_to(self, user: User) -> Self:
        """Lessons whose title and release date, though not their text, this user may see."""
        return self.filter(course__in=Course.objects.readable_by(user), published__isnull=False)

    def without_assignments(self) -> Self:
        return self.exclude(kind=PageKind.ASSIGNMENT)


class _InModules(models.Manager["Lesson"]):
    def get_queryset(self) -> models.QuerySet["Lesson"]:
        return super().get_queryset().filter(kind__in=IN_MODULES)


LessonManager = _InModules.from_queryset(LessonQuerySet)


class Lesson(models.Model):
    """A page of a course. `title` and `body` are the draft; students read `published`.

    The glossary, the FAQ and announcements are rows of another kind, so that they are versioned,
    searched and cited in the same way. `objects` leaves those out, and `pages` has them all.
    Both have the page of each `Assignment`, which lies in a module as a lesson does.
    """

    course = models.ForeignKey(
        Course, models.CASCADE, related_name="lessons", editable=False, verbose_name=_("course")
    )
    module = models.ForeignKey(
        Module, models.RESTRICT, null=True, related_name="lessons", verbose_name=_("module")
    )
    kind = models.CharField(
        max_length=16, choices=PageKind, default=PageKind.LESSON, editable=False
    )
    # Set for a page that only one cohort may read.
    cohort = models.ForeignKey(Cohort, models.CASCADE, null=True, editable=False, related_name="+")
    # Set for a page that is open only while this lesson is.
    follows = models.OneToOneField(
        "self", models.CASCADE, null=True, editable=False, related_name="faq_page"
    )
    key = models.CharField(_("key"), max_length=255, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)
    title = models.CharField(_("title"), max_length=200)
    body = models.TextField(_("text"), blank=True, max_length=MAX_LESSON_CHARACTERS)
    release_at = models.DateTimeField(_("release date"), null=True, blank=True)
    release_day = models.PositiveSmallIntegerField(
        _("release day"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(LAST_DAY)],
        help_text=_("Counted from each cohort’s start: 1 is its first day, 8 a week later."),
    )
    # Not one-to-one: changing a unique column locks the row against every student's progress.
    published = models.ForeignKey(
        "LessonVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # A draft that is kept only for students' progress on it.
    is_archived = models.BooleanField(default=False, editable=False)
    imported = models.JSONField(default=dict, editable=False)
    # The way of cutting that made its passages; 0 while it has none.
    index_format = models.PositiveSmallIntegerField(default=0, editable=False)

    objects = LessonManager()
    pages = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["module__position", "module_id", "position", "pk"]
        verbose_name = _("lesson")
        verbose_name_plural = _("lessons")
        constraints = [
            models.UniqueConstraint(fields=["course", "key"], name="one_lesson_a_key"),
            models.CheckConstraint(
                condition=Q(kind__in=IN_MODULES) ^ Q(module=None), name="only_lessons_have_modules"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.course.slug, self.key])

    @property
    def is_assignment(self) -> bool:
        return self.kind == PageKind.ASSIGNMENT

    @property
    def lms_url(self) -> str:
        """Its page in the LMS, if its course follows one."""
        return str(self.imported.get(LMS_URL, ""))

    def release_in(self, cohort: Cohort) -> datetime | None:
        return cohort.release_of(self.release_at, self.release_day)


class LessonVersion(models.Model):
    """A published text. It is never changed, so a citation can name it."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(_("version"))
    title = models.CharField(_("title"), max_length=200)
    body = models.TextField(_("text"))
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("author"),
    )
    created_at = models.DateTimeField(_("published"), auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        verbose_name = _("version")
        verbose_name_plural = _("versions")
        constraints = [
            models.UniqueConstraint(fields=["lesson", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.title} ({self.number})"


class LessonImage(models.Model):
    """A picture, which those who may read its lesson may see."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="images")
    # What the lesson's Markdown calls it: ![…](name)
    name = models.CharField(_("name"), max_length=255, editable=False)
    file = models.FileField(_("picture"), max_length=255)
    width = models.PositiveIntegerField(editable=False)
    height = models.PositiveIntegerField(editable=False)

    class Meta:
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")
        constraints = [models.UniqueConstraint(fields=["lesson", "name"], name="one_image_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        # The file's name is its digest, so a replaced picture gets a new address.
        return reverse("lesson-image", args=[self.pk, str(self.file.name).rpartition("/")[2]])


class AttachmentQuerySet(models.QuerySet["Attachment"]):
    def readable_by(self, user: User) -> Self:
        readable, editable = Lesson.objects.readable_by(user), Lesson.objects.editable_by(user)
        return self.filter(Q(lesson__in=readable) | Q(lesson__in=editable))


class Attachment(models.Model):
    """A file that those who may read its lesson may download."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attachments")
    # Its path from the top of the course folder.
    name = models.CharField(_("name"), max_length=255, editable=False)
    file = models.FileField(_("file"), max_length=255)
    size = models.PositiveBigIntegerField(editable=False)
    # The document that the lesson was made from.
    is_original = models.BooleanField(default=False, editable=False)

    objects = AttachmentQuerySet.as_manager()

    class Meta:
        ordering = ["-is_original", "name"]
        verbose_name = _("attachment")
        verbose_name_plural = _("attachments")
        constraints = [
            models.UniqueConstraint(fields=["lesson", "name"], name="one_attachment_a_name"),
            models.UniqueConstraint(
                fields=["lesson"], condition=Q(is_original=True), name="one_original_a_lesson"
            ),
        ]

    def __str__(self) -> str:
        return self.name.rpartition("/")[2]

    def get_absolute_url(self) -> str:
        return reverse("lesson-attachment", args=[self.pk])
