"""A line that tells a person something on the site. `courses.notifications.notify` writes it."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone, translation

from courses.models.course import Course
from courses.models.user import User


class NotificationQuerySet(models.QuerySet["Notification"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(user.within_reach(), user=user)

    def unread_by(self, user: User) -> Self:
        return self.readable_by(user).filter(is_read=False)


class Notification(models.Model):
    # No constraint, as for mail: one account's deletion must not undo a change for a whole class.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_constraint=False, related_name="notifications"
    )
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    # Plain text, by language.
    texts = models.JSONField()
    # A path on this site.
    link = models.TextField()
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """In the active language."""
        return str(self.texts.get(translation.get_language()) or next(iter(self.texts.values())))
