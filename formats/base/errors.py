from django.utils.translation import gettext as _


class ImportRefused(Exception):
    """The import stops, and changes nothing."""


class UnreadableFile(Exception):
    """One file is skipped; the rest of the course is still imported."""


class LeftOutNote(str):
    """A note that the report lists under what was left out."""


class KeptNote(str):
    """A note on an edit in the admin, which overwriting would replace."""


def skipped_note(file: str, cause: object) -> LeftOutNote:
    return LeftOutNote(_("%(file)s was skipped. %(cause)s") % {"file": file, "cause": cause})
