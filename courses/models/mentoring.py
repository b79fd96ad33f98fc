import uuid
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.limits import MOST_SEATS
from courses.models.choices import Role
from courses.models.cohort import Cohort, Enrolment
from courses.models.compiled import compiled
from courses.models.course import Course
from courses.models.user import User

MOST_CANCEL_HOURS = 14 * 24
LONGEST_NOTE = 500
LONGEST_DESCRIPTION = 2000


class SlotQuerySet(models.QuerySet["Slot"]):
    @compiled
    def readable_by(self, user: User) -> Self:
        """The slots of the cohorts that this user studies in or teaches."""
        followed = Cohort.objects.followed_by(user).filter(
            course__in=Course.objects.readable_by(user)
        )
        return self.filter(Q(cohort__in=followed) | Q(cohort__in=Cohort.objects.taught_by(user)))

    def editable_by(self, user: User) -> Self:
        """A mentor's own and unassigned slots in their cohorts; any in an editor's courses."""
        own = (Q(mentor=user) | Q(mentor=None)) & Q(cohort__in=Cohort.objects.taught_by(user))
        return self.filter(own | Q(cohort__course__in=Course.objects.editable_by(user)))

    def deserted(self) -> Self:
        """Slots whose mentor will no longer teach their cohort by then."""
        stays = Enrolment.objects.active().filter(
            Q(role=Role.MENTOR, cohort=OuterRef("cohort"))
            | Q(role=Role.EDITOR, course=OuterRef("cohort__course")),
            Q(ends_at=None) | Q(ends_at__gt=OuterRef("starts_at")),
            user=OuterRef("mentor"),
        )
        return self.filter(
            Q(~Exists(stays), mentor__is_superuser=False) | Q(mentor__is_active=False)
        )

    def overlapping(self, start: datetime, end: datetime) -> Self:
        return self.filter(is_cancelled=False, starts_at__lt=end, ends_at__gt=start)


class Slot(models.Model):
    """A mentoring session that students book, or a live class for the whole cohort."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="slots")
    mentor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("mentor"),
    )
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), blank=True, max_length=LONGEST_DESCRIPTION)
    starts_at = models.DateTimeField(_("start"))
    ends_at = models.DateTimeField(_("end"))
    # None for a live class, which needs no booking.
    capacity = models.PositiveIntegerField(
        _("capacity"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_SEATS)],
    )
    place = models.CharField(_("place"), max_length=200, blank=True)
    link = models.URLField(_("link"), max_length=500, blank=True)
    cancel_hours = models.PositiveSmallIntegerField(
        _("cancellation deadline"),
        default=2,
        validators=[MaxValueValidator(MOST_CANCEL_HOURS)],
        help_text=_("Students can cancel until this many hours before the start."),
    )
    recording_url = models.URLField(_("link to the recording"), max_length=500, blank=True)
    # Shared by the slots that were published together, week after week.
    series = models.UUIDField(null=True, blank=True, editable=False)
    # Calendars know an event by its UID, and keep the version with the highest sequence.
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    sequence = models.PositiveIntegerField(default=0, editable=False)
    moved_at = models.DateTimeField(null=True, blank=True, editable=False)
    is_cancelled = models.BooleanField(default=False, editable=False)
    # What names it in the table or calendar that it came from, if any.
    key = models.CharField(max_length=255, blank=True, editable=False)
    imported = models.JSONField(default=dict, editable=False)

    objects = SlotQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "pk"]
        indexes = [models.Index(fields=["starts_at"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")), name="slot_ends_after_its_start"
            ),
            models.CheckConstraint(
                condition=Q(capacity=None) | Q(capacity__gte=1), name="slot_has_a_seat"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("slot", args=[self.pk])

    @property
    def is_class(self) -> bool:
        return self.capacity is None

    @property
    def has_begun(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def cancel_by(self) -> datetime:
        return self.starts_at - timedelta(hours=self.cancel_hours)


class BookingQuerySet(models.QuerySet["Booking"]):
    def held(self) -> Self:
        return self.filter(is_cancelled=False)


class Booking(models.Model):
    """A student's seat. A cancelled one is kept, so that its calendar sequence never falls."""

    slot = models.ForeignKey(Slot, models.CASCADE, related_name="bookings")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bookings")
    note = models.TextField(blank=True, max_length=LONGEST_NOTE)
    booked_at = models.DateTimeField(default=timezone.now)
    is_cancelled = models.BooleanField(default=False)
    sequence = models.PositiveIntegerField(default=0)

    objects = BookingQuerySet.as_manager()

    class Meta:
        ordering = ["booked_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["slot", "student"], name="one_booking_a_student")
        ]

    def __str__(self) -> str:
        return f"{self.student}, {self.slot}"

    @property
    def cancel_by(self) -> datetime:
        """The deadline to cancel. It is the start if the slot was moved after this booking."""
        moved_at = self.slot.moved_at
        was_moved = moved_at is not None and moved_at > self.booked_at
        return self.slot.starts_at if was_moved else self.slot.cancel_by


# In a slot's `imported`: the mentor as the file wrote them, and whether nobody was found.
STATED, AWAITED = "stated_mentor", "awaits_mentor"
