"""A form field for several files at once."""

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from text.clean import clean

LONGEST_NAME_BYTES = 200


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Gives the files by their cleaned names."""

    widget = FilesInput

    def clean(self, value: list[UploadedFile] | None) -> dict[str, UploadedFile]:
        if self.required and not value:
            raise ValidationError(_("Choose a file."))
        files: dict[str, UploadedFile] = {}
        for file in value or []:
            name = " ".join(clean(str(file.name)).split())
            if name[:1] in ("", ".") or len(name.encode()) > LONGEST_NAME_BYTES:
                problem = _("Rename “%(name)s”: it starts with a dot, or is too long.")
                raise ValidationError(problem % {"name": name[:60]})
            if files.setdefault(name, file) is not file:
                raise ValidationError(_("Two files are named “%(name)s”.") % {"name": name})
        return files
