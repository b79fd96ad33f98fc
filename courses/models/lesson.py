from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course, Module

if TYPE_CHECKING:
    from courses.models.user import User

MAX_LESSON_CHARACTERS = 1_000_000


class LessonQuerySet(models.QuerySet["Lesson"]):
    def readable_by(self, user: "User") -> Self:
        """The one way to published lessons. A course's staff may read ahead of a release date."""
        released = Q(release_at=None) | Q(release_at__lte=timezone.now())
        return self.filter(
            released | Q(course__in=Course.objects.staffed_by(user)),
            course__in=Course.objects.readable_by(user),
            published__isnull=False,
        )

    def editable_by(self, user: "User") -> Self:
        return self.filter(course__in=Course.objects.editable_by(user))

    def announced_to(self, user: "User") -> Self:
        """Lessons whose title and release date, though not their text, this user may see."""
        return self.filter(course__in=Course.objects.readable_by(user), published__isnull=False)


class Lesson(models.Model):
    """`title` and `body` are the draft. Students read `published`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons", editable=False)
    module = models.ForeignKey(
        Module, models.RESTRICT, related_name="lessons", verbose_name=_("module")
    )
    key = models.CharField(_("key"), max_length=255, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)
    title = models.CharField(_("title"), max_length=200)
    body = models.TextField(_("text"), blank=True, max_length=MAX_LESSON_CHARACTERS)
    release_at = models.DateTimeField(_("release date"), null=True, blank=True)
    published = models.OneToOneField(
        "LessonVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    imported = models.JSONField(default=dict, editable=False)
    # The way of cutting that made its passages; 0 while it has none.
    index_format = models.PositiveSmallIntegerField(default=0, editable=False)

    objects = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["module__position", "module_id", "position", "pk"]
        verbose_name = _("lesson")
        verbose_name_plural = _("lessons")
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_lesson_a_key")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.course.slug, self.key])

    @property
    def is_released(self) -> bool:
        return self.release_at is None or self.release_at <= timezone.now()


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
