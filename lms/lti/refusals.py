"""Why a launch or a registration is refused, in words for whoever sees the page."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Reason(models.TextChoices):
    UNKNOWN_PLATFORM = (
        "unknown_platform",
        _("This LMS is not registered with Pandu, or is switched off. Tell its administrator."),
    )
    DEPLOYMENT = (
        "deployment",
        _("This part of the LMS may not use Pandu yet. Pandu’s owner can allow its deployment."),
    )
    AUDIENCE = (
        "audience",
        _("This launch was meant for another tool. Ask the administrator to check the client ID."),
    )
    SIGNATURE = (
        "signature",
        _("This launch was not signed by your LMS. If it happens again, tell its administrator."),
    )
    KEY_SET = "key_set", _("Pandu could not fetch your LMS’s keys. Try again in a minute.")
    EXPIRED = "expired", _("This launch has expired. Open the link in your LMS again.")
    CLOCK = "clock", _("The clocks of your LMS and of Pandu disagree. Tell the administrator.")
    REPLAYED = "replayed", _("This launch was already used. Open the link in your LMS again.")
    BROWSER = (
        "browser",
        _("This launch began in another browser, or cookies are off. Allow them and try again."),
    )
    MALFORMED = (
        "malformed",
        _("Your LMS sent something that Pandu can’t use. Open Pandu from a link in a course."),
    )
    ROLE = "role", _("Pandu is open only to this course’s students and teachers.")
    NOT_TEACHER = "not_teacher", _("Only this course’s teachers can add links to Pandu.")
    NOT_LINKED = "not_linked", _("Your teacher has to open this link once, to set the course up.")
    NO_COURSE = (
        "no_course",
        _("This LMS has no access to a course here at the moment. Pandu’s owner can allow one."),
    )
    ACCOUNT = "account", _("Your account can’t be opened from an LMS. Ask the course team.")
    ENDED = "ended", _("Your session has ended. Open the link in your LMS again.")
    INVITATION = (
        "invitation",
        _("This invitation was used or has expired. Ask Pandu’s owner for a new one."),
    )
    REGISTRATION = (
        "registration",
        _("The registration failed, and nothing was saved. The same address can be tried again."),
    )


class Refused(Exception):
    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason.value)
        self.reason, self.detail = reason, detail
