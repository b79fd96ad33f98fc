"""A page's letters, as PDFium gives them."""

import ctypes
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from formats.documents.layout import Box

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


class Font(NamedTuple):
    name: str
    size: float
    baseline: float
    is_slanted: bool


class Letter(NamedTuple):
    text: str
    box: Box
    # Asking for every letter's would take most of the time.
    font: Callable[[], Font]


def usual_turns(text: Any) -> int:
    count = pdfium.FPDFText_CountChars(text)
    samples = range(0, count, count // 25 + 1)
    real = (_matrix(text, i) for i in samples if not pdfium.FPDFText_IsGenerated(text, i))
    turns = Counter(quarter_turns(matrix.a, matrix.b) for matrix in real)
    return next((turn for turn, _count in turns.most_common() if turn is not None), 0)


def quarter_turns(x: float, y: float) -> int | None:
    """How far text that runs in this direction is turned. None if it is slanted."""
    quarters = math.atan2(y, x) / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.2 else None


def read_letters(text: Any, frame: PageFrame) -> Iterator[Letter]:
    area = pdfium.FS_RECTF()
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        letter = "-" if code in _HYPHENS else chr(code) if code <= 0x10FFFF else "\ufffd"
        pdfium.FPDFText_GetLooseCharBox(text, index, area)
        box = frame.box(area.left, area.bottom, area.right, area.top)
        yield Letter(letter, box, partial(_font, text, index, frame))


def _font(text: Any, index: int, frame: PageFrame) -> Font:
    matrix = _matrix(text, index)
    name, x, y = ctypes.create_string_buffer(128), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    return Font(
        name.value.decode("latin-1"),
        abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d),
        frame.point(x.value, y.value)[1],
        quarter_turns(matrix.a, matrix.b) is None,
    )


def _matrix(text: Any, index: int) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    return matrix
