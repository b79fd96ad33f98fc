"""The cells of a CSV or XLSX file, as text. The content says which it is, not the name."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from formats.base.decode import decode
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.signatures import Signature, signature_of
from formats.tables.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Sheet,
    clean_cell,
    not_a_table,
    too_many_rows,
)

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def sheets_of(content: bytes) -> Iterator[Sheet]:
    """A workbook's sheets, or text as cut at each separator that it may use."""
    signature = signature_of(content)
    if signature is Signature.ZIP:
        # Imported here, because openpyxl takes long to load and most tables are text.
        from formats.tables.workbooks import read_xlsx

        sheets = read_xlsx(content)
    elif signature in (Signature.OLD_OFFICE, Signature.PDF):
        raise ImportRefused(not_a_table())
    else:
        sheets = list(_text_sheets(decode(content)))
    for sheet in sheets:
        yield sheet
        yield from _resplit(sheet)


def _text_sheets(text: str) -> Iterator[Sheet]:
    if not clean_cell(text):
        raise UnreadableFile(_("The file is empty."))
    if hint := _SEPARATOR_LINE.match(text):
        text = text[hint.end() :]
    # With one more line, a quotation mark that the last row leaves open shows too.
    lines = [*io.StringIO(text, newline=""), "\n"]
    separators = [mark for mark in _SEPARATORS if mark in text] or [","]
    for separator in sorted(separators, key=lambda mark: not hint or mark != hint[1]):
        yield _records(lines, separator)


def _records(lines: list[str], separator: str) -> Sheet:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: dict[int, list[str]] = {}
    number, line = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line + 1:
                _check_quotes(lines[line : reader.line_num], separator)
            if any(cells) and any(tidied := [clean_cell(cell) for cell in cells[:MAX_COLUMNS]]):
                if len(rows) == MAX_ROWS:
                    return Sheet(rows, fault=too_many_rows())
                rows[number] = tidied
            number, line = number + 1, reader.line_num
    except csv.Error:
        problem = _("Row %(row)d: a quotation mark is never closed, or a cell is far too long.")
        return Sheet(rows, fault=problem % {"row": number})
    return Sheet(rows)


def _check_quotes(lines: list[str], separator: str) -> None:
    """Raise `csv.Error` for a stray quotation mark, which would swallow the rows after it."""
    snug = [re.sub('" +', '"', line) for line in lines]
    list(csv.reader(snug, delimiter=separator, skipinitialspace=True, strict=True))


def _resplit(sheet: Sheet) -> Iterator[Sheet]:
    """Split column A again, where Excel puts whole lines if it expects the other separator."""
    if sheet.fault or any(any(cells[1:]) for cells in sheet.rows.values()):
        return
    if (last := max(sheet.rows, default=0)) > MAX_ROWS:
        return
    lines = [sheet.rows.get(number, [""])[0] + "\n" for number in range(1, last + 1)]
    for separator in _SEPARATORS:
        if any(separator in line for line in lines):
            inner = _records([*lines, "\n"], separator)
            yield Sheet(inner.rows, sheet.name, inner.fault)
