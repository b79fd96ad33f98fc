from django.utils.translation import gettext as _


class ImportRefused(Exception):
    """The import stops, and changes nothing."""


class UnreadableFile(Exception):
    """One file is skipped; the rest of the course is still imported."""


def skipped(file: str, cause: object) -> str:
    return _("%(file)s was skipped. %(cause)s") % {"file": file, "cause": cause}
