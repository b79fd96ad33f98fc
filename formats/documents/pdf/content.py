"""The lines, tables and figures of a PDF page."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from formats.documents import marks
from formats.documents.layout import Box, bounds_of
from formats.documents.pdf.letters import Font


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
    # Its text as PDFium gives it, to compare the lesson with.
    raw_text: str = ""
    # Some right-to-left text has no letters, and is only shown as a picture.
    has_illegible: bool = False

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
    # A note's own number stands before its text.
    text = (
        marks.mark(parts[0].text, marks.RAISED)
        if _is_script(parts[0], parts[1:])
        else parts[0].text
    )
    for before, part in pairwise(parts):
        # A power of several words, such as "n + 1", goes on while the type stays small.
        is_inside = text.endswith((marks.RAISED, marks.LOWERED)) and part.size < 0.85 * usual.size
        script = script_mark(part, usual) if is_inside else ""
        text += (
            marks.mark(_with_space(before, part), script) if script else _with_space(before, part)
        )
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
    script = script_mark(word, before) if is_smaller and gap < 0.5 * before.size else ""
    text = marks.mark(word.text, script) if script else word.text
    is_apart = gap > 0.15 * before.size or not (is_smaller or before.size < 0.85 * word.size)
    return " " * is_apart + text


def _is_script(word: Line, rest: list[Line]) -> bool:
    is_near = bool(rest) and rest[0].left - word.right < rest[0].size
    return is_near and len(word.text) < 4 and script_mark(word, rest[0]) == marks.RAISED


def script_mark(small: Font | Line, main: Font | Line) -> str:
    """The mark for type that is raised or lowered beside the main type, or nothing."""
    size, rise = (
        value / max(main.size, 1) for value in (small.size, main.baseline - small.baseline)
    )
    # Smaller still, it is the text beside a large initial.
    if not 0.45 < size < 0.9:
        return ""
    return marks.RAISED if rise > 0.15 else marks.LOWERED if rise < -0.08 else ""


def group_rows(lines: list[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        first = rows[-1][0] if rows else None
        if first is None or line.baseline - first.baseline > 0.45 * max(line.size, first.size):
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]
