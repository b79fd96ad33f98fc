"""A page's words, from PDFium's letters."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from formats.documents.layout import Box
from formats.documents.pdf.content import RAISED, Line

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi$|cmbx|sfbx")
_CODE = re.compile(r"(?i)courier|consolas|mono(?!type)|menlo|monaco|cmtt|sftt|code")
_SYMBOLS = re.compile(r"(?i)wingdings|dingbats|webdings")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# PDFium's stand-ins for a hyphen that ends a line.
_HYPHENS = (0x02, 0xAD, 0xFFFE)


@dataclass(frozen=True)
class PageFrame:
    """Turns a page's coordinates into those of a reader who holds its text upright."""

    bounds: tuple[float, float, float, float]
    turns: int

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return Box(left=min(x0, x1), top=min(y0, y1), right=max(x0, x1), bottom=max(y0, y1))

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        sides = x - left, y - bottom, right - x, top - y
        return sides[self.turns], sides[self.turns - 1]


def usual_turns(text: Any) -> int:
    count = pdfium.FPDFText_CountChars(text)
    samples = range(0, count, count // 25 + 1)
    real = (index for index in samples if not pdfium.FPDFText_IsGenerated(text, index))
    turns = Counter(_turns(_matrix(text, index)) for index in real)
    return next((turn for turn, _count in turns.most_common() if turn is not None), 0)


def read_words(text: Any, frame: PageFrame) -> Iterator[Line]:
    """A page's words in the order of writing. Slanted text is a watermark, and is left out."""
    letters: list[str] = []
    word, first, rectangle = Box(left=0, top=0, right=0, bottom=0), 0, pdfium.FS_RECTF()
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        letter = "-" if code in _HYPHENS else chr(code) if code <= 0x10FFFF else "\ufffd"
        if letter.isspace():
            if letters:
                yield from _word(text, first, letters, word, frame)
            letters = []
            continue
        pdfium.FPDFText_GetLooseCharBox(text, index, rectangle)
        box = frame.box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        height = word.height
        is_on_line = box.top < word.bottom - height / 4 and box.bottom > word.top + height / 4
        if letters and (box.left > word.right + height or (letters[-1] == "-" and not is_on_line)):
            yield from _word(text, first, letters, word, frame)
            letters = []
        if not letters:
            word, first = box, index
        elif box.bottom < word.bottom - height / 5 and box.height < 0.85 * height:
            # A footnote's number would otherwise become the last digit of a figure.
            letter = letter.translate(RAISED)
        word.right = max(word.right, box.right)
        letters.append(letter)
    if letters:
        yield from _word(text, first, letters, word, frame)


def _word(text: Any, index: int, letters: list[str], box: Box, frame: PageFrame) -> Iterator[Line]:
    matrix = _matrix(text, index)
    if _turns(matrix) is None:
        return
    name, x, y = ctypes.create_string_buffer(128), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    font = name.value.decode("latin-1")
    size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    yield Line(
        left=box.left,
        top=box.top,
        right=box.right,
        bottom=box.bottom,
        text=_fix_glyphs("".join(letters), font),
        size=max(round(size, 1), 1),
        baseline=frame.point(x.value, y.value)[1],
        is_bold=bool(_BOLD.search(font)),
        is_code=bool(_CODE.search(font.replace("Unicode", ""))),
    )


def _fix_glyphs(word: str, font: str) -> str:
    if word == "\x7f" or (len(word) == 1 and _SYMBOLS.search(font)):
        return "•"
    if word.isascii():
        return word
    if len(word) == 1 and unicodedata.category(word) == "Co":
        return "•"
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)


def _matrix(text: Any, index: int) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    return matrix


def _turns(matrix: Any) -> int | None:
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.2 else None
