from django.db import models
from django.utils import timezone, translation

from courses.models import Course


class Alert(models.Model):
    """One incident, from when it was noticed until it was over. A notice is over at once."""

    # What it is about. Of each, one incident is open at a time.
    key = models.CharField(max_length=400)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    # By language.
    texts = models.JSONField()
    opened_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-opened_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(closed_at=None), name="one_open_alert"
            )
        ]

    def __str__(self) -> str:
        return self.texts.get(translation.get_language()) or self.texts["en"]


class WebhookCall(models.Model):
    """A pending post of an alert, deleted once it is delivered or given up."""

    body = models.JSONField()
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.body["text"]
