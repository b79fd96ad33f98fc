from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models.cohort import Cohort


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
    description = models.TextField(_("description"), blank=True, max_length=2000)
    starts_at = models.DateTimeField(_("start"))
    ends_at = models.DateTimeField(_("end"))
    # None for a live class, which needs no booking.
    capacity = models.PositiveIntegerField(_("capacity"), null=True, blank=True)
    place = models.CharField(_("place"), max_length=200, blank=True)
    link = models.URLField(_("link"), max_length=500, blank=True)
    is_cancelled = models.BooleanField(default=False, editable=False)
    # What names it in the table or calendar that it came from, if any.
    key = models.CharField(max_length=255, blank=True, editable=False)
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return self.title
