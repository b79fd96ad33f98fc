"""Read a glossary table."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from formats.base import values
from formats.tables.reader import Column, Row, read_table

TERM = Column("term, istilah, terms, kata, word, kosakata, konsep, concept, keyword", required=True)
DEFINITION = Column(
    "definition, definisi, definitions, arti, artinya, pengertian, makna, meaning, penjelasan, "
    "explanation, deskripsi, description, keterangan",
    required=True,
)


@dataclass(frozen=True)
class Term:
    row: int
    term: str
    definition: str


def read_glossary(content: bytes) -> tuple[list[Term], list[str]]:
    """The terms, and notes on what was left out."""
    table = read_table(content, [TERM, DEFINITION])
    seen: dict[str, Term] = {}

    def parse_row(row: Row) -> Term | None:
        name, definition = row.read(TERM, values.line), row.read(DEFINITION, values.paragraphs)
        if not (name and definition):
            return None
        term = Term(row.number, name, definition)
        if (first := seen.setdefault(values.plain(name), term)) is term:
            return term
        rows = {"row": row.number, "first": first.row}
        if first.definition != definition:
            row.refuse(TERM, _("Row %(first)d has this term with another definition.") % rows)
        else:
            table.notes.append(_("Row %(row)d repeats row %(first)d.") % rows)
        return None

    return table.parse(parse_row), table.notes
