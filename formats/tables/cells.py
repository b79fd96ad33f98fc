"""A sheet's cells as text, and how many there may be."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from text.clean import clean

MAX_ROWS = 20_000
MAX_COLUMNS = 100
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\xad]")


@dataclass(frozen=True)
class Sheet:
    # The rows that hold anything, by the number that a spreadsheet shows.
    rows: dict[int, list[str]]
    # Empty for text.
    name: str = ""
    # Why reading stopped early. It matters only if this is the sheet with the table.
    fault: str = ""


def clean_cell(cell: str) -> str:
    return _INVISIBLE.sub("", clean(cell)).strip()


def not_a_table() -> str:
    return _("This file can't be read as a table. Save it as .xlsx or .csv, without a password.")


def too_many_rows() -> str:
    return _("The table has more than %(count)d rows.") % {"count": MAX_ROWS}
