"""The limits of what a student hands in, and the check of each file by its content."""

import io
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from content.pictures import read_picture
from formats.base.decode import decode
from formats.base.errors import UnreadableFile
from formats.base.signatures import Signature, signature_of
from formats.documents.kinds import DocumentKind, kind_of
from text.clean import clean, plain_text

LONGEST_TEXT = 20_000
MOST_LINKS, LONGEST_LINK = 10, 2000
MOST_FILES = 10
# With its form, a file must stay under `pandu.web.middleware.LARGEST_FORM_MB`.
LARGEST_FILE_MB = 15
LARGEST_TOTAL_MB = 50
# Enough for a page of handwriting, or a laptop's whole screen.
PHOTO_BOUNDS = (2000, 6000)

_OFFICE = "application/vnd.openxmlformats-officedocument"
_DOCUMENTS = {
    DocumentKind.PDF: (".pdf", "application/pdf"),
    DocumentKind.WORD: (".docx", f"{_OFFICE}.wordprocessingml.document"),
    DocumentKind.SLIDES: (".pptx", f"{_OFFICE}.presentationml.presentation"),
    DocumentKind.WORKBOOK: (".xlsx", f"{_OFFICE}.spreadsheetml.sheet"),
}
_TEXT_SUFFIXES = (".txt", ".csv", ".md", ".ipynb")
_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
SUFFIXES = (*_PHOTO_SUFFIXES, *(suffix for suffix, _type in _DOCUMENTS.values()), *_TEXT_SUFFIXES)


@dataclass(frozen=True)
class CheckedFile:
    # It ends as its content should, so that no device opens it as something else.
    name: str
    content: bytes
    content_type: str


def refusals() -> dict[str, str]:
    """Why a file is refused, by code. The page's script gives the same reasons before uploading."""
    sizes = {"files": MOST_FILES, "each": LARGEST_FILE_MB, "total": LARGEST_TOTAL_MB}
    kinds = {"kinds": ", ".join(suffix[1:].upper() for suffix in SUFFIXES)}
    return {
        "empty": _("The file is empty."),
        "kind": _("This kind of file can’t be handed in. Use %(kinds)s, or give a link.") % kinds,
        "size": _("The file is larger than %(each)d MB. Make it smaller, or give a link.") % sizes,
        "count": _("You can hand in up to %(files)d files. Remove one first.") % sizes,
        "total": _("Together, your files can be up to %(total)d MB. Remove one first.") % sizes,
    }


def refusal(code: str) -> ValidationError:
    return ValidationError(refusals()[code], code)


def check_file(file: IO[bytes], name: str) -> CheckedFile:
    """Read a student's file. A photo loses its location and camera. Raises `ValidationError`."""
    content = file.read(LARGEST_FILE_MB * 2**20 + 1)
    if not content:
        raise refusal("empty")
    if len(content) > LARGEST_FILE_MB * 2**20:
        raise refusal("size")
    path = PurePosixPath(plain_text(clean(name)).replace("\\", "/"))
    stem, suffix = path.stem[:120] or "file", path.suffix.lower()
    signature = signature_of(content)
    if signature is Signature.PICTURE or (suffix in _PHOTO_SUFFIXES and not signature):
        photo = read_picture(io.BytesIO(content), PHOTO_BOUNDS)
        return CheckedFile(f"{stem}.{photo.extension}", photo.content, f"image/{photo.extension}")
    if suffix and suffix not in SUFFIXES:
        raise refusal("kind")
    try:
        suffix, content_type = _document_type(content, suffix)
    except UnreadableFile as error:
        raise ValidationError(str(error), "unreadable") from None
    return CheckedFile(stem + suffix, content, content_type)


def _document_type(content: bytes, suffix: str) -> tuple[str, str]:
    if suffix in _TEXT_SUFFIXES and not signature_of(content):
        decode(content)
        return suffix, "text/plain"
    with NamedTemporaryFile(suffix=suffix) as copy:
        copy.write(content)
        copy.flush()
        kind = kind_of(Path(copy.name))
    if kind not in _DOCUMENTS:
        raise refusal("kind")
    return _DOCUMENTS[kind]
