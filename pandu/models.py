from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent and changed something. Its four names are keyed hashes."""

    # The page and the content together.
    key = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    # One showing of the page that held the form.
    page = models.CharField(max_length=64)
    # The address, the fields and the files.
    content = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # Encrypted with a key that only the same request gives. None if the request never finished.
    response = models.BinaryField(null=True)

    def __str__(self) -> str:
        return self.key


class Lease(models.Model):
    """A claim on a name, which lapses unless its holder renews it. See `pandu.leases`."""

    name = models.CharField(max_length=100, primary_key=True)
    holder = models.UUIDField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
