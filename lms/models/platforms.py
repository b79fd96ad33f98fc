"""An LMS that may launch Pandu, and the people who come from it."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from lms.http import origin_of, validate_address

MOST_URL = 2000


class Platform(models.Model):
    """One registration. All hosted Canvas sites share an issuer, so the client id tells which."""

    name = models.CharField(_("name"), max_length=100)
    is_active = models.BooleanField(_("active"), default=True)
    courses = models.ManyToManyField(
        Course,
        blank=True,
        related_name="platforms",
        verbose_name=_("allowed courses"),
        help_text=_("Its teachers choose among these."),
    )
    issuer = models.CharField(_("issuer (platform ID)"), max_length=255)
    client_id = models.CharField(_("client ID"), max_length=255)
    login_url = models.CharField(
        _("authentication request URL"), max_length=MOST_URL, validators=[validate_address]
    )
    token_url = models.CharField(
        _("access token URL"), max_length=MOST_URL, validators=[validate_address]
    )
    key_set_url = models.CharField(
        _("public keyset URL"), max_length=MOST_URL, validators=[validate_address]
    )
    token_audience = models.CharField(
        _("token audience"),
        max_length=255,
        blank=True,
        help_text=_("Leave it empty unless the platform names one."),
    )
    site_url = models.CharField(
        _("address of the site"),
        max_length=255,
        blank=True,
        validators=[validate_address],
        help_text=_("Where people open the LMS, if that is not the issuer. It may frame Pandu."),
    )
    key_set = models.JSONField(default=dict, editable=False)
    key_set_fetched_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("LMS platform")
        verbose_name_plural = _("LMS platforms")
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_a_client")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def origin(self) -> str:
        """The site that may frame its launches."""
        return origin_of(self.site_url or self.issuer)


class Deployment(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="deployments")
    deployment_id = models.CharField(_("deployment ID"), max_length=255)
    is_allowed = models.BooleanField(_("allowed"), default=True)

    class Meta:
        verbose_name = _("deployment")
        verbose_name_plural = _("deployments")
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id"], name="one_deployment_an_id"
            )
        ]

    def __str__(self) -> str:
        return self.deployment_id


class Identity(models.Model):
    """Whose account a platform's `sub` is. Nothing else joins a launch to an account."""

    platform = models.ForeignKey(Platform, models.PROTECT, related_name="identities")
    sub = models.CharField(max_length=255)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lms_identity"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "sub"], name="one_identity_a_sub")
        ]

    def __str__(self) -> str:
        return self.sub
