from django.conf import settings
from django.db import models

from courses.models.lesson import Lesson


class SavedDraft(models.Model):
    """A text that was saved but not published, so that the next save doesn't lose it."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="drafts")
    title = models.CharField(max_length=200)
    body = models.TextField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title
