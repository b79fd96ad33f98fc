"""The glossary and announcements. `courses.notices` makes them searchable and citable."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from courses.models.cohort import Cohort
from courses.models.course import Course
from courses.models.lesson import Lesson
from courses.models.user import User


class GlossaryEntry(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="glossary", verbose_name=_("course")
    )
    term = models.CharField(_("term"), max_length=200)
    definition = models.TextField(_("definition"), max_length=2000)
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = [Lower("term")]
        verbose_name = _("glossary entry")
        verbose_name_plural = _("glossary")
        constraints = [
            models.UniqueConstraint(
                "course",
                Lower("term"),
                name="one_entry_a_term",
                violation_error_message=_("The glossary already has this term."),
            )
        ]

    def __str__(self) -> str:
        return self.term


class AnnouncementQuerySet(models.QuerySet["Announcement"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(page__in=Lesson.pages.readable_by(user))

    def editable_by(self, user: User) -> Self:
        """Announcements to a mentor's cohorts, and all of those in an editor's courses."""
        taught = Q(page__cohort__in=Cohort.objects.taught_by(user))
        return self.filter(taught | Q(page__course__in=Course.objects.editable_by(user)))


class Announcement(models.Model):
    # The page holds the title and text, and says which course and cohort may read them.
    page = models.OneToOneField(Lesson, models.CASCADE, related_name="announcement")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AnnouncementQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.page.title
