from django.db import models


class Backup(models.Model):
    """A backup that was finished. It is kept here so that every machine of the site knows of it."""

    made_at = models.DateTimeField()
    is_nightly = models.BooleanField()

    def __str__(self) -> str:
        return self.made_at.isoformat()
