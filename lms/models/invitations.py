"""What works only once: an invitation to register, and a launch's nonce."""

from typing import ClassVar

from django.core import signing
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from courses.models.invitation import in_two_weeks

_SALT = "lms.invitation"


class PlatformInvitationManager(models.Manager["PlatformInvitation"]):
    def find(self, code: str) -> "PlatformInvitation | None":
        try:
            pk, created_at = signing.Signer(salt=_SALT, sep=".").unsign_object(code)
        except signing.BadSignature:
            return None
        return self.filter(pk=pk, created_at=created_at).first()


class PlatformInvitation(models.Model):
    """Whoever has its address chooses what Pandu fetches, so it is a secret and works once."""

    name = models.CharField(_("name"), max_length=100, help_text=_("The campus or company."))
    courses = models.ManyToManyField(
        Course,
        related_name="+",
        verbose_name=_("allowed courses"),
        help_text=_("Its teachers choose among these."),
    )
    expires_at = models.DateTimeField(_("expires"), default=in_two_weeks, editable=False)
    used_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[PlatformInvitationManager] = PlatformInvitationManager()

    class Meta:
        verbose_name = _("LMS invitation")
        verbose_name_plural = _("LMS invitations")

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return self.used_at is None and self.expires_at > timezone.now()

    @property
    def path(self) -> str:
        # With the time, since an id is given out again after a restore.
        named = [self.pk, self.created_at.isoformat()]
        code = signing.Signer(salt=_SALT, sep=".").sign_object(named)
        return reverse("lti-register", query={"invitation": code})


class SpentNonce(models.Model):
    nonce = models.CharField(primary_key=True, max_length=32)
    spent_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.nonce
