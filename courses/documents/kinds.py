"""Tell what a file is by its content. Its name only decides between kinds of plain text."""

import mmap
import re
from enum import Enum, auto
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from courses.importing.errors import UnreadableFile
from courses.importing.files import decode
from courses.text.clean import clean

MAX_DOCUMENT_BYTES = 200 * 1024 * 1024
MAX_TEXT_BYTES = 50 * 1024 * 1024

# Of two files with one name, the earlier kind gets the plain key.
SUFFIXES = (
    ".docx", ".pptx", ".ppsx", ".html", ".htm", ".xhtml", ".pdf", ".xlsx", ".vtt", ".srt", ".txt",
    ".doc", ".ppt", ".pps", ".xls", ".rtf", ".odt", ".odp", ".ods",
)  # fmt: skip

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_PAGE = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)[\s>]")
_HOUSEKEEPING = re.compile(r"(?i)(?:licen[cs]e|copying|notice|requirements|robots)\.txt")
_CUE = re.compile(r"(?m)^[ \t]*\d+:\d\d?(?::\d\d?)?[.,:]\d+[ \t]*-->[ \t]*\d+:\d")


class Kind(Enum):
    PDF = auto()
    WORD = auto()
    SLIDES = auto()
    WORKBOOK = auto()
    HTML = auto()
    CAPTIONS = auto()
    TEXT = auto()


_MAIN_PARTS = {
    "word/document.xml": Kind.WORD,
    "word/document2.xml": Kind.WORD,
    "ppt/presentation.xml": Kind.SLIDES,
    "xl/workbook.xml": Kind.WORKBOOK,
}


def is_document(path: Path) -> bool:
    """Whether it is named as a document, or is a PDF or an Office file under any name."""
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        head = _head(path)
        return head.startswith(b"%PDF-") or (head.startswith(_ZIP) and bool(_office_kind(path)))
    except (OSError, UnreadableFile):
        return False


def is_housekeeping(path: Path) -> bool:
    """Such a file lies in many folders, and teaches nothing."""
    return bool(_HOUSEKEEPING.fullmatch(path.name))


def kind_of(path: Path) -> Kind:
    """Raises `UnreadableFile` with what the file really is."""
    head, suffix = _head(path), path.suffix.lower()
    if not head:
        raise UnreadableFile(_("The file is empty."))
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise UnreadableFile(_("The file is larger than 200 MB."))
    if head.startswith(_ZIP):
        return _office_kind(path)
    if head.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
        return Kind.PDF
    if head.startswith(_OLD_OFFICE):
        raise _old_or_locked(path)
    if head.startswith(b"{\\rtf"):
        raise UnreadableFile(_("It is in Rich Text Format. Save it as DOCX or PDF."))
    if head.startswith(_PICTURES):
        raise UnreadableFile(_("It is a picture, which has no text to read."))
    return _text_kind(path, suffix)


def text_of(path: Path) -> str:
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UnreadableFile(_("The file is larger than 50 MB."))
    return clean(decode(path.read_bytes()))


def damaged() -> UnreadableFile:
    return UnreadableFile(_("The file is damaged or was cut short. Save or download it again."))


def encrypted() -> UnreadableFile:
    return UnreadableFile(_("It is encrypted with a password. Save a copy without the password."))


def unsupported(path: Path) -> UnreadableFile:
    if is_housekeeping(path):
        return UnreadableFile(_("By its name it is no lesson. Rename it if it is one."))
    if path.suffix.lower() == ".ics":
        problem = _("It is a calendar. Name it schedule.ics, or give it to import_schedule.")
        return UnreadableFile(problem)
    if path.suffix.lower() in (".csv", ".tsv"):
        problem = _(
            "A table is read only as glossary.csv, faq.csv, likely-questions.csv or schedule.csv "
            "at the top of the course. Save it as XLSX to make a lesson of it, or link to it to "
            "attach it."
        )
        return UnreadableFile(problem)
    problem = _("This kind of file is not supported. Link to it from a lesson to attach it.")
    return UnreadableFile(problem)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def _office_kind(path: Path) -> Kind:
    try:
        with ZipFile(path) as archive:
            entries = archive.infolist()
    except (BadZipFile, ValueError, NotImplementedError):
        raise damaged() from None
    if any(each.flag_bits & 1 for each in entries):
        raise encrypted()
    if kind := next(filter(None, (_MAIN_PARTS.get(each.filename) for each in entries)), None):
        return kind
    if {"mimetype", "content.xml"} <= {each.filename for each in entries}:
        raise UnreadableFile(_("It is an OpenDocument file. Save it as DOCX, PPTX, XLSX or PDF."))
    raise UnreadableFile(_("It is a ZIP archive, not a Word, PowerPoint or Excel file."))


def _old_or_locked(path: Path) -> UnreadableFile:
    """Office keeps an encrypted file in the same container as its old formats."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if content.find("EncryptedPackage".encode("utf-16-le")) >= 0:
            return encrypted()
    return UnreadableFile(
        _("It is in the old Office format (DOC, PPT, XLS). Save it as DOCX, PPTX, XLSX or PDF.")
    )


def _text_kind(path: Path, suffix: str) -> Kind:
    is_named_text = suffix in (".html", ".htm", ".xhtml", ".vtt", ".srt", ".txt")
    try:
        start = text_of(path).lstrip()[:4000]
    except UnreadableFile:
        if is_named_text:
            raise
        raise UnreadableFile(_("Its content is damaged, or is not what its name says.")) from None
    if not start:
        raise UnreadableFile(_("The file is empty."))
    if start.startswith("WEBVTT") or _CUE.search(start[:500]):
        return Kind.CAPTIONS
    # Some programs export "Word" and "Excel" files that are web pages.
    if _PAGE.match(start) and suffix in (".txt", ".doc", ".xls"):
        return Kind.HTML
    if not is_named_text:
        raise UnreadableFile(
            _("It holds plain text or a web page, unlike its name. The download may have failed.")
        )
    if suffix in (".vtt", ".srt"):
        return Kind.CAPTIONS
    return Kind.TEXT if suffix == ".txt" else Kind.HTML
