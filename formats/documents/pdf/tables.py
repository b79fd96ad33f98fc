"""Find a PDF's tables, by their rules or by their aligned columns."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pdfplumber import table as plumbing

from formats.documents.layout import Box, bounds_of
from formats.documents.pdf.content import Line, PdfTable, group_rows, join_words

MOST_RULES = 300
# In points: rules this near are one.
TOLERANCE = 3


def ruled_tables(rules: list[Box], words: list[Line]) -> list[PdfTable]:
    edges = [_edge(rule) for rule in rules if max(rule.width, rule.height) > TOLERANCE]
    if len({edge["orientation"] for edge in edges}) < 2:
        return []
    edges = plumbing.merge_edges(edges, TOLERANCE, TOLERANCE, TOLERANCE, TOLERANCE)
    if len(edges) > MOST_RULES:
        return []
    sides = [_edge(side) for side in _open_sides(edges)]
    edges = plumbing.merge_edges(edges + sides, TOLERANCE, TOLERANCE, TOLERANCE, TOLERANCE)
    crossings = plumbing.edges_to_intersections(edges, TOLERANCE, TOLERANCE)
    grids = plumbing.cells_to_tables(plumbing.intersections_to_cells(crossings))
    return list(filter(None, (_ruled_table(grid, words) for grid in grids)))


def _edge(rule: Box) -> dict[str, Any]:
    x, y = (rule.left + rule.right) / 2, (rule.top + rule.bottom) / 2
    if rule.width > rule.height:
        edge = {"x0": rule.left, "x1": rule.right, "top": y, "bottom": y, "orientation": "h"}
    else:
        edge = {"x0": x, "x1": x, "top": rule.top, "bottom": rule.bottom, "orientation": "v"}
    return edge | {"width": rule.width, "height": rule.height, "doctop": edge["top"]}


def _open_sides(edges: list[dict[str, Any]]) -> Iterator[Box]:
    """The missing side borders of a table that is ruled only between its columns."""
    level = [edge for edge in edges if edge["orientation"] == "h"]
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        top, bottom = upright["top"] - TOLERANCE, upright["bottom"] + TOLERANCE
        met = [e for e in level if e["x0"] < upright["x0"] < e["x1"] and top < e["top"] < bottom]
        # Two may be a page's header and footer, with a rule between its columns.
        for end in ("x0", "x1") if len(met) > 2 else ():
            places, heights = [edge[end] for edge in met], [edge["top"] for edge in met]
            if max(places) - min(places) < TOLERANCE:
                yield Box(left=places[0], right=places[0], top=min(heights), bottom=max(heights))


def _ruled_table(corners: list[Any], words: list[Line]) -> PdfTable | None:
    """Build a table from its grid. A merged cell's text is repeated in each place it covers."""
    cells = [Box(left=a, top=b, right=c, bottom=d) for a, b, c, d in corners]
    lefts, tops = sorted({cell.left for cell in cells}), sorted({cell.top for cell in cells})
    whole = Box(**bounds_of(cells))
    inside = list(filter(whole.contains, words))
    rows = [[""] * len(lefts) for _top in tops]
    filled = 0
    for cell in cells:
        text = _cell_text(list(filter(cell.contains, inside)))
        filled += bool(text)
        across = [x for x, left in enumerate(lefts) if cell.left <= left < cell.right]
        for y in (y for y, top in enumerate(tops) if cell.top <= top < cell.bottom):
            for x in across[:1] if len(across) == len(lefts) else across:
                rows[y][x] = text
    rows = [row for row in rows if any(row)]
    is_covered = all(any(cell.contains(word) for cell in cells) for word in inside)
    # A frame around a note, and the grid of a chart, are no tables.
    if len(lefts) < 2 or not rows or filled < len(cells) / 4 or not is_covered:
        return None
    header = [word for word in inside if word.baseline < [*tops, whole.bottom][1]]
    return PdfTable(
        **bounds_of(cells), rows=rows, has_bold_header=all(word.is_bold for word in header)
    )


def _cell_text(words: list[Line]) -> str:
    # A line break is kept, since it may fall inside a word.
    return "\n".join(join_words(row).text for row in group_rows(words))


def with_aligned_tables(lines: list[Line]) -> Iterator[Line | PdfTable]:
    """A column's lines from the top down. Rows whose gaps line up become a table."""
    rows = group_rows(lines)
    start = 0
    while start < len(rows):
        end = _table_end(rows, start)
        if table := _aligned_table(rows[start:end]):
            yield table
            start = end
        else:
            yield join_words(rows[start])
            start += 1


def _table_end(rows: list[list[Line]], start: int) -> int:
    spans = _spans(rows[start])
    if len(spans) < 2:
        return start
    for end in range(start + 1, len(rows)):
        row, above = rows[end], rows[end - 1][0]
        wider = _spans([*spans, *row])
        is_far = row[0].baseline - above.baseline > 3.2 * above.size
        # A line alone belongs to the table only as the rest of a cell.
        is_rest = row[0].text[0].islower() and row[0].right < spans[1].left
        is_apart = len(row) == 1 and row[0].left < spans[0].right and not is_rest
        if is_far or is_apart or len(wider) < len(spans):
            return end
        spans = wider
    return len(rows)


def _spans(boxes: list[Any]) -> list[Box]:
    spans: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.left):
        touching = [spans.pop()] if spans and box.left < spans[-1].right + TOLERANCE else []
        spans.append(Box(**bounds_of([box, *touching])))
    return spans


def _aligned_table(rows: list[list[Line]]) -> PdfTable | None:
    lines = [line for row in rows for line in row]
    lefts = [span.left for span in _spans(lines)]
    # Neither is a table: code, and a form such as "Nama : Budi".
    if all(line.is_code for line in lines) or any(line.text.startswith(":") for line in lines):
        return None
    cells = _cells(rows, lefts)
    # A header may be all that fits at the foot of a page.
    is_header = len(cells) == 1 and len(lefts) > 2 and all(line.is_bold for line in lines)
    if not is_header and (len(cells) < 2 or len(cells) * len(lefts) < 6):
        return None
    return PdfTable(
        **bounds_of(lines), rows=cells, has_bold_header=all(line.is_bold for line in rows[0])
    )


def _cells(rows: list[list[Line]], lefts: list[float]) -> list[list[str]]:
    cells: list[list[str]] = []
    steps = [below[0].baseline - row[0].baseline for row, below in pairwise(rows)]
    # A header often stands further from the first row than the rows from each other.
    widest = max(steps[1:], default=0)
    for number, row in enumerate(rows):
        # The lines of one cell stand closer than rows do, or go on in lower case.
        lower = sum(line.text[0].islower() for line in row)
        is_close = number and steps[number - 1] < min(1.6 * row[0].size, 0.8 * widest)
        may_go_on = len(cells) > 1 or row[0].is_bold
        goes_on = cells and may_go_on and lower == len(row) and cells[-1][0][:1].isupper()
        is_rest = goes_on or (is_close and (lower or 2 * len(row) <= len(lefts)))
        if not cells or (row[0].left < lefts[1] and not is_rest):
            cells.append([""] * len(lefts))
        for line in row:
            column = bisect_right(lefts, line.left) - 1
            cells[-1][column] = f"{cells[-1][column]}\n{line.text}".strip()
    return cells
