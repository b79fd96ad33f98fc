"""Find a table in a file by its column names, and read its rows, collecting every fault."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.values import BadValue
from formats.tables.cells import Sheet
from formats.tables.sheets import sheets_of

T = TypeVar("T")

MAX_FAULTS = 30
HEADER_WITHIN = 50

_LAST_RESORT = 1000
_FILLERS = re.compile(r"\b(?:anda|kamu|aktif|your|the|of|wib|wita|wit)\b")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|##+)")
_TOTAL = re.compile(r"(?:grand )?(?:total|jumlah)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    # Separated by commas: English, Indonesian, then synonyms. An earlier name is preferred.
    names: str
    required: bool = False
    # Failing those, a heading may begin with one of these: “Nama lengkap dan gelar”.
    starts: str = ""

    def __str__(self) -> str:
        return " / ".join(self.names.split(", ")[:2])

    def rank(self, spellings: list[str]) -> tuple[int, int] | None:
        known = self.names.replace(" ", "").split(",")
        ranks = ((n, known.index(name)) for n, name in enumerate(spellings) if name in known)
        starts = tuple(filter(None, self.starts.replace(" ", "").split(",")))
        by_start = (_LAST_RESORT, 0) if spellings[0].startswith(starts) else None
        return next(ranks, by_start)


class BadRows(ImportRefused):
    def __init__(self, faults: list[str]) -> None:
        self.faults = faults[:MAX_FAULTS]
        if more := len(faults) - len(self.faults):
            self.faults.append(_("… and %(count)d more.") % {"count": more})
        super().__init__("\n".join(self.faults))


@dataclass
class Row:
    number: int
    cells: dict[Column, str]
    headings: dict[Column, str]
    faults: list[str] = field(default_factory=list)

    def __getitem__(self, column: Column) -> str:
        """A cell's text. A lone dash is how people write nothing, so it reads as empty."""
        text = self.cells.get(column, "")
        return text if text.strip("-–—") else ""

    def read(self, column: Column, parse: Callable[[str], T], needed: bool = False) -> T | None:
        """Parse a cell. None for an empty one, and for a wrong one, whose fault is recorded."""
        text = self[column]
        try:
            if _SPREADSHEET_ERROR.fullmatch(text):
                raise BadValue(_("This is a formula that failed or was never computed."))
            if not text and (needed or column.required):
                raise BadValue(_("This cell must be filled in."))
            return parse(text) if text else None
        except BadValue as error:
            self.refuse(column, str(error))
            return None

    def refuse(self, column: Column, cause: str) -> None:
        value = " ".join(self.cells.get(column, "").split())
        details = {
            "row": self.number,
            "column": self.headings.get(column, column),
            "value": value[:60] + "…" * (len(value) > 60),
            "cause": cause,
        }
        if value:
            self.faults.append(_("Row %(row)d, %(column)s, “%(value)s”: %(cause)s") % details)
        else:
            self.faults.append(_("Row %(row)d, %(column)s: %(cause)s") % details)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # As the file spells them.
    headings: dict[Column, str]
    # What stands above the header.
    title: str
    # What was left out or assumed, for whoever imports it.
    notes: list[str]

    def parse(self, parse_row: Callable[[Row], T | None]) -> list[T]:
        """Each row's value, leaving out None. Raises `BadRows` if any row has a fault."""
        values, faults = [], []
        for row in self.rows:
            value = parse_row(row)
            if row.faults and row is self.rows[-1] and _is_total(row):
                self.notes.append(
                    _("Row %(row)d is a total and was not read.") % {"row": row.number}
                )
            elif row.faults:
                faults += row.faults
            elif value is not None:
                values.append(value)
        if faults:
            raise BadRows(faults)
        return values


@dataclass(frozen=True)
class _Header:
    sheet: Sheet
    number: int
    places: dict[Column, int]

    @property
    def cells(self) -> list[str]:
        return self.sheet.rows[self.number]

    @property
    def fit(self) -> tuple[int, int, bool]:
        has_rows = next(reversed(self.sheet.rows)) > self.number
        return sum(column.required for column in self.places), len(self.places), has_rows


