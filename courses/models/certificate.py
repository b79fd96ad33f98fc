import secrets

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from courses.models.choices import Language
from courses.models.course import Course

# None of these is taken for another when it is read out or copied by hand.
_NUMBER_CHARACTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_code() -> str:
    return secrets.token_hex(16)


def new_number() -> str:
    """Like 7K3M-9QXA-T2WD. A count would tell the school's size, and repeat after a restore."""
    return "-".join(get_random_string(4, _NUMBER_CHARACTERS) for _group in range(3))


class Certificate(models.Model):
    """It keeps its own wording, so it stays as issued when an account or a course changes."""

    # None once its owner has deleted their account and chosen to keep it.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="certificates",
        db_index=False,
        verbose_name=_("student"),
    )
    course = models.ForeignKey(
        Course, models.SET_NULL, null=True, related_name="certificates", verbose_name=_("course")
    )
    # Whoever has it may see the certificate.
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    number = models.CharField(
        _("certificate number"), max_length=14, unique=True, default=new_number
    )
    name = models.CharField(_("name"), max_length=150)
    course_title = models.CharField(_("course title"), max_length=200)
    school_name = models.CharField(_("school"), max_length=100)
    signer_name = models.CharField(_("signer"), max_length=150, blank=True)
    signer_title = models.CharField(_("signer’s position"), max_length=100, blank=True)
    language = models.CharField(_("language"), max_length=8, choices=Language)
    # In the course's zone.
    issued_on = models.DateField(_("date of issue"), default=timezone.localdate)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)
    # The `Activity.id` of each pass that earned it, until staff are told that it is a fail.
    rests_on = ArrayField(models.TextField(), default=list, editable=False)
    # Since a result that it rests on was corrected to a fail, and until staff have looked.
    needs_review = models.BooleanField(_("needs a look"), default=False, editable=False)

    class Meta:
        verbose_name = _("certificate")
        verbose_name_plural = _("certificates")
        constraints = [
            models.UniqueConstraint(fields=["user", "course"], name="one_certificate_a_course")
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("certificate", args=[self.code])
