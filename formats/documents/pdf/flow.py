"""Put lines in reading order, and gather them into paragraphs across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from formats.documents import marks
from formats.documents.blocks import MARKER
from formats.documents.layout import Box, columns
from formats.documents.pdf.content import Figure, Line, PdfPage, PdfTable, group_rows
from formats.documents.pdf.tables import with_aligned_tables

_SENTENCE_END = re.compile(
    rf"[.!?:;](?:[\"'”’)\]⁰¹²³⁴⁵⁶⁷⁸⁹{marks.STRUCK}]|.[{marks.RAISED}{marks.NOTE}])*\Z"
)


@dataclass
class PdfBlock:
    """A paragraph, heading, item or code, with each line's page. Or else a table or a figure."""

    page: int
    lines: list[tuple[int, Line]] = field(default_factory=list)
    element: PdfTable | Figure | None = None
    # Where its column begins and ends.
    left: float = 0
    right: float = 0
    level: int | None = None

    @property
    def first(self) -> Line:
        return self.lines[0][1]

    @property
    def last(self) -> Line:
        return self.lines[-1][1]

    @property
    def text(self) -> str:
        return " ".join(line.text for _page, line in self.lines)


def group_blocks(pages: list[PdfPage]) -> list[PdfBlock]:
    parts = [(page.number, column) for page in pages for column in _columns(page)]
    leading = _usual_leading([column for _number, column in parts])
    blocks: list[PdfBlock] = []
    for number, column in parts:
        new = list(_blocks(number, column, leading))
        first = next((block for block in new if not isinstance(block.element, Figure)), None)
        if first and first.lines and (unfinished := _unfinished_paragraph(blocks, first)):
            unfinished.lines += first.lines
            unfinished.right = first.right
            new = [block for block in new if block is not first]
        blocks += new
    return blocks


def _columns(page: PdfPage) -> Iterator[list[Box]]:
    for column in columns(page.boxes, _are_columns):
        lines = [box for box in column if isinstance(box, Line)]
        others = [box for box in column if not isinstance(box, Line)]
        yield sorted([*with_aligned_tables(lines), *others], key=lambda box: box.top)


def _are_columns(left: list[Box], right: list[Box]) -> bool:
    """Whether two sides are text columns, not a table's short cells on shared baselines."""
    one, other = ([box for box in side if isinstance(box, Line)] for side in (left, right))
    if len(one) < 2 or len(other) < 2:
        return False
    if min(box.top for box in right) > max(box.bottom for box in left):
        return False
    if all(sum(bool(MARKER.match(line.text)) for line in side) >= 2 for side in (one, other)):
        return True
    shared = len(group_rows(one)) + len(group_rows(other)) - len(group_rows(one + other))
    if shared == len(group_rows(other)) and all(line.is_code for line in one + other):
        return False  # a program's output, or code with its comments lined up
    if all(median(len(line.text) for line in side) >= 16 for side in (one, other)):
        return not _are_cells(one, other)
    return min(len(one), len(other)) >= 4 and shared < min(len(one), len(other)) / 4


def _are_cells(one: list[Line], other: list[Line]) -> bool:
    """Whether two sides are a table: a bold header, then rows that start level on both sides."""
    rows = group_rows(one + other)
    header = next((n for n, row in enumerate(rows) if len(row) > 1), 0)
    if not all(line.is_bold for line in rows[header]):
        return False
    starts = [row for row in rows[header + 1 :] if row[0] in one and row[0].text[0].isupper()]
    is_shared = (any(e in other and not e.text[0].islower() for e in row) for row in starts)
    return len(starts) >= 2 and all(is_shared)


def _usual_leading(parts: list[list[Box]]) -> float:
    """The usual distance between baselines inside a paragraph, in type sizes."""
    steps: Counter[float] = Counter()
    for column in parts:
        lines = [box for box in column if isinstance(box, Line)]
        for above, line in pairwise(lines):
            if above.size == line.size and line.text[0].islower() and not line.is_code:
                steps[round((line.baseline - above.baseline) / line.size, 1)] += 1
    return min(max(max(steps, key=steps.__getitem__, default=1.3), 1.1), 2.5)


def _blocks(number: int, column: list[Box], leading: float) -> Iterator[PdfBlock]:
    lines = [box for box in column if isinstance(box, Line)]
    left = min((line.left for line in lines), default=0)
    right = max((line.right for line in lines), default=0)
    blocks: list[PdfBlock] = []
    current = None
    for box in column:
        if isinstance(box, PdfTable | Figure):
            blocks.append(PdfBlock(number, element=box))
        elif isinstance(box, Line):
            if current is None or not _continues(current, box, leading):
                blocks.append(current := PdfBlock(number, left=left, right=right))
            current.lines.append((number, box))
    return iter(blocks)


def _continues(block: PdfBlock, line: Line, leading: float) -> bool:
    last = block.last
    step = (line.baseline - last.baseline) / line.size
    if last.is_code and line.is_code:
        return step < 3.2 * leading
    is_ended = bool(_SENTENCE_END.search(last.text))
    # A browser moves lines apart to make room for a power or an index.
    needs_room = not is_ended and (marks.RAISED in line.text or marks.LOWERED in last.text)
    if not _is_alike(last, line) or step > leading * 1.2 + 0.1 + 0.4 * needs_room:
        return False
    is_short, is_item = _is_short(block, line), MARKER.match(block.first.text)
    if marker := MARKER.match(line.text):
        is_bullet = marker["bullet"] and marker["bullet"][0] not in "-–"
        return not (is_ended or is_short or is_item or is_bullet or last.is_bold)
    if not is_ended and line.text[0].islower() and last.width > (block.right - block.left) / 2:
        return True
    if is_item:
        return not is_short and (line.left > block.first.left + 2 or not is_ended)
    if last.is_bold != line.is_bold and len(block.lines) == 1:
        return False
    is_centred = abs(line.left + line.right - last.left - last.right) < line.size
    if is_centred and last.left > block.left + 3 * line.size:
        return not is_ended
    return not is_short and not (is_ended and line.left > last.left + 0.7 * line.size)


def _is_alike(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.06 * one.size and one.is_code == other.is_code


def _is_short(block: PdfBlock, line: Line) -> bool:
    """Whether the next line's first word would have fitted on the block's last."""
    word = line.width * (len(line.text.split()[0]) + 2) / len(line.text)
    return block.last.right + word + line.size < block.right


def _unfinished_paragraph(blocks: list[PdfBlock], following: PdfBlock) -> PdfBlock | None:
    """The paragraph that a column's first line goes on with, above any footnotes and figures."""
    line = following.first
    for block in reversed(blocks[-8:]):
        is_footnote = block.lines and block.last.size < 0.93 * line.size
        if isinstance(block.element, Figure) or is_footnote:
            continue
        if not block.lines or not _is_alike(block.last, line) or line.is_code:
            return None
        if _SENTENCE_END.search(block.last.text) or MARKER.match(line.text):
            return None
        is_full = len(block.lines) > 1 and not _is_short(block, line)
        goes_on = line.text[0].islower() or (is_full and block.last.is_bold == line.is_bold)
        return block if goes_on else None
    return None
