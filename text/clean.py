import re
import unicodedata

# PostgreSQL can't store NUL, UTF-8 can't hold a lone surrogate, and a terminal obeys an escape.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_AS_ON_KEYBOARD = str.maketrans("‘’“”−", "''\"\"-")
_ONLY_LOOKS = ("<wide>", "<narrow>", "<noBreak>", "<compat>")


def clean(text: str) -> str:
    """Text that is safe to store and print, in one Unicode form and with one kind of line end."""
    storable = _UNSTORABLE.sub("", _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", storable))


def plain_text(text: str) -> str:
    """Remove the differences that a keyboard makes: spacing, curly quotes, wide letters.

    Forms that carry a value stay as they are: 10³, H₂O, ½.
    """
    letters = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    return " ".join(unicodedata.normalize("NFC", letters).translate(_AS_ON_KEYBOARD).split())


def _plain_character(character: str) -> str:
    if unicodedata.decomposition(character).startswith(_ONLY_LOOKS):
        return unicodedata.normalize("NFKC", character)
    return "" if unicodedata.category(character) == "Cf" else character


def fold_text(text: str) -> str:
    """Plain text without capitals."""
    return plain_text(text).casefold()
