"""What ops can set. A missing row or a blank field means the default."""

from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from common.precompiled import precompiled
from courses.models import Cohort, Course


class Phase(models.TextChoices):
    OBSERVE = "observe", _("Observe: count replays, and refuse none")
    ENFORCE = "enforce", _("Enforce: apply the budgets")
    CALIBRATE = "calibrate", _("Calibrate: enforce, and propose budgets each week")


def _cap(label: Any, help_text: Any) -> Any:
    return models.PositiveBigIntegerField(label, null=True, blank=True, help_text=help_text)


def _pacing() -> Any:
    return models.BooleanField(
        _("pace by the day"),
        default=False,
        help_text=_("Release the monthly cap in equal daily parts. What is left carries over."),
    )


class SiteBudget(models.Model):
    """The site's caps and its switch for paid calls. There is one row at most."""

    is_stopped = models.BooleanField(
        _("stop paid calls"),
        default=False,
        help_text=_("No new paid call starts. Students still get answers from the course."),
    )
    monthly_cap_idr = _cap(
        _("monthly cap (Rp)"),
        _("If empty, PANDU_MONTHLY_CAP_IDR applies. 0 in either place forbids paid calls."),
    )
    is_paced = _pacing()
    course_monthly_cap_idr = _cap(
        _("monthly cap of a course (Rp)"),
        _("For courses with no cap of their own. If empty, only the site’s cap holds them."),
    )
    cohort_monthly_cap_idr = _cap(
        _("monthly cap of a cohort (Rp)"),
        _("For cohorts with no cap of their own. If empty, they share their course’s cap."),
    )
    student_daily_cap_idr = models.PositiveBigIntegerField(
        _("daily cap of a student (Rp)"),
        default=5000,
        help_text=_("Counted over all of the student’s courses."),
    )
    preparing_percent = models.PositiveSmallIntegerField(
        _("share for preparing courses (%)"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(100)],
        help_text=_("Of the site’s monthly cap, and of each course’s. Default: 10."),
    )
    tax_percent = models.DecimalField(
        _("tax and fees (%)"),
        max_digits=5,
        decimal_places=2,
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text=_("Added to the cost of each call from now on, such as VAT and card fees."),
    )
    latency_seconds = models.DecimalField(
        _("latency target (s)"),
        max_digits=3,
        decimal_places=1,
        default=Decimal("2.8"),
        validators=[MinValueValidator(Decimal("0.1")), MaxValueValidator(60)],
        help_text=_("95 replies in 100 should be whole within this time."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site budget")
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_site_budget")]

    def __str__(self) -> str:
        return capfirst(str(self._meta.verbose_name))

    @classmethod
    def current(cls) -> "SiteBudget":
        return next(iter(_site_budget()), None) or cls(pk=1)


class CourseBudget(models.Model):
    course = models.OneToOneField(
        Course, models.CASCADE, related_name="budget", verbose_name=_("course")
    )
    phase = models.CharField(_("phase"), max_length=16, choices=Phase, default=Phase.ENFORCE)
    monthly_cap_idr = _cap(_("monthly cap (Rp)"), _("If empty, the site budget’s default applies."))
    is_paced = _pacing()
    student_daily_cap_idr = _cap(
        _("daily cap of a student (Rp)"), _("If empty, the site budget’s default applies.")
    )
    compaction_ratio = models.DecimalField(
        _("compaction ratio"),
        max_digits=3,
        decimal_places=1,
        default=Decimal(3),
        validators=[MinValueValidator(1), MaxValueValidator(10)],
        help_text=_("At 3, the model is sent a third of the passages and of the conversation."),
    )
    handoff_tokens = models.PositiveSmallIntegerField(
        _("handoff packet (tokens)"),
        default=2400,
        validators=[MinValueValidator(1500), MaxValueValidator(3000)],
        help_text=_("The most that another agent or a mentor is told. From 1500 to 3000."),
    )
    applies_proposals = models.BooleanField(
        _("let proposals apply themselves"),
        default=False,
        help_text=_("Each setting at most once in 28 days. Otherwise they wait for you."),
    )

    class Meta:
        verbose_name = _("course budget")
        verbose_name_plural = _("course budgets")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    compaction_ratio__range=(1, 10), handoff_tokens__range=(1500, 3000)
                ),
                name="compaction_within_limits",
            )
        ]

    def __str__(self) -> str:
        return str(self.course)

    @classmethod
    def of(cls, course_id: int) -> "CourseBudget":
        return next(iter(_course_budget(course_id)), None) or cls(course_id=course_id)


class CohortBudget(models.Model):
    """The cap of one cohort, such as a client's. Its course's and the site's hold too."""

    cohort = models.OneToOneField(
        Cohort, models.CASCADE, related_name="budget", verbose_name=_("cohort")
    )
    monthly_cap_idr = _cap(_("monthly cap (Rp)"), _("If empty, the site budget’s default applies."))
    is_paced = _pacing()

    class Meta:
        verbose_name = _("cohort budget")
        verbose_name_plural = _("cohort budgets")

    def __str__(self) -> str:
        return f"{self.cohort.course} · {self.cohort}"

    @property
    def course_id(self) -> int:
        return self.cohort.course_id

    @classmethod
    def of(cls, cohort_id: int) -> "CohortBudget":
        return next(iter(_cohort_budget(cohort_id)), None) or cls(cohort_id=cohort_id)


class ToolBudget(models.Model):
    """A tool's limits. A course's own row overrides the site's, field by field."""

    course = models.ForeignKey(
        Course,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("course"),
        help_text=_("Leave it empty for every course."),
    )
    tool = models.CharField(_("tool"), max_length=64)
    replays = models.PositiveSmallIntegerField(
        _("replay budget"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(16)],
        help_text=_("Repeated calls allowed in a conversation. Default: 3, or 1 if volatile."),
    )
    counter_seconds = models.PositiveIntegerField(
        _("counter lifetime"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(24 * 60 * 60)],
        help_text=_(
            "Seconds after the tool’s last call until its count starts again. Default: 90."
        ),
    )
    window_seconds = models.PositiveIntegerField(
        _("replay window"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(24 * 60 * 60)],
        help_text=_("Seconds for which a result is served again. Default: 900, or 30 if volatile."),
    )
    timeout_ms = models.PositiveIntegerField(
        _("timeout"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(20_000)],
        help_text=_("In milliseconds. Default: 1400."),
    )

    class Meta:
        ordering = ["tool", "course"]
        verbose_name = _("tool budget")
        verbose_name_plural = _("tool budgets")
        constraints = [
            models.UniqueConstraint(
                fields=["course", "tool"],
                nulls_distinct=False,
                name="one_budget_a_tool",
                violation_error_message=_("This tool already has a budget there."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.tool}, {self.course}" if self.course else self.tool


@precompiled
def _site_budget() -> models.QuerySet[SiteBudget]:
    return SiteBudget.objects.order_by("pk")[:1]


@precompiled
def _course_budget(course_id: int) -> models.QuerySet[CourseBudget]:
    return CourseBudget.objects.filter(course=course_id)


@precompiled
def _cohort_budget(cohort_id: int) -> models.QuerySet[CohortBudget]:
    return CohortBudget.objects.filter(cohort=cohort_id)
