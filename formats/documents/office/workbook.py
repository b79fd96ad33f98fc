"""An Excel workbook: each visible sheet under its name, with values as the sheet shows them."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText

from formats.base.errors import UnreadableFile
from formats.documents import blocks, marks
from formats.documents.converted import ConvertedDocument, PictureStore
from formats.documents.office.numbers import format_number
from formats.documents.office.source import archive_texts
from formats.documents.omissions import SourceText, under_heading
from text.terms import language_of

MAX_CELLS = 500_000
MAX_COLUMNS = 200

Cells = dict[tuple[int, int], str]

_SCRIPTS = {"superscript": marks.RAISED, "subscript": marks.LOWERED}


def read_workbook(path: Path, pictures: PictureStore) -> ConvertedDocument:
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which aren't read
        book: Any = load_workbook(file, data_only=True, keep_links=False, rich_text=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    values = [cell.value for sheet in sheets for cell in sheet._cells.values()]
    if sum(value is not None for value in values) > MAX_CELLS:
        raise UnreadableFile(_("It has more than 500,000 filled cells."))
    words = " ".join(value for value in values[:5000] if isinstance(value, str))
    is_english = language_of(words, "id") == "en"
    written: list[str] = []
    for sheet in sheets:
        names = filter(None, (pictures.keep(image._data()) for image in sheet._images))
        parts = [*_regions(_cells(sheet, is_english)), *(f"![]({name})" for name in names)]
        pictures.lost += len(sheet._charts)
        written += [blocks.heading(2, sheet.title), *parts] if parts else []
    hidden = [sheet.title for sheet in book.worksheets if sheet not in sheets]
    note = _("Hidden sheets are left out: %(names)s.") % {"names": ", ".join(hidden)}
    notes = [note] * bool(hidden) + _formula_notes(path, sheets)
    has_hidden = any(map(_hides_values, book.worksheets))
    source = [text for sheet in sheets for text in _source(sheet)]
    with ZipFile(path) as archive:
        # Which sheet a text box is on isn't known, and a hidden sheet is reported already.
        boxes = archive_texts(archive, r"xl/drawings/drawing\d+\.xml", _("in text boxes"))
        source += [] if hidden else boxes
    return ConvertedDocument("\n\n".join(written), "", notes, has_hidden, source)


def _source(sheet: Any) -> Iterator[SourceText]:
    rows, columns = _hidden_lines(sheet)
    place = under_heading(sheet.title)
    for (row, column), cell in sheet._cells.items():
        if isinstance(cell.value, str | CellRichText) and row not in rows and column not in columns:
            yield SourceText(place, str(cell.value).replace("_x000D_", ""))


def _hides_values(sheet: Any) -> bool:
    rows, columns = _hidden_lines(sheet)
    filled = (place for place, cell in sheet._cells.items() if cell.value is not None)
    is_hidden = sheet.sheet_state != "visible"
    has_comments = any(cell.comment for cell in sheet._cells.values())
    return has_comments or any(is_hidden or y in rows or x in columns for y, x in filled)


def _hidden_lines(sheet: Any) -> tuple[set[int], set[int]]:
    """The numbers of a sheet's hidden rows, and of its hidden columns."""
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    spans = (column for column in sheet.column_dimensions.values() if column.hidden)
    return rows, {number for span in spans for number in range(span.min, span.max + 1)}


def _formula_notes(path: Path, sheets: list[Any]) -> list[str]:
    """A note if formulas have no saved result, as when a program wrote them without computing."""
    empty = {
        (sheet.title, place)
        for sheet in sheets
        for place, cell in sheet._cells.items()
        if cell.value is None and cell.data_type == "n"
    }
    if not empty:
        return []
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        book: Any = load_workbook(file, keep_links=False)
    if not any(book[title].cell(*place).data_type == "f" for title, place in empty):
        return []
    return [_("Some formulas have no saved result. Open the file in Excel and save it again.")]


def _cells(sheet: Any, is_english: bool) -> Cells:
    """The visible cells as text. Only stored ones are read: a sheet may claim a million rows."""
    rows, columns = _hidden_lines(sheet)
    cells = {
        (row, column): text
        for (row, column), cell in sheet._cells.items()
        if cell.value is not None and row not in rows and column not in columns
        if (text := _cell_text(cell, is_english).strip())
    }
    filled: dict[int, set[int]] = {}
    for row, column in cells:
        filled.setdefault(row, set()).add(column)
    used = {column for _row, column in cells}
    for area in sheet.merged_cells.ranges:
        if merged := cells.get((area.min_row, area.min_col)):
            # A title lies across the whole of its table, and is said once.
            beside = filled[area.min_row] | {min(filled.get(area.min_row + 1, {area.min_col}))}
            is_title = len(filled[area.min_row]) == 1 and min(beside) == area.min_col
            across = used.intersection(
                range(area.min_col, area.min_col + 1 if is_title else area.max_col + 1)
            )
            below = filled.keys() & range(area.min_row, area.max_row + 1)
            cells |= {(row, column): merged for row in below for column in across}
    return cells


def _cell_text(cell: Any, is_english: bool) -> str:
    if not isinstance(cell.value, CellRichText):
        return _marked(_format_value(cell.value, cell.number_format, is_english), cell.font)
    runs = (
        (str(run).replace("_x000D_", ""), getattr(run, "font", cell.font)) for run in cell.value
    )
    return "".join(_marked(text, font) for text, font in runs)


def _marked(text: str, font: Any) -> str:
    if script := _SCRIPTS.get(font.vertAlign):
        text = marks.mark(text, script)
    return marks.mark(text, marks.STRUCK) if font.strike else text


def _regions(cells: Cells) -> Iterator[str]:
    """Split cells into tables at empty rows. A lone cell above or below one becomes a paragraph."""
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in sorted(cells.items()):
        rows.setdefault(row, {})[column] = text
    header: dict[int, str] = {}
    for _gap, numbered in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0]):
        run = [rows[number] for _index, number in numbered]
        while run and len(run[0]) == 1:
            yield blocks.paragraph(*run.pop(0).values())
            header = {}
        if run:
            # Numbers are no header: the table goes on after an empty row.
            goes_on = run[0].keys() <= header.keys() and any(map(_is_figure, run[0].values()))
            goes_on &= not blocks.is_labelled([list(header.values())])
            columns = sorted({column for row in [header] * goes_on + run for column in row})
            if len(columns) > MAX_COLUMNS:
                raise UnreadableFile(_("A table has more than 200 columns."))
            rows_of_table = blocks.with_one_header(
                [[row.get(column, "") for column in columns] for row in [header] * goes_on + run]
            )
            header = dict(zip(columns, rows_of_table[0], strict=True))
            yield from blocks.tables(rows_of_table)


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"(?:Rp\.? ?|[$-])?\d[\d.,:% -]*", marks.unmarked(text)))


def _format_value(value: object, form: str, is_english: bool) -> str:
    match value:
        case bool():
            return str(value).upper()
        case datetime():
            moment = value + timedelta(seconds=0.5)
            return f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case date():
            return value.isoformat()
        case time():
            return value.isoformat("seconds").removesuffix(":00")
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
        case int() | float():
            return format_number(Decimal(f"{value:.15g}"), form, is_english)
    return str(value).replace("_x000D_", "")
