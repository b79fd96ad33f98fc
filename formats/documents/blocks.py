"""Write plain text as blocks of Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from content.markup.escape import escape_heading_end, escape_inline, escape_line_start

# A long table is written in parts, so that a long document can be cut between them.
ROWS_A_TABLE = 300
BULLETS = "•●○◦▪■□▫◆◇❖➢➤►▶✓✔✅‣⁃·"
MARKER = re.compile(
    rf"(?:(?P<bullet>[{BULLETS}]\s*|[-–*]\s+)|(?P<number>[0-9]{{1,3}})[.)]\s+"
    r"|(?=(?:[a-z][.)]|[A-H][.)]|\((?:[0-9]{1,2}|[a-z])\)|[ivx]{2,4}[.)])\s))(?=\S)"
)


def inline(text: str) -> str:
    return escape_inline(" ".join(text.split()))


def paragraph(text: str) -> str:
    return escape_line_start(inline(text))


def heading(level: int, text: str) -> str:
    return f"{'#' * min(level, 6)} {escape_heading_end(inline(text))}"


def tables(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Write rows as tables, the first as header. A lone row becomes text: headers aren't cited."""
    if len(rows) == 1:
        yield paragraph(" · ".join(filter(None, rows[0])))
    for start in range(1, len(rows), ROWS_A_TABLE):
        header, *body = map(_row, [rows[0], *rows[start : start + ROWS_A_TABLE]])
        yield "\n".join([header, "|" + " --- |" * len(rows[0]), *body])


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
        return " " * sum(width for _indent, width in self._levels[:5])

    def close(self) -> None:
        self._levels.clear()
