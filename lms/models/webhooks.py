import secrets
import uuid
from base64 import b64encode

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lms.encryption import Secret, SecretField
from lms.http import origin_of, validate_address


def new_signing_secret() -> Secret:
    return Secret.of(f"whsec_{b64encode(secrets.token_bytes(32)).decode()}")


class Webhook(models.Model):
    """An address that is told of enrolments, progress and certificates in all courses."""

    url = models.URLField(_("address"), max_length=1000, validators=[validate_address])
    secret = SecretField(default=new_signing_secret)
    is_active = models.BooleanField(
        _("active"),
        default=True,
        help_text=_("While it is off, nothing is sent, and new events are not kept for it."),
    )
    # Why the last try failed. Empty if it didn't.
    error = models.CharField(_("problem"), max_length=255, blank=True, editable=False)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        """Only the host, since the rest of an address is often a secret."""
        return origin_of(self.url)


class WebhookDelivery(models.Model):
    """One event for one address. Its id is the same at every try."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, related_name="deliveries", verbose_name=_("webhook")
    )
    # Whom it is about, so that it goes with their account.
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    event = models.CharField(_("event"), max_length=32)
    data = models.JSONField()
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    failures = models.PositiveSmallIntegerField(_("failed tries"), default=0)
    # Why the last try failed. Empty once it is sent.
    error = models.CharField(_("problem"), max_length=255, blank=True)
    # None once it is sent or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")

    def __str__(self) -> str:
        return str(self.id)
