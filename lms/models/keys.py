"""The keys with which Pandu signs what it sends to platforms."""

from datetime import timedelta
from typing import Any, ClassVar

from django.db import connection, models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from lms.encryption import Secret, SecretField

KEY_BITS = 2048
# Platforms keep a key set for a while. So a new key is published this long before it signs,
# and the old one for as long after it has stopped.
OVERLAP = timedelta(days=1)


class ToolKeyManager(models.Manager["ToolKey"]):
    def signing(self) -> "ToolKey":
        """The key to sign with. One is made if there is none that this site can read."""
        if key := self._newest_in_use():
            return key
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('lms.ToolKey'))")
            return self._newest_in_use() or self._generate(timedelta())

    def published(self) -> list["ToolKey"]:
        current = self.signing()
        if current.signs_from < timezone.now() - OVERLAP:
            self.filter(signs_from__lt=current.signs_from).delete()
        return list(self.all())

    def rotate(self) -> "ToolKey":
        self.signing()
        return self._generate(OVERLAP)

    def _newest_in_use(self) -> "ToolKey | None":
        begun = self.filter(signs_from__lte=timezone.now())
        return next((key for key in begun if key.private_key.is_readable), None)

    def _generate(self, wait: timedelta) -> "ToolKey":
        private, public = generate_key_pair(KEY_BITS)
        return self.create(
            private_key=Secret.of(private), public_key=public, signs_from=timezone.now() + wait
        )


class ToolKey(models.Model):
    public_key = models.TextField(_("public key"), editable=False)
    private_key = SecretField()
    signs_from = models.DateTimeField(_("signs from"), editable=False)

    objects: ClassVar[ToolKeyManager] = ToolKeyManager()

    class Meta:
        ordering = ["-signs_from"]
        verbose_name = _("LTI key")
        verbose_name_plural = _("LTI keys")

    def __str__(self) -> str:
        return str(self.jwk["kid"])

    @property
    def jwk(self) -> dict[str, Any]:
        return dict(Registration.get_jwk(self.public_key))
