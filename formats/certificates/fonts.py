"""The Noto fonts of a certificate, and which of them a text needs."""

import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz
from noto_cjk_sans_jp_regular import FONT_PATH as CJK

_FOLDER = Path(str(files("manimgx_fonts")))
LATIN = _FOLDER / "NotoSans[wght].ttf"
# The first that has a character draws it. The CJK font has Chinese, Japanese and Korean.
_FONTS = [
    LATIN,
    *sorted(_FOLDER.glob("NotoSans[A-Z]*.ttf")),
    Path(str(CJK)),
    *_FOLDER.glob("NotoEmoji*.ttf"),
]


def fonts_for(text: str) -> list[Path]:
    needed = set(map(_font_with, set(text)))
    return [font for font in _FONTS if font in needed]


def missing_characters(text: str) -> str:
    """The visible characters of a text that no font has, each once."""
    lacking = (character for character in _plain(text) if not _font_with(character))
    return "".join(dict.fromkeys(filter(_is_visible, lacking)))


def printable(text: str) -> str:
    """The text on one line, without the characters that no font has."""
    return " ".join("".join(filter(_font_with, _plain(text))).split())


def _plain(text: str) -> str:
    """Compose accents, and give styled and full-width letters that no font has their plain form."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c if _font_with(c) else unicodedata.normalize("NFKC", c) for c in composed)


def _is_visible(character: str) -> bool:
    is_selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return not (is_selector or unicodedata.category(character) in ("Cc", "Cf"))


def _font_with(character: str) -> Path | None:
    return next((font for font in _FONTS if ord(character) in _characters(font)), None)


@cache
def _characters(font: Path) -> uharfbuzz.Set:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font)).unicodes
