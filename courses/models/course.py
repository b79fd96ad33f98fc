from typing import Any, Self
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from courses.models.choices import Language, Role, validate_timezone
from courses.models.compiled import compiled
from courses.models.user import User


class ExtractionMode(models.TextChoices):
    RANKED = "ranked", _("Best sentences, up to a budget")
    CUTOFF = "cutoff", _("Sentences above a cosine cut-off")


class CourseQuerySet(models.QuerySet["Course"]):
    @compiled
    def readable_by(self, user: User) -> Self:
        if user.is_preview:
            return self.filter(is_published=True)
        enrolled = user.reachable_enrolments.active().values("course")
        return self.filter(is_published=True, pk__in=enrolled) | self.staffed_by(user)

    @compiled
    def staffed_by(self, user: User) -> Self:
        return self._with_role(user, Role.MENTOR, Role.EDITOR)

    @compiled
    def open_to(self, user: User) -> Self:
        """Courses where this user skips dates and prerequisites: as staff, in their own view."""
        staffed = self.staffed_by(user)
        return staffed.exclude(pk=user.viewing_as.course_id) if user.viewing_as else staffed

    @compiled
    def editable_by(self, user: User) -> Self:
        return self._with_role(user, Role.EDITOR)

    def _with_role(self, user: User, *roles: Role) -> Self:
        if user.is_superuser:
            return self.all()
        enrolments = user.reachable_enrolments.active().filter(role__in=roles)
        return self.filter(pk__in=enrolments.values("course"))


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
    has_certificate = models.BooleanField(
        _("certificate"),
        default=False,
        db_default=False,
        help_text=_("Students get one when they have finished every module, or already have."),
    )
    waits_for_drafts = models.BooleanField(
        _("certificates wait for drafts"),
        default=True,
        db_default=True,
        help_text=_(
            "Nobody gets one while a lesson, quiz or assignment that they would need is "
            "unpublished and not archived."
        ),
    )
    has_assistant = models.BooleanField(
        _("assistant"), default=True, help_text=_("Without it, the course has no chat.")
    )
    hints_first = models.BooleanField(
        _("hints before answers"),
        default=False,
        help_text=_("A calculation or a practice question first gets up to three hints."),
    )
    allows_own_words = models.BooleanField(
        _("the model’s own words"),
        default=True,
        db_default=True,
        help_text=_(
            "The model may add explanations, sums, examples and corrections of its own, "
            "under the label “My own, not from the course”."
        ),
    )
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

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the course, and give a new one its first cohort."""
        is_new = self._state.adding
        super().save(*args, **kwargs)
        if is_new:
            with translation.override(self.language):
                name = str(_("Cohort 1"))
            self.cohorts.create(name=name, starts_on=timezone.localdate(timezone=self.zone))

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class ModuleQuerySet(models.QuerySet["Module"]):
    def locked_for(self, user: User) -> Self:
        """Modules with a prerequisite that this user has yet to finish."""
        return self.none() if user.is_preview else self._waiting_for(user)

    @compiled
    def _waiting_for(self, user: User) -> Self:
        return self.filter(pk__in=self.unmet_prerequisites(user).values("from_module"))

    def unmet_prerequisites(self, user: User) -> models.QuerySet[Any]:
        """Rows of (from_module, to_module). A module with nothing to do holds nobody up."""
        finished = user.module_progress.filter(finished_at__isnull=False).values("module")
        # It is `ActivityKind.required`, in joins. A lesson has no row of an assignment.
        is_asked = Q(to_module__lessons__assignment__isnull=True) | Q(
            to_module__lessons__assignment__is_required=True
        )
        has_work = Q(is_asked, to_module__lessons__published__isnull=False) | Q(
            to_module__quizzes__is_published=True,
            to_module__quizzes__is_graded=True,
            to_module__quizzes__is_required=True,
        )
        links = Module.prerequisites.through._default_manager
        return links.filter(has_work).exclude(to_module__in=finished)


class Module(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="modules", verbose_name=_("course")
    )
    key = models.CharField(_("key"), max_length=255, blank=True, editable=False)
    title = models.CharField(_("title"), max_length=200)
    position = models.PositiveIntegerField(_("position"), default=0)
    prerequisites = models.ManyToManyField(
        "self",
        symmetrical=False,
        blank=True,
        related_name="unlocks",
        verbose_name=_("prerequisites"),
        help_text=_("A student must finish these modules before this one opens."),
    )
    imported = models.JSONField(default=dict, editable=False)

    objects = ModuleQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("module")
        verbose_name_plural = _("modules")
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_module_a_key")]

    def __str__(self) -> str:
        return self.title
