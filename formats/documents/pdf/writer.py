"""Write a PDF's blocks as Markdown, marking where each page begins."""

import re
from collections.abc import Iterator
from textwrap import indent

from content.markup.escape import escape_address, escape_line_start, fenced
from content.markup.locations import Location, Unit
from formats.documents import blocks as markdown
from formats.documents import marks
from formats.documents.pdf.content import Figure, PdfTable
from formats.documents.pdf.flow import PdfBlock
from formats.documents.pdf.hyphens import Hyphens


class MarkdownWriter:
    def __init__(self, blocks: list[PdfBlock], hyphens: Hyphens, may_have_code: bool) -> None:
        self._blocks, self._hyphens, self._may_have_code = blocks, hyphens, may_have_code
        self._lists = markdown.OpenLists(tolerance=8)
        self._page = 0
        self._table: PdfBlock | None = None

    def write(self) -> str:
        return "\n\n".join(text for block in self._blocks for text in self._block(block) if text)

    def _page_mark(self, page: int) -> str:
        is_new, self._page = page != self._page, page
        return Location(Unit.PAGE, page).mark if is_new else ""

    def _block(self, block: PdfBlock) -> Iterator[str]:
        is_code = self._may_have_code and block.lines and block.first.is_code
        marker = markdown.MARKER.match(block.first.text) if block.lines else None
        if marker and block.level is None and not is_code:
            start = self._lists.marker(block.first.left - block.left, marker["number"])
            yield start + self._page_mark(block.page) + self._text(block, marker.end())
            self._table = None
            return
        if block.lines and block.level is None and block.page == self._page:
            left = min(line.left for _page, line in block.lines)
            if padding := self._lists.padding(left - block.left):
                yield indent(_code(block) if is_code else self._text(block), padding)
                return
        self._lists.close()
        yield self._page_mark(block.page)
        if isinstance(block.element, PdfTable):
            yield from markdown.tables(self._rows(block, block.element))
            return
        self._table = None
        if isinstance(block.element, Figure):
            yield f"![]({block.element.name})" if block.element.name else ""
        elif block.level is not None:
            text = "\n".join(line.text for _page, line in block.lines)
            yield markdown.heading(2 + block.level, self._hyphens.unwrap(text))
        else:
            yield _code(block) if is_code else self._text(block)

    def _rows(self, block: PdfBlock, table: PdfTable) -> list[list[str]]:
        """A table's rows. One that continues from the page before gets that one's header."""
        table.rows = [list(row) for row in markdown.with_one_header(table.rows)]
        before = self._table.element if self._table and self._table.page < block.page else None
        if isinstance(before, PdfTable) and len(before.rows[0]) == len(table.rows[0]):
            has_header = table.has_bold_header or table.rows[0] == before.rows[0]
            has_header |= markdown.is_labelled(before.rows)
            table.rows = table.rows if has_header else [before.rows[0], *table.rows]
        self._table = block
        return [[self._hyphens.unwrap(cell) for cell in row] for row in table.rows]

    def _text(self, block: PdfBlock, start: int = 0) -> str:
        """A block's text, with page marks between words even where a page ends inside one."""
        parts = [(block.page, block.first.text[start:])]
        for page, line in block.lines[1:]:
            text, between = self._hyphens.join(parts[-1][1], line.text)
            if page == parts[-1][0]:
                parts[-1] = page, text + between + line.text
            else:
                rest, _space, words = ("", "", line.text) if between else line.text.partition(" ")
                parts[-1:] = [(parts[-1][0], text + rest), (page, words)]
        links = [link for _page, line in block.lines for link in line.links]
        written = [_with_links(text, links) for _page, text in parts]
        written[0] = escape_line_start(written[0])
        pairs = zip(parts, written, strict=True)
        return " ".join(self._page_mark(page) + text for (page, _plain), text in pairs)


def _with_links(text: str, links: list[tuple[str, str]]) -> str:
    written = []
    for words, address in links:
        words = words.rstrip(".,;:")
        if words and (found := re.search(rf"(?<!\S){re.escape(words)}", text)):
            link = f"[{markdown.inline(words)}]({escape_address(address)})"
            written += [markdown.inline(text[: found.start()]), " " * bool(found.start()), link]
            text = text[found.end() :]
            written.append(" " * text.startswith(" "))
    return re.sub(" +", " ", "".join([*written, markdown.inline(text)]))


def _code(block: PdfBlock) -> str:
    left = min(line.left for _page, line in block.lines)
    lines, above = [], block.first
    for _page, line in block.lines:
        lines += [""] * (line.baseline - above.baseline > 2 * line.size)
        lines.append(" " * round((line.left - left) / (0.6 * line.size)) + line.text)
        above = line
    return fenced(marks.as_code("\n".join(lines)))
