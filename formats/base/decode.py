"""Decode text files in the encodings that people save them in."""

import re
from pathlib import Path

from bs4 import UnicodeDammit
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from text.clean import clean

MAX_FILE_BYTES = 2 * 1024 * 1024

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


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
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    is_guessed = text and not str(decoded.original_encoding).startswith(("utf-", "windows-1252"))
    if is_guessed or len(_CONTROL.findall(text.rstrip("\0"))) > 8 + len(text) / 50:
        raise UnreadableFile(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return text
