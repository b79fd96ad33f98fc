"""The cells of a CSV or XLSX file, as text. The content says which it is, not the name."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from courses.importing.errors import ImportRefused, UnreadableFile
from courses.importing.files import decode
from courses.text.clean import clean

MAX_ROWS = 20_000
MAX_COLUMNS = 100

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\xad]")


@dataclass(frozen=True)
class Sheet:
    # The rows that hold anything, by the number that a spreadsheet shows.
    rows: dict[int, list[str]]
    # Empty for text.
    name: str = ""
    # Why reading stopped early. It matters only if this is the sheet with the table.
    fault: str = ""


def sheets_of(content: bytes) -> Iterator[Sheet]:
    """A workbook's sheets, or text as cut at each separator that it may use."""
    if content.startswith(b"PK\x03\x04"):
        # Imported here, because openpyxl takes long to load and most tables are text.
        from courses.tables.workbooks import read_workbook

        sheets = read_workbook(content)
    elif content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise ImportRefused(not_a_table())
    else:
        sheets = list(_cut(decode(content)))
    for sheet in sheets:
        yield sheet
        yield from _unwrapped(sheet)


def tidy(cell: str) -> str:
    return _INVISIBLE.sub("", clean(cell)).strip()


def not_a_table() -> str:
    return _("This file can't be read as a table. Save it as .xlsx or .csv, without a password.")


def too_many_rows() -> str:
    return _("The table has more than %(count)d rows.") % {"count": MAX_ROWS}


def _cut(text: str) -> Iterator[Sheet]:
    if not tidy(text):
        raise UnreadableFile(_("The file is empty."))
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    # With one more line, a quotation mark that the last row leaves open shows too.
    lines = [*io.StringIO(text, newline=""), "\n"]
    separators = [each for each in _SEPARATORS if each in text] or [","]
    for separator in sorted(separators, key=lambda each: not stated or each != stated[1]):
        yield _records(lines, separator)


def _records(lines: list[str], separator: str) -> Sheet:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: dict[int, list[str]] = {}
    number, line = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line + 1:
                _check_quotes(lines[line : reader.line_num], separator)
            if any(cells) and any(tidied := [tidy(each) for each in cells[:MAX_COLUMNS]]):
                if len(rows) == MAX_ROWS:
                    return Sheet(rows, fault=too_many_rows())
                rows[number] = tidied
            number, line = number + 1, reader.line_num
    except csv.Error:
        problem = _("Row %(row)d: a quotation mark is never closed, or a cell is far too long.")
        return Sheet(rows, fault=problem % {"row": number})
    return Sheet(rows)


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quotation mark would swallow the rows after it."""
    snug = [re.sub('" +', '"', line) for line in lines]
    list(csv.reader(snug, delimiter=separator, skipinitialspace=True, strict=True))


def _unwrapped(sheet: Sheet) -> Iterator[Sheet]:
    """Excel puts whole lines in column A when it expects the other separator."""
    if sheet.fault or any(any(cells[1:]) for cells in sheet.rows.values()):
        return
    if (last := max(sheet.rows, default=0)) > MAX_ROWS:
        return
    lines = [sheet.rows.get(number, [""])[0] + "\n" for number in range(1, last + 1)]
    for separator in _SEPARATORS:
        if any(separator in line for line in lines):
            inner = _records([*lines, "\n"], separator)
            yield Sheet(inner.rows, sheet.name, inner.fault)
