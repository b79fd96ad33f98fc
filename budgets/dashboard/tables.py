"""A table that is shown rounded and with links, and exported with every digit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from budgets.amounts import format_exact, format_rupiah
from budgets.figures.display import number
from formats.tables.csv_download import csv_response


@dataclass(frozen=True)
class Bar:
    """A bar of a small histogram, in pixels."""

    x: int
    y: int
    height: int
    label: str
    tone: str


@dataclass(frozen=True)
class Cell:
    value: Any
    text: str
    link: str = ""
    # The width of a bar under the text.
    share: str = ""
    histogram: Sequence[Bar] = ()
    is_number: bool = False
    # Cells in place of the text.
    parts: Sequence["Cell"] = ()


@dataclass(frozen=True)
class Table:
    name: str
    title: Any
    columns: Sequence[Any]
    rows: Sequence[Sequence[Cell]]

    def heads(self) -> Iterator[tuple[Any, bool]]:
        """Each column's title, and whether it holds numbers."""
        for n, title in enumerate(self.columns):
            yield title, any(row[n].is_number for row in self.rows)

    def as_csv(self, suffix: str, is_simulated: bool = False) -> HttpResponse:
        """Export the table. Simulated rows are marked, since a file travels without its page."""
        head, mark = ([_("Students")], [_("Simulated")]) if is_simulated else ([], [])
        rows = ([*(cell.value for cell in row), *mark] for row in self.rows)
        name = "-".join(["pandu", self.name, suffix, *["simulated"] * is_simulated])
        return csv_response(f"{name}.csv", [[*map(str, self.columns), *head], *rows])


def text_cell(text: Any, link: str = "") -> Cell:
    return Cell(str(text), str(text), link)


def number_cell(value: Any, show: Callable[[Any], str] = number, link: str = "") -> Cell:
    """A number's cell. A zero has no turns behind it, and so no link."""
    return Cell(value, "–" if value is None else show(value), link if value else "", is_number=True)


def rupiah_cell(amount: Decimal | None, link: str = "", share: str = "") -> Cell:
    if amount is None:
        return number_cell(None)
    link = link if amount else ""
    text = "−" * (amount < 0) + format_rupiah(abs(amount))
    return Cell(Decimal(format_exact(amount)), text, link, share, is_number=True)


def exact_cell(amount: Decimal) -> Cell:
    digits = format_exact(amount)
    return Cell(Decimal(digits), number(amount, len(digits.partition(".")[2])), is_number=True)


def no_data_cell() -> Cell:
    return Cell(None, _("Too little data"), is_number=True)
