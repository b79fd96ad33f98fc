"""The two ways into a course: being invited, and following a cohort's join link."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.cohort import Cohort
from courses.models.course import Course


def new_code() -> str:
    # Hexadecimal, because chat apps read _ and - in a link as formatting or as its end.
    return secrets.token_hex(12)


def in_two_weeks() -> datetime:
    return (timezone.now() + timedelta(days=14)).replace(second=0, microsecond=0)


class Invitation(models.Model):
    """How an account came to be. One without this row was made by the site's owner."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitation")
    # No other course's editors may set its password.
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    # Who had the link that set the password: the person, by mail, or whoever copied it. Nobody
    # vouches for an account made through a join link, where any address can be typed.
    vouched_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.user}, {self.course}"


class JoinLink(models.Model):
    cohort = models.ForeignKey(
        Cohort, models.CASCADE, related_name="join_links", verbose_name=_("cohort")
    )
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    expires_at = models.DateTimeField(_("expires"), default=in_two_weeks)
    seats = models.PositiveIntegerField(
        _("seats"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("How many people may join through this link."),
    )
    taken = models.PositiveIntegerField(_("seats taken"), default=0, editable=False)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("join link")
        verbose_name_plural = _("join links")
        constraints = [
            models.CheckConstraint(
                condition=Q(taken__lte=F("seats")), name="join_link_within_seats"
            )
        ]

    def __str__(self) -> str:
        return f"{self.cohort.course}, {self.cohort}"

    @property
    def path(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def is_full(self) -> bool:
        return self.taken >= self.seats
