"""The lines, tables and figures of a PDF page."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from formats.documents.layout import Box, bounds_of

RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")


@dataclass(kw_only=True, slots=True, eq=False)
class Line(Box):
    """Words that follow each other closely, or one word. A wide gap starts another line."""

    text: str
    size: float
    baseline: float
    is_bold: bool = False
    is_code: bool = False
    # The words that are links, each with its address.
    links: tuple[tuple[str, str], ...] = ()


@dataclass(kw_only=True, slots=True, eq=False)
class PdfTable(Box):
    rows: list[list[str]]
    has_bold_header: bool = False


@dataclass(kw_only=True, slots=True, eq=False)
class Figure(Box):
    # Which of the page's pictures it is. None for a drawing, which has to be rendered.
    index: int | None = None
    # Equal for the same picture on other pages.
    digest: str = ""
    name: str = ""


@dataclass
class PdfPage:
    number: int
    width: float
    height: float
    # The quarter turns that set its text upright.
    turns: int
    boxes: list[Box] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [box for box in self.boxes if isinstance(box, Line)]


def join_words(parts: list[Line]) -> Line:
    # A long name in smaller, code type doesn't set the size of the prose around it.
    sizes = Counter[float]()
    for piece in parts:
        sizes[piece.size] += len(piece.text) * (1 if piece.is_code else 10)
    usual = max(parts, key=lambda part: (sizes[part.size], len(part.text)))
    worded = [part for part in parts if any(map(str.isalpha, part.text))] or parts
    text = parts[0].text
    for before, part in pairwise(parts):
        text += _with_space(before, part)
    links: list[tuple[str, str]] = []
    for words, address in (link for part in parts for link in part.links):
        is_same = links and links[-1][1] == address
        links.append((f"{links.pop()[0]} {words}" if is_same else words, address))
    return Line(
        **bounds_of(parts),
        text=text,
        size=usual.size,
        baseline=usual.baseline,
        is_bold=all(part.is_bold for part in worded),
        is_code=all(part.is_code for part in worded),
        links=tuple(links),
    )


def _with_space(before: Line, word: Line) -> str:
    """The word with the space before it. A footnote's number or an index has none."""
    gap = word.left - before.right
    if before.is_code and word.is_code:
        # LaTeX's listings spread their letters out, which PDFium takes for spaces.
        least = abs(gap) > 0.25 * word.size
        return " " * min(max(round(gap / (0.6 * word.size)), least), 40) + word.text
    is_smaller = word.size < 0.85 * before.size
    if word.text[0] in ").,;:" and gap < 0.15 * before.size:
        return word.text
    if gap > 0.15 * before.size or not (is_smaller or before.size < 0.85 * word.size):
        return f" {word.text}"
    is_raised = is_smaller and word.baseline < before.baseline - before.size / 5
    return word.text.translate(RAISED) if is_raised else word.text


def group_rows(lines: list[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        first = rows[-1][0] if rows else None
        if first is None or line.baseline - first.baseline > 0.45 * max(line.size, first.size):
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]
