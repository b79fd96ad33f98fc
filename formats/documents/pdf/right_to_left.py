"""Arabic and Hebrew in a PDF, which holds only shapes and where they stand.

PDFium reorders some such letters and not others, so pdfminer reads these pages. Their lines go
from left to right like any other until the layout is known, and then get their reading order.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, BinaryIO

from bidi import get_display
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import MATRIX_IDENTITY, apply_matrix_pt, decode_text

from formats.documents import marks
from formats.documents.layout import Box, bounds_of
from formats.documents.pdf.letters import Font, Letter, PageFrame, quarter_turns

_SHAPES = "\ufb1d-\ufdff\ufe70-\ufefc"
_VOWELS = "".join(c for c in map(chr, range(0x590, 0x900)) if unicodedata.category(c) == "Mn")
_MARKS = f"[{_VOWELS}{marks.ALL}]"
SCRIPT = re.compile(f"[\u0590-\u08ff{_SHAPES}]")
_UNKNOWN = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08]")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")


def reading_order(text: str) -> str:
    """Put each line, given from left to right, in the order in which it is read."""
    return "\n".join(map(_reorder, text.split("\n"))) if SCRIPT.search(text) else text


def is_illegible(text: str) -> bool:
    """Whether a line has right-to-left letters, and shapes that the file gives no letter for."""
    return bool(SCRIPT.search(text) and "\ufffd" in text)


def _is_leftward(line: str) -> bool:
    """Whether a line starts at its right. A Latin sentence may quote more Arabic than it says."""
    ways = [way for way in map(unicodedata.bidirectional, line) if way in ("L", "R", "AL")]
    if ways[:1] == ["L"] and (ways[-1] == "L" or re.search("[A-Za-z][:,.] ", line)):
        return False
    return ways.count("L") * 2 < len(ways)


def _reorder(line: str) -> str:
    line = str(get_display(line, base_dir="R" if _is_leftward(line) else "L"))
    # A file may name a bracket by its shape or by its meaning.
    if re.fullmatch(r"[)\]}].*[(\[{]", re.sub(r"[^][(){}]", "", line)):
        line = line.translate(_MIRRORED)
    return re.sub(f"[{_SHAPES}]", lambda found: unicodedata.normalize("NFKC", found[0]), line)


@dataclass
class _Glyph:
    text: str
    box: Box
    font: Font

    def as_letter(self, text: str) -> Letter:
        return Letter(text, self.box, lambda: self.font)


class GlyphReader:
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._resources = file, PDFResourceManager()

    @cached_property
    def _pages(self) -> list[PDFPage]:
        return list(PDFPage.get_pages(self._file))

    def letters(self, number: int, frame: PageFrame) -> Iterator[Letter]:
        """A page's letters, each line's from left to right."""
        page, device = self._pages[number - 1], _Device(self._resources, frame)
        interpreter = PDFPageInterpreter(self._resources, device)
        interpreter.render_contents(page.resources, page.contents, ctm=MATRIX_IDENTITY)
        lines: list[list[_Glyph]] = []
        for glyph in _with_vowels(device.glyphs):
            last = lines[-1][-1].font if lines else None
            if not last or abs(glyph.font.baseline - last.baseline) > 0.6 * last.size:
                lines.append([])
            lines[-1].append(glyph)
        for line in lines:
            edge = -math.inf
            for glyph in sorted(line, key=lambda glyph: glyph.box.left):
                if glyph.box.left - edge > 0.15 * glyph.font.size:
                    yield glyph.as_letter(" ")
                units = re.findall(f"(?s).{_MARKS}*", _UNKNOWN.sub("\ufffd", glyph.text))
                yield glyph.as_letter("".join(units[::-1] if SCRIPT.search(glyph.text) else units))
                edge = max(edge, glyph.box.right)


def _with_vowels(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Join each vowel sign that is drawn by itself to the letter that it stands on."""
    places = [n for n, glyph in enumerate(glyphs) if glyph.text.strip(_VOWELS)]
    for n, sign in enumerate(glyphs):
        if sign.text and not sign.text.strip(_VOWELS):
            x = sign.box.left + sign.box.width / 2 + 0.05 * sign.font.size
            near = [
                glyph for glyph in glyphs[max(n - 3, 0) : n + 4] if glyph.text.strip(_VOWELS + " ")
            ]
            if under := [glyph for glyph in near if glyph.box.left <= x < glyph.box.right]:
                under[0].text += sign.text
            elif near:
                near[0].text += "\ufffd"
    return [glyphs[n] for n in places]


class _Device(PDFTextDevice):
    """Collects glyphs. Those in a span that states its own text become one."""

    def __init__(self, resources: PDFResourceManager, frame: PageFrame) -> None:
        super().__init__(resources)
        self.glyphs: list[_Glyph] = []
        self._frame = frame
        self._spans: list[tuple[int, object]] = []

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        stated = props.get("ActualText") if isinstance(props, dict) else None
        self._spans.append((len(self.glyphs), stated))

    def end_tag(self) -> None:
        start, stated = self._spans.pop() if self._spans else (0, None)
        if isinstance(stated, bytes) and (inside := self.glyphs[start:]):
            widest = max(inside, key=lambda glyph: glyph.box.width)
            solid = [glyph.box for glyph in inside if glyph.box.width] or [widest.box]
            self.glyphs[start:] = [
                _Glyph(decode_text(stated), Box(**bounds_of(solid)), widest.font)
            ]

    def render_char(
        self, matrix: Any, font: Any, size: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = "\ufffd"
        advance: float = font.char_width(cid) * size * scaling
        corners = (0, rise - 0.2 * size), (advance, rise + 0.8 * size), (0, rise)
        low, high, origin = (apply_matrix_pt(matrix, corner) for corner in corners)
        height = abs(size) * math.hypot(*matrix[2:4])
        is_slanted = quarter_turns(*matrix[:2]) is None
        style = Font(str(font.fontname), height, self._frame.point(*origin)[1], is_slanted)
        self.glyphs.append(_Glyph(text, self._frame.box(*low, *high), style))
        return advance
