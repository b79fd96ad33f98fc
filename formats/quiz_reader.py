"""Tell a quiz file's format by what it holds, and read it."""

import re
from pathlib import Path
from tempfile import NamedTemporaryFile
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.decode import MAX_FILE_BYTES, decode, read_bytes, read_text
from formats.base.errors import UnreadableFile
from formats.base.signatures import Signature, signature_of
from formats.base.tree import FileTree
from formats.base.xmltree import MAX_CHARACTERS, parse_xml, read_xml
from formats.packages.zipped_quiz import is_zipped_quiz, read_zipped_quiz
from formats.quizzes.aiken import aiken_share, is_aiken, read_aiken
from formats.quizzes.gift.reader import check_size, gift_share, read_gift
from formats.quizzes.moodle import read_moodle_xml
from formats.quizzes.pictures import PictureFinder, no_pictures, pictures_beside
from formats.quizzes.qti.reader import read_qti
from formats.quizzes.quiz_file import QuizFile, QuizLocale, check_quiz
from text.clean import clean

SUFFIX = re.compile(r"(?:\.(?:gift|aiken|moodle|qti|xml)){0,2}(?:\.txt|\.zip)?$", re.IGNORECASE)

_HEAD = 64 * 1024
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\[.*?\])?\s*>)*+<([\w:]+)", re.S)
_READERS = {"quiz": read_moodle_xml, "questestinterop": read_qti}
_QTI_2 = ("assessmentItem", "assessmentTest", "qti")


def is_quiz_file(file: Path) -> bool:
    """Whether a .txt, .xml or .zip file is a quiz, which only its content can tell."""
    if file.suffix.lower() == ".zip":
        return is_zipped_quiz(file)
    if file.suffix.lower() not in (".txt", ".xml"):
        return False
    try:
        text = _head(file)
    except UnreadableFile:
        return False
    if _root(text) in (*_READERS, *_QTI_2):
        return True
    return file.suffix.lower() == ".txt" and (is_aiken(text) or gift_share(text[:_HEAD]) >= 0.5)


def read_quiz_file(file: Path, locale: QuizLocale, tree: FileTree | None = None) -> QuizFile:
    """Read a quiz in any format. XML may be larger, for its pictures. Raises `UnreadableFile`.

    Its pictures are looked for in `tree` if it lies there, and else in its own folder.
    """
    find = pictures_beside(file, tree if tree and tree.holds(file) else FileTree(file.parent))
    if file.suffix.lower() == ".zip":
        return read_zipped_quiz(file)
    if _root(_head(file)) in _READERS:
        # Past what is kept in memory, the questions still come in, without their files.
        is_heavy = file.stat().st_size > MAX_CHARACTERS
        return _from_xml(read_xml(file, ["file"] * is_heavy), find)
    return read_quiz_bytes(read_bytes(file), locale, find)


def read_quiz_bytes(
    content: bytes, locale: QuizLocale, find: PictureFinder = no_pictures
) -> QuizFile:
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableFile(_("The file is larger than 2 MB."))
    if signature_of(content) is Signature.ZIP:
        with NamedTemporaryFile() as file:
            file.write(content)
            file.flush()
            return read_zipped_quiz(Path(file.name))
    text = clean(decode(content))
    if _root(text) in (*_READERS, *_QTI_2) or text.lstrip().startswith("<?xml"):
        return _from_xml(parse_xml([text]), find)
    check_size(text)
    if (aiken_share(text) > 0 or is_aiken(text)) and gift_share(text) < 0.5:
        return read_aiken(text, locale)
    return read_gift(text, locale, find)


def _from_xml(root: Element, find: PictureFinder) -> QuizFile:
    if root.tag not in _READERS:
        if root.tag.startswith(_QTI_2):
            raise UnreadableFile(_("This is QTI 2 or 3. Export the quiz as QTI 1.2."))
        raise UnreadableFile(_("This XML is neither Moodle XML nor QTI 1.2."))
    quiz = _READERS[root.tag](root, find)
    check_quiz(quiz, [])
    return quiz


def _head(file: Path) -> str:
    """A file's text, or its start if it is larger than a text file may be."""
    try:
        if file.stat().st_size <= MAX_FILE_BYTES:
            return read_text(file)
        # Only XML may be larger, and then it is UTF-8.
        with file.open(encoding="utf-8", errors="replace") as content:
            return clean(content.read(_HEAD))
    except OSError as error:
        raise UnreadableFile(error.strerror) from None


def _root(text: str) -> str:
    return found[1].rpartition(":")[2] if (found := _ROOT.match(text[:_HEAD])) else ""
