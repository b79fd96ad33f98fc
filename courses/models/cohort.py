"""A run of a course, and who is in it."""

from datetime import date, datetime, time, timedelta
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Func, Q, Value
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.events import Event, EventKind, emit
from courses.models.choices import Role
from courses.models.compiled import compiled
from courses.models.course import Course
from courses.models.user import User


class CohortQuerySet(models.QuerySet["Cohort"]):
    @compiled
    def followed_by(self, user: User) -> Self:
        """The cohorts whose dates apply to this user as a student: one a course at most."""
        if user.is_preview:
            return self.filter(pk__in=Cohort.objects.current().values("pk"))
        studied = user.reachable_enrolments.active().filter(role=Role.STUDENT)
        if user.viewing_as is None:
            return self.filter(pk__in=studied.values("cohort"))
        viewed = Q(pk__in=Cohort.objects.taught_by(user).filter(pk=user.viewing_as.pk))
        elsewhere = studied.exclude(course=user.viewing_as.course_id)
        return self.filter(viewed | Q(pk__in=elsewhere.values("cohort")))

    @compiled
    def taught_by(self, user: User) -> Self:
        """A mentor's own cohorts, and all of an editor's courses."""
        mentored = user.reachable_enrolments.active().filter(role=Role.MENTOR).values("cohort")
        return self.filter(Q(pk__in=mentored) | Q(course__in=Course.objects.editable_by(user)))

    def current(self) -> Self:
        """Of each course, the newest cohort that has begun, or else the newest."""
        cohorts = self.with_day().alias(waits=Q(day__lt=1))
        order = ["course_id", "is_linked", "waits", "-starts_on", "-pk"]
        return cohorts.order_by(*order).distinct("course_id")

    def with_day(self) -> Self:
        """Annotate `day`, which is 1 throughout the first day in the course's zone."""
        now = Func("course__timezone", Value(timezone.now()), function="timezone")
        day = Func(
            Cast(now, models.DateField()),
            F("starts_on"),
            template="(%(expressions)s + 1)",
            arg_joiner=" - ",
            output_field=models.IntegerField(),
        )
        return self.annotate(day=day)


class Cohort(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="cohorts", verbose_name=_("course")
    )
    name = models.CharField(_("name"), max_length=100)
    starts_on = models.DateField(
        _("start date"), help_text=_("This is day 1 for lessons and quizzes that go by day.")
    )
    # Made for a course in an LMS. It comes last, so that nobody else lands in it by default.
    is_linked = models.BooleanField(default=False, db_default=False, editable=False)

    objects = CohortQuerySet.as_manager()

    class Meta:
        ordering = ["is_linked", "-starts_on", "-pk"]
        verbose_name = _("cohort")
        verbose_name_plural = _("cohorts")
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_cohort_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gradebook", args=[self.pk])

    def date_of(self, day: int) -> date:
        return self.starts_on + timedelta(days=day - 1)

    def start_of(self, day: int) -> datetime:
        return datetime.combine(self.date_of(day), time.min, self.course.zone)

    def release_of(self, moment: datetime | None, day: int | None) -> datetime | None:
        """When something opens for this cohort. With both a date and a day, the later holds."""
        return max(filter(None, [moment, self.start_of(day) if day else None]), default=None)

    def deadline_of(self, moment: datetime | None, day: int | None) -> datetime | None:
        """When something ends for this cohort. With both a date and a day, the earlier holds."""
        return min(filter(None, [moment, self.end_of(day) if day else None]), default=None)

    def end_of(self, day: int) -> datetime:
        """The last second of a day of the cohort, so that it shows as 23:59 of that day."""
        return datetime.combine(self.date_of(day), time(23, 59, 59), self.course.zone)


class EnrolmentQuerySet(models.QuerySet["Enrolment"]):
    def active(self) -> Self:
        """Enrolments that are neither suspended nor ended. Only these give any access."""
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()), is_suspended=False)


class Enrolment(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments", verbose_name=_("user")
    )
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="enrolments", verbose_name=_("course")
    )
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.STUDENT)
    # An editor belongs to the whole course. Anyone else without one joins the newest.
    cohort = models.ForeignKey(
        Cohort,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="enrolments",
        verbose_name=_("cohort"),
    )
    is_suspended = models.BooleanField(_("suspended"), default=False)
    ends_at = models.DateTimeField(_("access ends"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    objects = EnrolmentQuerySet.as_manager()

    class Meta:
        verbose_name = _("enrolment")
        verbose_name_plural = _("enrolments")
        constraints = [
            models.UniqueConstraint(
                fields=["user", "course", "role"],
                condition=~Q(role=Role.MENTOR),
                name="one_enrolment_a_role",
                violation_error_message=_("This person already has this role in the course."),
            ),
            models.UniqueConstraint(
                fields=["user", "cohort", "role"], name="one_enrolment_a_cohort"
            ),
            models.CheckConstraint(
                condition=Q(role=Role.EDITOR) ^ Q(cohort__isnull=False),
                name="only_editors_have_no_cohort",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.course}"

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        self._assign_cohort()
        super().save(*args, **kwargs)
        if is_new and self.role == Role.STUDENT:
            emit([Event(EventKind.ENROLLED, self.user_id, self.course_id)])

    def clean(self) -> None:
        if self.course_id is not None:
            self._assign_cohort()

    @property
    def is_active(self) -> bool:
        return not self.is_suspended and (self.ends_at is None or self.ends_at > timezone.now())

    def _assign_cohort(self) -> None:
        if self.role == Role.EDITOR:
            self.cohort = None
        elif self.cohort is None:
            self.cohort = self.course.cohorts.first()
        elif self.cohort.course_id != self.course_id:
            raise ValidationError(_("This cohort belongs to another course."))
