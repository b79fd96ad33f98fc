from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course

MOST_STARTERS = 4


class Address(models.TextChoices):
    KAMU = "kamu", _("Casual: “kamu”")
    ANDA = "Anda", _("Formal: “Anda”")


class CourseVoice(models.Model):
    """The assistant's name and tone. Editors get the fields (the draft), others `published`."""

    course = models.OneToOneField(
        Course, models.CASCADE, related_name="voice", verbose_name=_("course")
    )
    name = models.CharField(_("name"), max_length=30, default="Pandu")
    address = models.CharField(_("tone"), max_length=8, choices=Address, default=Address.KAMU)
    instructions = models.TextField(
        _("extra instructions"),
        blank=True,
        max_length=1000,
        help_text=_("For the AI model. They are sent with every question, so keep them short."),
    )
    starters = models.TextField(
        _("starter questions"),
        blank=True,
        max_length=600,
        help_text=_("Up to four, one a line. An empty chat offers them."),
    )
    published = models.JSONField(default=dict, editable=False)

    class Meta:
        verbose_name = _("assistant’s voice")
        verbose_name_plural = _("assistant’s voices")

    def __str__(self) -> str:
        return f"{self.name}, {self.course}"

    @property
    def draft(self) -> dict[str, str]:
        names = ("name", "address", "instructions", "starters")
        return {name: getattr(self, name) for name in names}
