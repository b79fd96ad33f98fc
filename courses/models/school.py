from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class SchoolManager(models.Manager["School"]):
    def current(self) -> "School":
        return self.first() or School(pk=1)


class School(models.Model):
    """Who runs the site. There is one row at most."""

    name = models.CharField(_("name"), max_length=100, default="Pandu")
    logo = models.FileField(_("logo"), max_length=255, blank=True)
    email = models.EmailField(_("e-mail address"), blank=True)
    whatsapp_url = models.URLField(_("WhatsApp link"), blank=True)
    hours = models.CharField(
        _("hours"), max_length=100, blank=True, help_text=_("When someone answers, in words.")
    )
    signer_name = models.CharField(_("signer"), max_length=150, blank=True, default="")
    signer_title = models.CharField(_("signer’s position"), max_length=100, blank=True, default="")

    objects = SchoolManager()

    class Meta:
        verbose_name = verbose_name_plural = _("school")
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_school")]

    def __str__(self) -> str:
        return self.name

    @property
    def logo_url(self) -> str:
        """The logo's URL, or "". The file is named by its digest, so a new logo has a new URL."""
        name = str(self.logo.name or "").rpartition("/")[2]
        return reverse("school-logo", args=[name]) if name else ""
