"""Decide whether a table is written with pipes, or stays HTML because it needs more."""

import re
from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag

LONGEST_VALUE = 60

_BLOCKS = ["ul", "ol", "pre", "table", "grid"]
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def holds_labels(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table has no header, and each row reads "Bobot | 3 SKS" or "Bobot | : | 3 SKS"."""
    pairs = [row for row in rows if any(row)]
    if not pairs or any(len(row) < 2 for row in pairs):
        return False
    if ":" in pairs[0][1:] or all(row[0].endswith(":") or row[1].startswith(":") for row in pairs):
        return True
    if len(pairs[0]) != 2:
        return False
    # A column's name holds no figure, other than a year or a power.
    return bool(re.search("[0-9]", _YEAR.sub("", pairs[0][1]))) or _are_unlike(pairs)


def _are_unlike(pairs: Sequence[Sequence[str]]) -> bool:
    """Whether short values differ in form, like "Statistika", "ST101" and "3 SKS".

    Those under one column's name don't.
    """
    if any(re.search("[0-9]", row[0]) or len(row[1]) > LONGEST_VALUE for row in pairs):
        return False
    forms = {re.sub(r"\d[\d\W]*", "0", re.sub(r"[^\W\d]\D*", "a", row[1])) for row in pairs}
    return len(forms - {""}) >= max(3, len(pairs) / 2)


def fix_tables(soup: BeautifulSoup) -> None:
    """Mark each table's headers. One that needs HTML becomes a <grid> of <line> and <cell>."""
    for table in reversed(soup("table")):
        own = (row for row in table("tr") if row.find_parent("table") is table)
        rows = [cells for row in own if (cells := list(row(["td", "th"], recursive=False)))]
        if len(rows) > 2 and len(rows[0]) == 1 and _span(rows[0][0], "colspan") > 1:
            [title] = rows.pop(0)
            title.name = "p"
            table.insert_before(title)
        is_plain = _mark_headers(rows) if rows else True
        cells = [cell for row in rows for cell in row]
        is_plain &= not any(cell.find(_BLOCKS) or _spans(cell) for cell in cells)
        table.clear()
        table.name = "table" if is_plain else "grid"
        for row in rows:
            # Only the header needs every column.
            missing = max(map(len, rows)) - len(row) if is_plain and row is rows[0] else 0
            table.append(line := soup.new_tag("tr" if is_plain else "line"))
            line.extend([*row, *(soup.new_tag("th") for _ in range(missing))])
        for cell in [] if is_plain else cells:
            for heading in cell(re.compile(r"^h\d")):
                heading.name = "p"
            cell.name, cell.attrs = "cell", {"tag": cell.name, "spans": _spans(cell)}


def _mark_headers(rows: list[list[Tag]]) -> bool:
    """Turn header cells into <th>, and say whether they are just the first row."""
    first = rows[0]
    if _has_row_labels(rows):
        for row in rows:
            row[0].name = "th"
        # A column of colons would take a third of a phone's width.
        if all(len(row) == 3 and row[1].get_text().strip() == ":" for row in rows):
            for row in rows:
                del row[1]
        return False
    marked = next((n for n, row in enumerate(rows) if any(c.name == "td" for c in row)), 1)
    depth = max(marked, 1 + (len(rows) > 2 and _is_divided(first, rows[1])))
    for number, row in enumerate(rows):
        for cell in row:
            cell.name = "th" if number < depth else "td"
    return depth == 1


def _has_row_labels(rows: list[list[Tag]]) -> bool:
    first = rows[0]
    if len(first) < 2 or all(cell.name == "th" for cell in first) or any(map(_spans, first)):
        return False
    if all(_is_stressed(row[0]) for row in rows) and not any(map(_is_stressed, first[1:])):
        return len(first) == 2
    texts = [["".join(cell(string=_is_level)).strip() for cell in row] for row in rows]
    return holds_labels(texts) and not _is_stressed(first[-1])


def _is_level(text: str | None) -> bool:
    return getattr(getattr(text, "parent", None), "name", "") not in ("sup", "sub")


def _is_stressed(cell: Tag) -> bool:
    text = "".join(cell.get_text().split())
    bold = "".join("".join(tag.get_text().split()) for tag in cell("b"))
    return bool(text) and (cell.name == "th" or bold == text)


def _is_divided(upper: list[Tag], lower: list[Tag]) -> bool:
    """Whether the second row names the parts of headings that span columns, and nothing else."""
    above = [cell for cell in upper if _span(cell, "rowspan") == 1]
    columns = [cell for cell in above for _ in range(_span(cell, "colspan"))]
    return len(above) < len(columns) == len(lower) and all(
        _span(top, "colspan") > 1 or not (top.get_text().strip() and cell.get_text().strip())
        for top, cell in zip(columns, lower, strict=True)
    )


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name))
    return int(value) if re.fullmatch("[1-9][0-9]{0,2}", value) else 1


def _spans(cell: Tag) -> str:
    spans = ((name, _span(cell, name)) for name in ("rowspan", "colspan"))
    return "".join(f' {name}="{span}"' for name, span in spans if span > 1)
