from django.db import models
from django.utils.translation import gettext_lazy as _


class Problem(models.TextChoices):
    """Why a grade didn't arrive, or a roster wasn't followed."""

    UNREACHABLE = "unreachable", _("The LMS can’t be reached, or is busy.")
    NOT_ALLOWED = "not_allowed", _("The LMS denies access. Ask its administrator to allow this.")
    REFUSED = "refused", _("The LMS refused. Check the activity and the enrolment there.")
    MALFORMED = "malformed", _("The LMS’s reply was incomplete, or not understood.")
    NO_KEY = "no_key", _("Pandu’s signing key can’t be read. Ask the site’s owner to replace it.")
    OTHER_GRADE = "other_grade", _("The LMS has a grade that is not from Pandu, so it was kept.")
    EMPTY = "empty", _("The LMS listed nobody.")
    MANY_MISSING = "many_missing", _("Most of the students are missing from the LMS’s list.")
