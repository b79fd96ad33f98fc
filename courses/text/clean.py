import re
import unicodedata

# PostgreSQL can't store NUL, UTF-8 can't hold a lone surrogate, and a terminal obeys an escape.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile("\r\n?|[\x0c\u2028\u2029]")


def clean(text: str) -> str:
    """Text that is safe to store and print, in one Unicode form and with one kind of line end."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", _LINE_END.sub("\n", text)))
