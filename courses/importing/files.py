"""Read text as people save it."""

import codecs
import re
from pathlib import Path

from django.utils.translation import gettext as _

from courses.importing.errors import UnreadableFile
from courses.text.clean import clean

MAX_FILE_BYTES = 2 * 1024 * 1024

_CONTROL = re.compile("[\x01-\x08\x0e-\x1a]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_ENCODED_SURROGATE = re.compile("\udced[\udca0-\udcbf][\udc80-\udcbf]")
_BEYOND_ASCII = re.compile("[^\x00-\x7f\udc80-\udcff]")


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
    """The text may still hold what `clean` removes."""
    text = _decode(content)
    if len(_CONTROL.findall(text)) > 8 + len(text) / 50:
        raise UnreadableFile(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return text


def _decode(content: bytes) -> str:
    # Detectors that guess by statistics take short UTF-8 lessons for Windows-1252.
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "ignore")
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if content[start:16:2] == bytes(8) and any(content[:16]):
            return content.decode(encoding, "ignore")
    text = content.replace(codecs.BOM_UTF8, b"").decode("utf-8", "surrogateescape")
    stray = len(_STRAY_BYTE.findall(_ENCODED_SURROGATE.sub("", text)))
    is_utf8 = stray <= len(_BEYOND_ASCII.findall(text))
    return text if is_utf8 else content.decode("cp1252", "ignore")
