"""Write a table that spreadsheets open in columns, and never run."""

import csv
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from text.clean import clean

# Excel also takes the full-width signs for the start of a formula.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def csv_response(filename: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    """A CSV download in the conventions of the active language.

    Excel splits at ";" where the decimal mark is a comma, as in Indonesia, and else at ",".
    A "sep=" line would suit both, but it makes Excel ignore the mark that says UTF-8.
    """
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    name = " ".join(clean(filename).split())
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    writer = csv.writer(response, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows([_cell(value, decimal_mark) for value in row] for row in rows)
    return response


def _cell(value: object, decimal_mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float | Decimal):
        digits = f"{value:f}" if isinstance(value, Decimal) else str(value)
        return digits.replace(".", decimal_mark)
    return escape_formula(clean(str(value)))


def escape_formula(text: str, mark: str = "'") -> str:
    """Put `mark` before whatever a spreadsheet would take for a formula."""
    # A spreadsheet that splits at the other separator starts a new cell there.
    text = re.sub(r"(?<=[,;\t\n])(?=[\"\s]{0,20}[=+\-@]\S)", mark, text)
    return f"{mark}{text}" if _FORMULA.match(text) else text
