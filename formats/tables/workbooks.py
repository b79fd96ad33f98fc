"""Read an XLSX workbook. openpyxl parses it through defusedxml."""

import io
import re
import warnings
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from formats.base.errors import ImportRefused
from formats.tables.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Sheet,
    clean_cell,
    not_a_table,
    too_many_rows,
)

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_SHEETS = 30

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
# A program that writes a formula doesn't compute it, and openpyxl then reports an empty cell.
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def read_xlsx(content: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which aren't read
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ImportRefused(_("The workbook is larger than 20 MB when unpacked."))
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > MAX_SHEETS:
                problem = _("The workbook has more than %(count)d sheets.")
                raise ImportRefused(problem % {"count": MAX_SHEETS})
            return [_sheet(sheet, archive) for sheet in visible]
    except ImportRefused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise ImportRefused(not_a_table()) from error


def _sheet(source: Any, archive: ZipFile) -> Sheet:
    source.reset_dimensions()  # some programs state them wrongly
    lines, rows = source.iter_rows(max_col=MAX_COLUMNS), {}
    for number, cells in enumerate(islice(lines, MAX_ROWS), 1):
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        if any(texts):
            rows[number] = texts
    markup = archive.read(source._worksheet_path)
    for left, top, _right, _bottom in _ranges(_UNCOMPUTED, markup):
        rows.setdefault(top, [""] * MAX_COLUMNS)[left - 1] = "#VALUE!"
    _fill_merged(rows, markup)
    fault = too_many_rows() if next(lines, None) else ""
    return Sheet(dict(sorted(rows.items())), clean_cell(source.title), fault)


def _fill_merged(rows: dict[int, list[str]], markup: bytes) -> None:
    """Copy a cell that is merged down several rows, such as a date or a mentor, into each."""
    filled = 0
    for left, top, _right, bottom in _ranges(_MERGED, markup):
        below = range(top + 1, min(bottom, MAX_ROWS) + 1)
        if (filled := filled + len(below)) > MAX_ROWS * MAX_COLUMNS:
            raise ImportRefused(not_a_table())
        for number in below:
            if top in rows and number in rows:
                rows[number][left - 1] = rows[top][left - 1]


def _ranges(pattern: re.Pattern[bytes], markup: bytes) -> list[Any]:
    found: list[Any] = [range_boundaries(ref.decode()) for ref in pattern.findall(markup)]
    return [area for area in found if area[0] <= MAX_COLUMNS and area[1] <= MAX_ROWS]


def _text(cell: Any) -> str:
    """A cell as text, with dates and times in ISO form, which can be read only one way."""
    match value := cell.value:
        case datetime() if value.year < 1905:
            return _to_minute(value).time().isoformat()
        case datetime():
            return _to_minute(value).isoformat()
        case time():
            return _to_minute(datetime.combine(date.min, value)).time().isoformat()
        case date():
            return value.isoformat()
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
        case float() if cell.number_format.endswith("0.00") and round(value, 2) == value:
            return f"{value:.2f}"
        case float():
            return f"{value:.15g}"
    return clean_cell(str(value).replace("_x000D_", ""))


def _to_minute(moment: datetime) -> datetime:
    """Round to the minute, which a time that a formula computed may fall just short of."""
    return (moment + timedelta(seconds=1)).replace(microsecond=0, second=0)
