import re
import unicodedata

# PostgreSQL can't store NUL, UTF-8 can't hold a lone surrogate, and a terminal obeys an escape.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def clean(text: str) -> str:
    """Text that is safe to store and print, in one Unicode form and with one kind of line end."""
    storable = _UNSTORABLE.sub("", _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", storable))


def fold_text(text: str) -> str:
    """Remove the differences that a short answer is forgiven: case, spacing, curly quotes."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_STRAIGHT_QUOTES)
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())
