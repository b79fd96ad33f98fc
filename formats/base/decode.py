"""Decode text files in the encodings that people save them in."""

import codecs
import re
from pathlib import Path

from bs4 import UnicodeDammit
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from text.clean import clean

MAX_FILE_BYTES = 2 * 1024 * 1024

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
# The bytes that `surrogateescape` could not decode.
_STRAY = re.compile("[\udc80-\udcff]")
# In Windows-1252 these would start with Â, Ã, â or ð before a sign, which nobody writes.
_SURELY_UTF8 = re.compile("[\xa0-\xff\u2000-\u2bff\ufeff\U0001f000-\U0001ffff]")


def read_text(path: Path) -> str:
    return clean(decode(read_bytes(path)))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(error.strerror) from None
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableFile(_("The file is larger than 2 MB."))
    return content


def decode(content: bytes) -> str:
    """Turn a file's bytes into text, which may still hold what `clean` removes.

    A byte-order mark decides the encoding, and else it is UTF-8 or Windows-1252.
    """
    decoded = UnicodeDammit(_mended(content), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    is_guessed = text and not str(decoded.original_encoding).startswith(("utf-", "windows-1252"))
    if is_guessed or len(_CONTROL.findall(text.rstrip("\0"))) > 8 + len(text) / 50:
        raise UnreadableFile(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return text


def _mended(content: bytes) -> bytes:
    """Turn the stray Windows-1252 bytes of a UTF-8 text into UTF-8. Other content stays."""
    text = content.decode(errors="surrogateescape")
    strays = len(_STRAY.findall(text))
    if not strays or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content
    others = len(text) - len(text.encode("ascii", "ignore")) - strays
    if others <= strays and not _SURELY_UTF8.search(text):
        return content
    return _STRAY.sub(_as_windows_1252, text).encode()


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")
