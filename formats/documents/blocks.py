"""Write plain text as blocks of Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from content.limits import MAX_NESTING
from content.markup.document import Document
from content.markup.escape import escape_heading_end, escape_line_start
from content.markup.table_forms import holds_labels
from formats.documents import marks

# A long table is written in parts, so that a long document can be cut between them.
ROWS_A_TABLE = 300
BULLETS = "•●○◦▪■□▫◆◇❖➢➤►▶✓✔✅‣⁃·"
MARKER = re.compile(
    rf"(?:(?P<bullet>[{BULLETS}]\s*|[-–*]\s+)|(?P<number>[0-9]{{1,3}})[.)]\s+"
    r"|(?=(?:[a-z][.)]|[A-H][.)]|\((?:[0-9]{1,2}|[a-z])\)|[ivx]{2,4}[.)])\s))(?=\S)"
)


def inline(text: str) -> str:
    return marks.as_markdown(" ".join(text.split()))


def plain(markdown: str) -> str:
    """A line of Markdown as a title: 10⁶ stays 10⁶, and struck words go."""
    headings = Document(f"# {' '.join(markdown.split())}").headings
    return headings[0].text if headings else ""


def paragraph(text: str) -> str:
    return escape_line_start(inline(text))


def heading(level: int, text: str) -> str:
    return f"{'#' * min(level, 6)} {escape_heading_end(inline(text))}"


def tables(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Write rows as tables, the first as header. A lone row becomes text: headers aren't cited."""
    if len(rows) > 2 and not any(rows[0][1:]) and all(rows[1]):
        yield paragraph(rows[0][0])
        rows = rows[1:]
    if is_labelled(rows):
        if all(len(row) == 3 and row[1] == ":" for row in rows):
            rows = [row[::2] for row in rows]
        lines = ("".join(map(_html_cell, range(len(row)), row)) for row in rows)
        yield "\n".join(["<table>", *(f"<tr>{line}</tr>" for line in lines), "</table>"])
        return
    rows = with_one_header(rows)
    if len(rows) == 1:
        yield paragraph(" · ".join(filter(None, rows[0])))
    for start in range(1, len(rows), ROWS_A_TABLE):
        header, *body = map(_row, [rows[0], *rows[start : start + ROWS_A_TABLE]])
        yield "\n".join([header, "|" + " --- |" * len(rows[0]), *body])


def is_labelled(rows: Sequence[Sequence[str]]) -> bool:
    level = [[marks.unmarked(marks.run_of(marks.RAISED).sub("", e)) for e in row] for row in rows]
    return len(rows) <= ROWS_A_TABLE and holds_labels(level)


def with_one_header(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Join a header of several rows. A merged cell repeats its text, or leaves the next empty."""
    while len(rows) > 2:
        upper = list(accumulate(rows[0], _or_left))
        pairs = list(zip(upper, rows[1], strict=True))
        divided = [below for top, below in pairs if top and upper.count(top) > 1]
        is_worded = not re.search("[0-9]", "".join(divided))
        single = [(top, below) for top, below in pairs if not top or upper.count(top) == 1]
        others = (below in ("", top) or (is_worded and not top) for top, below in single)
        if not (divided and all(divided) and all(others)) or len(set(upper)) == 1:
            break
        header = [top if below == top else f"{top} {below}".strip() for top, below in pairs]
        rows = [header, *rows[2:]]
    return rows


def _or_left(left: str, cell: str) -> str:
    return cell or left


def _html_cell(column: int, text: str) -> str:
    return f"<td>{inline(text)}</td>" if column else f"<th>{inline(text)}</th>"


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(inline(cell).replace("|", "\\|") for cell in cells) + " |"


@dataclass
class OpenLists:
    """Nests items by how far each is indented in the original."""

    tolerance: float
    # For each open list: where its markers stand, and how wide Markdown's is.
    _levels: list[tuple[float, int]] = field(default_factory=list)

    def marker(self, indent: float, number: str | None) -> str:
        padding, marker = self.padding(indent), f"{int(number)}. " if number else "- "
        self._levels.append((indent, len(marker)))
        return padding + marker

    def padding(self, indent: float) -> str:
        """The indent that puts a block inside the item above it. Deeper lists are closed."""
        while self._levels and indent < self._levels[-1][0] + self.tolerance:
            self._levels.pop()
        return " " * sum(width for _indent, width in self._levels[: MAX_NESTING - 1])

    def close(self) -> None:
        self._levels.clear()
