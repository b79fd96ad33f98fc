"""Tell what a file is by its content. Its name only decides between kinds of plain text."""

import mmap
import re
from enum import Enum, auto
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from formats.base.decode import decode
from formats.base.errors import UnreadableFile
from formats.base.signatures import Signature, signature_of
from text.clean import clean

MAX_DOCUMENT_BYTES = 200 * 1024 * 1024
MAX_TEXT_BYTES = 50 * 1024 * 1024

# Of two files with one name, the earlier kind gets the plain key.
SUFFIXES = (
    ".docx", ".pptx", ".ppsx", ".html", ".htm", ".xhtml", ".pdf", ".xlsx", ".vtt", ".srt", ".txt",
    ".ipynb", ".doc", ".ppt", ".pps", ".xls", ".rtf", ".odt", ".odp", ".ods",
)  # fmt: skip

_PAGE = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)[\s>]")
_HOUSEKEEPING = re.compile(r"(?i)(?:licen[cs]e|copying|notice|requirements|robots)\.txt")
_CUE = re.compile(r"(?m)^[ \t]*\d+:\d\d?(?::\d\d?)?[.,:]\d+[ \t]*-->[ \t]*\d+:\d")


class DocumentKind(Enum):
    PDF = auto()
    WORD = auto()
    SLIDES = auto()
    WORKBOOK = auto()
    HTML = auto()
    NOTEBOOK = auto()
    CAPTIONS = auto()
    TEXT = auto()


_MAIN_PARTS = {
    "word/document.xml": DocumentKind.WORD,
    "word/document2.xml": DocumentKind.WORD,
    "ppt/presentation.xml": DocumentKind.SLIDES,
    "xl/workbook.xml": DocumentKind.WORKBOOK,
}


def is_document(path: Path) -> bool:
    """Whether it is named as a document, or is a PDF or an Office file under any name."""
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        signature = signature_of(_head(path))
        return (
            bool(_office_kind(path)) if signature is Signature.ZIP else signature is Signature.PDF
        )
    except (OSError, UnreadableFile):
        return False


def is_housekeeping(path: Path) -> bool:
    """Whether it is a file like license.txt, which many folders have and which teaches nothing."""
    return bool(_HOUSEKEEPING.fullmatch(path.name))


def kind_of(path: Path) -> DocumentKind:
    """Detect a document's kind. Raises `UnreadableFile`, saying what the file really is."""
    head, suffix = _head(path), path.suffix.lower()
    if not head:
        raise UnreadableFile(_("The file is empty."))
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise UnreadableFile(_("The file is larger than 200 MB."))
    signature = signature_of(head)
    if signature is Signature.ZIP:
        return _office_kind(path)
    if signature is Signature.PDF or (suffix == ".pdf" and b"%PDF-" in head):
        return DocumentKind.PDF
    if signature is Signature.OLD_OFFICE:
        raise _old_office_error(path)
    if signature is Signature.RTF:
        raise UnreadableFile(_("It is in Rich Text Format. Save it as DOCX or PDF."))
    if signature is Signature.PICTURE:
        raise UnreadableFile(_("It is a picture, which has no text to read."))
    return DocumentKind.NOTEBOOK if suffix == ".ipynb" else _text_kind(path, suffix)


def read_as_text(path: Path) -> str:
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UnreadableFile(_("The file is larger than 50 MB."))
    return clean(decode(path.read_bytes()))


def damaged_error() -> UnreadableFile:
    return UnreadableFile(_("The file is damaged or was cut short. Save or download it again."))


def encrypted_error() -> UnreadableFile:
    return UnreadableFile(_("It is encrypted with a password. Save a copy without the password."))


def unsupported_error(path: Path) -> UnreadableFile:
    if is_housekeeping(path):
        return UnreadableFile(_("By its name it is no lesson. Rename it if it is one."))
    if path.suffix.lower() == ".ics":
        problem = _("It is a calendar. Name it schedule.ics, or give it to import_schedule.")
        return UnreadableFile(problem)
    if path.suffix.lower() in (".csv", ".tsv"):
        problem = _(
            "A table is read only as glossary.csv, faq.csv, likely-questions.csv, "
            "practice-cards.csv or schedule.csv at the top of the course. Save it as XLSX to make "
            "a lesson of it, or link to it to attach it."
        )
        return UnreadableFile(problem)
    problem = _("This kind of file is not supported. Link to it from a lesson to attach it.")
    return UnreadableFile(problem)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def _office_kind(path: Path) -> DocumentKind:
    try:
        with ZipFile(path) as archive:
            entries = archive.infolist()
    except (BadZipFile, ValueError, NotImplementedError):
        raise damaged_error() from None
    if any(entry.flag_bits & 1 for entry in entries):
        raise encrypted_error()
    if kind := next(filter(None, (_MAIN_PARTS.get(entry.filename) for entry in entries)), None):
        return kind
    if {"mimetype", "content.xml"} <= {entry.filename for entry in entries}:
        raise UnreadableFile(_("It is an OpenDocument file. Save it as DOCX, PPTX, XLSX or PDF."))
    raise UnreadableFile(_("It is a ZIP archive, not a Word, PowerPoint or Excel file."))


def _old_office_error(path: Path) -> UnreadableFile:
    """The error for an old Office format or an encrypted file, which share one container."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if content.find("EncryptedPackage".encode("utf-16-le")) >= 0:
            return encrypted_error()
    return UnreadableFile(
        _("It is in the old Office format (DOC, PPT, XLS). Save it as DOCX, PPTX, XLSX or PDF.")
    )


def _text_kind(path: Path, suffix: str) -> DocumentKind:
    is_named_text = suffix in (".html", ".htm", ".xhtml", ".vtt", ".srt", ".txt")
    try:
        start = read_as_text(path).lstrip()[:4000]
    except UnreadableFile:
        if is_named_text:
            raise
        raise UnreadableFile(_("Its content is damaged, or is not what its name says.")) from None
    if not start:
        raise UnreadableFile(_("The file is empty."))
    if start.startswith("WEBVTT") or _CUE.search(start[:500]):
        return DocumentKind.CAPTIONS
    # Some programs export "Word" and "Excel" files that are web pages.
    if _PAGE.match(start) and suffix in (".txt", ".doc", ".xls"):
        return DocumentKind.HTML
    if not is_named_text:
        raise UnreadableFile(
            _("It holds plain text or a web page, unlike its name. The download may have failed.")
        )
    if suffix in (".vtt", ".srt"):
        return DocumentKind.CAPTIONS
    return DocumentKind.TEXT if suffix == ".txt" else DocumentKind.HTML
