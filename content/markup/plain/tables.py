"""A table's rows as text, each value under the name of its column: "Tatap muka Umum: Rp650.000"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from markdown_it.token import Token

from content.markup.plain.blocks import element_end, fits_a_line, flattened
from content.markup.plain.inline import shortened, typed_text

# A column's name is repeated for each row, and so is a cell that is merged down.
LONGEST_NAME = 250
# Beyond this column, no cell is read as merged.
MAX_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class Cell:
    # The indexes of the tokens that open and close it.
    start: int
    end: int
    text: str
    typed: str
    # It holds code or another table, which are quoted by themselves.
    has_blocks: bool


@dataclass(frozen=True)
class Row:
    start: int
    text: str
    # What its anchor is made of: its cells as typed, each under the table's first row.
    typed: str
    cells: list[Cell]
    # For each cell with blocks, the names of its row and column.
    labels: dict[Cell, str]
    # It is one cell across the table, which names the rows below.
    is_group: bool = False


def read_rows(tokens: Sequence[Token], table: int) -> Iterator[Row]:
    """The rows of the table that opens at that index. Those of its header have no text."""
    starts, own, grid, head = [], [], [], 0
    for group in _children(tokens, table):
        reaching: dict[int, tuple[Cell, int]] = {}
        for start in _children(tokens, group):
            starts.append(start)
            own.append([_cell(tokens, index) for index in _children(tokens, start)])
            grid.append(_lay_out(tokens, own[-1], reaching))
            head += tokens[group].tag == "thead"
    head = _header_rows(grid, head)
    names = _column_names(grid[:head])
    for number, (start, cells, row) in enumerate(zip(starts, own, grid, strict=True)):
        typed = _joined(
            (a.typed[:LONGEST_NAME], b.typed) for a, b in zip(own[0], cells, strict=False)
        )
        is_group = len(cells) == len(set(row)) == 1 < len(row) and number >= head
        named = {cells[0]: ""} if is_group else _named_cells(row, names)
        text = _row_text(named, any(names)) if number >= head else ""
        first = shortened(row[0].text, LONGEST_NAME)
        labels = {c: _joined([("", first), ("", named[c])]) for c in cells if c.has_blocks}
        if labels and text == first:
            text = ""  # each label says as much
        yield Row(start, text, typed, cells, labels, is_group)


def _children(tokens: Sequence[Token], parent: int) -> Iterator[int]:
    index = parent + 1
    while tokens[index].nesting >= 0:
        yield index
        index = element_end(tokens, index) + 1


def _cell(tokens: Sequence[Token], start: int) -> Cell:
    end = element_end(tokens, start)
    inside = tokens[start + 1 : end]
    if not fits_a_line(inside):
        return Cell(start, end, "", "", has_blocks=True)
    typed = " ".join(typed_text(c for token in inside for c in token.children or []).split())
    return Cell(start, end, flattened(inside), typed, has_blocks=False)


def _lay_out(
    tokens: Sequence[Token], cells: list[Cell], reaching: dict[int, tuple[Cell, int]]
) -> list[Cell]:
    """The cell in each column of a row. `reaching` has those from above, with their rows left."""
    row: list[Cell] = []

    def take_from_above() -> None:
        while len(row) in reaching:
            cell, left = reaching.pop(len(row))
            if left > 1:
                reaching[len(row)] = cell, left - 1
            row.append(cell)

    for cell in cells:
        take_from_above()
        spans = tokens[cell.start].attrs if len(row) < MAX_COLUMNS else {}
        copy = replace(cell, text=shortened(cell.text, LONGEST_NAME)) if spans else cell
        for _column in range(int(spans.get("colspan", 1))):
            if (down := int(spans.get("rowspan", 1))) > 1:
                reaching[len(row)] = copy, down - 1
            row.append(cell)
    take_from_above()
    return row


def _header_rows(grid: list[list[Cell]], marked: int) -> int:
    """How many rows name the columns. A pipe table marks one, whether it has none or two."""
    texts = [[cell.text for cell in row] for row in grid]
    has_body = any(cell.typed or cell.has_blocks for row in grid[marked:] for cell in row)
    if not has_body or ":" in texts[0][1:] or all(_is_labelled(row) for row in texts if any(row)):
        return 0
    if marked != 1 or len(grid) < 3 or len(texts[0]) != len(texts[1]):
        return marked
    first, second = texts[:2]
    # A merged cell leaves the next one empty, or repeats its text in it.
    merged = [n for n, (a, b) in enumerate(pairwise(first), 1) if a and b in ("", a)]
    divides = merged and all(second[n - 1] and second[n] for n in merged)
    return 2 if divides and second[0] in ("", first[0]) else 1


def _is_labelled(row: list[str]) -> bool:
    """Whether it reads "Bobot | : | 3 SKS", with the colon in any of those cells."""
    if row[1:2] == [":"]:
        return True
    return len(row) == 2 and (row[0].endswith(":") or row[1].startswith(": "))


def _column_names(header: list[list[Cell]]) -> list[str]:
    columns: list[list[str]] = [[] for _ in range(max(map(len, header), default=0))]
    for row, below in zip(header, [*header[1:], []], strict=False):
        text = ""
        for column, cell in enumerate(row):
            is_divided = column < len(below) and bool(below[column].text)
            text = cell.text or text * is_divided
            columns[column].append(text)
    return [shortened(" ".join(filter(None, dict.fromkeys(c))), LONGEST_NAME) for c in columns]


def _named_cells(row: list[Cell], names: list[str]) -> dict[Cell, str]:
    """Each cell of a row, with the names of the columns that it covers."""
    named = {}
    for cell, columns in groupby(range(len(row)), row.__getitem__):
        covered = dict.fromkeys(names[column] for column in columns if column < len(names))
        named[cell] = shortened(" / ".join(filter(None, covered)), LONGEST_NAME)
    return named


def _row_text(named: dict[Cell, str], has_header: bool) -> str:
    texts = [cell.text for cell in named]
    if has_header:
        return _joined(zip(named.values(), texts, strict=True))
    if len(texts) == 2 and all(texts):
        return f"{texts[0].rstrip(': ')}: {texts[1].removeprefix(': ')}"
    return "; ".join(filter(None, texts)).replace("; :;", ":")


def _joined(pairs: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{name}: {text}" if name else text for name, text in pairs if text)
