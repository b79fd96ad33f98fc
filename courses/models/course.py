from typing import TYPE_CHECKING, Self
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from courses.models.user import User


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    MENTOR = "mentor", _("Mentor")
    EDITOR = "editor", _("Editor")


class ExtractionMode(models.TextChoices):
    RANKED = "ranked", _("Best sentences, up to a budget")
    CUTOFF = "cutoff", _("Sentences above a cosine cut-off")


class Language(models.TextChoices):
    INDONESIAN = "id", _("Indonesian")
    ENGLISH = "en", _("English")


def validate_timezone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(
            _("“%(name)s” is not a time zone. Use a name like Asia/Jakarta."), params={"name": name}
        )


class CourseQuerySet(models.QuerySet["Course"]):
    def readable_by(self, user: "User") -> Self:
        if user.is_preview:
            return self.filter(is_published=True)
        studied = self.filter(is_published=True, pk__in=user.enrolments.values("course"))
        return studied | self.staffed_by(user)

    def staffed_by(self, user: "User") -> Self:
        return self._with_role(user, Role.MENTOR, Role.EDITOR)

    def editable_by(self, user: "User") -> Self:
        return self._with_role(user, Role.EDITOR)

    def _with_role(self, user: "User", *roles: Role) -> Self:
        if user.is_superuser:
            return self.all()
        return self.filter(pk__in=user.enrolments.filter(role__in=roles).values("course"))


class Course(models.Model):
    slug = models.SlugField(_("slug"), max_length=80, unique=True)
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    language = models.CharField(
        _("language"), max_length=8, choices=Language, default=Language.INDONESIAN
    )
    timezone = models.CharField(
        _("time zone"), max_length=64, default="Asia/Jakarta", validators=[validate_timezone]
    )
    is_published = models.BooleanField(_("published"), default=True)
    extraction_mode = models.CharField(
        _("evidence"),
        max_length=16,
        choices=ExtractionMode,
        default=ExtractionMode.RANKED,
        help_text=_("A fixed cut-off leaves most questions without an answer."),
    )
    cosine_cutoff = models.FloatField(
        _("cosine cut-off"), default=0.72, validators=[MinValueValidator(0), MaxValueValidator(1)]
    )
    # What the last import set, to tell an edit in the admin from a change in the folder.
    imported = models.JSONField(default=dict, editable=False)

    objects = CourseQuerySet.as_manager()

    class Meta:
        ordering = ["title"]
        verbose_name = _("course")
        verbose_name_plural = _("courses")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.slug])


class Enrolment(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments", verbose_name=_("user")
    )
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="enrolments", verbose_name=_("course")
    )
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.STUDENT)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("enrolment")
        verbose_name_plural = _("enrolments")
        constraints = [
            models.UniqueConstraint(fields=["user", "course", "role"], name="one_enrolment_a_role")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.course}"


class Module(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="modules", verbose_name=_("course")
    )
    key = models.CharField(_("key"), max_length=255, blank=True, editable=False)
    title = models.CharField(_("title"), max_length=200)
    position = models.PositiveIntegerField(_("position"), default=0)
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("module")
        verbose_name_plural = _("modules")
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_module_a_key")]

    def __str__(self) -> str:
        return self.title
