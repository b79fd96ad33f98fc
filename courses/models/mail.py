from django.db import models


class Mail(models.Model):
    """A message waiting to be sent. Its text is erased once it has gone."""

    # Queueing a second mail with the same key does nothing.
    key = models.CharField(max_length=255, null=True, unique=True)  # noqa: DJ001
    to = models.EmailField()
    subject = models.CharField(max_length=255)
    body = models.TextField()
    calendar = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # None once it is sent or given up.
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.subject
