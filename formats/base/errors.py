from django.utils.translation import gettext as _


class ImportRefused(Exception):
    """An error that stops the whole import, which then changes nothing."""


class UnreadableFile(Exception):
    """An error in one file, which is skipped while the rest of the course is imported."""


class LeftOutNote(str):
    """A note that the report lists under what was left out."""


class KeptNote(str):
    """A note on an edit in the admin, which overwriting would replace."""


def skipped_note(file: str, cause: object) -> LeftOutNote:
    return LeftOutNote(_("%(file)s was skipped. %(cause)s") % {"file": file, "cause": cause})