def read_table(content: bytes, columns: Sequence[Column]) -> Table:
    """Find and read the table. Raises `UnreadableFile` if empty, and `ImportRefused` if wrong."""
    headers = [header for sheet in sheets_of(content) for header in _headers(sheet, columns)]
    header = max(headers, key=lambda header: header.fit, default=None)
    found = header.places if header else {}
    missing = [column for column in columns if column.required and column not in found]
    if header is None or missing:
        raise missing_columns(missing or columns[:1])
    if header.sheet.fault:
        raise ImportRefused(header.sheet.fault)
    _refuse_duplicates(header)
    headings = {column: " ".join(header.cells[at].split()) for column, at in header.places.items()}
    if not (rows := list(_rows(header, headings))):
        raise UnreadableFile(_("There are no rows below the column names."))
    above = [cells for number, cells in header.sheet.rows.items() if number < header.number]
    title = " ".join(cell for cells in above for cell in cells if cell)
    return Table(rows, headings, title, list(_unread_notes(header, headers)))


def missing_columns(columns: Sequence[Column]) -> ImportRefused:
    problem = _("A column is missing: %(names)s. Put the column names in one row above the data.")
    return ImportRefused(problem % {"names": ", ".join(f"“{column}”" for column in columns)})


def _headers(sheet: Sheet, columns: Sequence[Column]) -> Iterator[_Header]:
    for number, cells in islice(sheet.rows.items(), HEADER_WITHIN):
        spelt = {at: _spellings(cell) for at, cell in enumerate(cells) if 0 < len(cell) < 200}
        places: dict[Column, int] = {}
        for column in columns:
            free = (at for at in spelt if at not in places.values())
            if ranked := [(rank, at) for at in free if (rank := column.rank(spelt[at]))]:
                places[column] = min(ranked)[1]
        if places:
            yield _Header(sheet, number, places)


def _spellings(heading: str) -> list[str]:
    """The names a heading may match: “E-mail Anda (wajib)” is “email”, “Nama / Name” either."""
    whole = unicodedata.normalize("NFKC", heading).casefold()
    bare = _FILLERS.sub("", re.sub(r"[(\[].*?[)\]]", "", whole))
    return [re.sub(r"[\W_]", "", form) for form in [whole, bare, *re.split("[/\n]", bare)]]


def _refuse_duplicates(header: _Header) -> None:
    names = [_spellings(cell[:200])[0] for cell in header.cells]
    for at in header.places.values():
        if names.count(names[at]) > 1:
            problem = _("Row %(row)d: two columns are named “%(name)s”. Rename or remove one.")
            raise ImportRefused(problem % {"row": header.number, "name": header.cells[at]})


def _rows(header: _Header, headings: dict[Column, str]) -> Iterator[Row]:
    width = max(at for at, name in enumerate(header.cells) if name) + 1
    for number, cells in header.sheet.rows.items():
        is_code_fence = cells[0] == "```"
        if number <= header.number or cells == header.cells or is_code_fence:
            continue
        by_column = {column: cells[at] for column, at in header.places.items() if at < len(cells)}
        row = Row(number, by_column, headings)
        if len(cells) > len(header.cells) and any(cells[width:]):
            problem = _(
                "Row %(row)d has more cells than there are column names. "
                "Put quotation marks around text that holds a comma or semicolon."
            )
            row.faults.append(problem % {"row": number})
        if row.faults or any(row[column] for column in by_column):
            yield row


def _unread_notes(header: _Header, headers: list[_Header]) -> Iterator[str]:
    taken = header.places.values()
    if unread := [name for at, name in enumerate(header.cells) if name and at not in taken]:
        names = ", ".join(" ".join(name[:40].split()) for name in unread[:12])
        yield _("Columns that were not read: %(names)s.") % {"names": names}
    alike = {
        other.sheet.name for other in headers if other.fit[0] == header.fit[0] and other.fit[1] > 1
    }
    if others := sorted(alike - {header.sheet.name}):
        note = _("Only the sheet “%(sheet)s” was read, not: %(others)s.")
        yield note % {"sheet": header.sheet.name, "others": ", ".join(others)}


def _is_total(row: Row) -> bool:
    filled = [text for text in row.cells.values() if text]
    words = [text for text in filled if not re.fullmatch(r"[\d.,]+(?: \w+)?", text)]
    return len(words) == 1 and bool(_TOTAL.match(words[0]))
