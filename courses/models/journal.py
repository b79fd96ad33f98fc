import uuid

from django.db import models
from django.utils import timezone


class Change(models.TextChoices):
    """What someone did that a restore must not undo."""

    ACCOUNT_DELETED = "account_deleted"
    ACCOUNT_DEACTIVATED = "account_deactivated"
    ACCOUNT_ACTIVATED = "account_activated"
    PASSWORD_CHANGED = "password_changed"
    TOKEN_REVOKED = "token_revoked"
    CONVERSATION_DELETED = "conversation_deleted"
    FACT_DELETED = "fact_deleted"
    MEMORY_ERASED = "memory_erased"
    MEMORY_OFF = "memory_off"
    MEMORY_ON = "memory_on"
    MODEL_REFUSED = "model_refused"
    MODEL_ALLOWED = "model_allowed"
    CERTIFICATE_ISSUED = "certificate_issued"
    CERTIFICATE_REVOKED = "certificate_revoked"
    CERTIFICATE_REINSTATED = "certificate_reinstated"
    CERTIFICATE_KEPT = "certificate_kept"
    CERTIFICATE_DELETED = "certificate_deleted"


class JournalEntry(models.Model):
    """A line of the journal. It is a row only until it is safely in the file."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    at = models.DateTimeField(default=timezone.now)
    change = models.CharField(max_length=32, choices=Change)
    # Names the changed row by ids and times, and never by text.
    key = models.JSONField()

    def __str__(self) -> str:
        return f"{self.change} at {self.at}"
