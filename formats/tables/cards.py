"""Read a table of practice cards."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.cards import CardContent
from content.limits import LONGEST_CARD_ANSWER, LONGEST_CARD_PROOF, LONGEST_CARD_QUESTION
from formats.base import values
from formats.tables.likely_questions import LESSON
from formats.tables.reader import BadRows, Column, read_table

QUESTION = Column("question, pertanyaan, soal, front, depan", required=True)
ANSWER = Column("answer, jawaban, back, belakang", required=True)
PROOF = Column("proof, bukti, sentence, kalimat, quote, kutipan", required=True)
STATE = Column("state, status")

_STATES = {"draft": "draf", "accepted": "diterima", "rejected": "ditolak"}


@dataclass(frozen=True)
class CardRow:
    number: int
    # Its key, file name or title.
    lesson: str
    content: CardContent
    # Empty if the table doesn't say.
    state: str


def read_cards(content: bytes) -> tuple[list[CardRow], list[str]]:
    """The rows, and notes. Raises `BadRows`: a card that is skipped would lose its reviews."""
    table = read_table(content, [LESSON, QUESTION, ANSWER, PROOF, STATE])
    rows = []
    for row in table.rows:
        lesson = row.read(LESSON, str.strip)
        question = row.read(QUESTION, lambda text: values.line(text, LONGEST_CARD_QUESTION))
        answer = row.read(ANSWER, lambda text: values.paragraphs(text, LONGEST_CARD_ANSWER))
        proof = row.read(PROOF, lambda text: values.paragraphs(text, LONGEST_CARD_PROOF))
        state = row.read(STATE, _state) or ""
        if lesson and question and answer and proof:
            rows.append(CardRow(row.number, lesson, CardContent(question, answer, proof), state))
    if faults := [fault for row in table.rows for fault in row.faults]:
        raise BadRows(faults)
    return rows, table.notes


def _state(text: str) -> str:
    for english, indonesian in _STATES.items():
        if values.keyword(text) in (english, indonesian):
            return english
    raise values.BadValue(_("Write draft, accepted or rejected."))
