"""Read a table of verified answers."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.limits import LONGEST_ANSWER, LONGEST_QUESTION, MOST_WORDINGS
from formats.base import values
from formats.base.errors import ImportRefused
from formats.tables.reader import Column, Row, read_table

MOST_ROWS = 500

QUESTION = Column("question, pertanyaan, questions, tanya, q, faq", required=True)
ANSWER = Column("answer, jawaban, answers, jawab, a, balasan, reply", required=True)
WORDINGS = Column("wordings, variasi, other wordings, variasi pertanyaan, pertanyaan lain")
LESSON = Column("lesson, pelajaran")


@dataclass(frozen=True)
class FaqRow:
    row: int
    question: str
    answer: str
    wordings: str
    # Its key, file name or title.
    lesson: str = ""


def read_faq(content: bytes) -> tuple[list[FaqRow], list[str]]:
    """The questions with their answers, and notes on what was left out."""
    table = read_table(content, [QUESTION, ANSWER, WORDINGS, LESSON])
    seen: dict[str, FaqRow] = {}

    def parse_row(row: Row) -> FaqRow | None:
        question = row.read(QUESTION, lambda text: values.line(text, LONGEST_QUESTION))
        answer = row.read(ANSWER, lambda text: values.paragraphs(text, LONGEST_ANSWER))
        others = row.read(WORDINGS, parse_wordings) or ""
        if not (question and answer):
            return None
        pair = FaqRow(row.number, question, answer, others, row[LESSON])
        if (first := seen.setdefault(values.plain(question), pair)) is pair:
            return pair
        rows = {"row": row.number, "first": first.row}
        if first.answer != answer:
            row.refuse(QUESTION, _("Row %(first)d has this question with another answer.") % rows)
        else:
            table.notes.append(_("Row %(row)d repeats row %(first)d.") % rows)
        return None

    pairs = table.parse(parse_row)
    if len(pairs) > MOST_ROWS:
        raise ImportRefused(_("A file can hold %(most)d questions at most.") % {"most": MOST_ROWS})
    return pairs, table.notes


def parse_wordings(text: str) -> str:
    """Parse wordings: one a line, or split by " | ", which is easier to type in a cell."""
    lines = (values.line(line, LONGEST_QUESTION) for line in re.split(r"\n| \| ", text))
    found = list(dict.fromkeys(filter(None, lines)))
    if len(found) > MOST_WORDINGS:
        raise values.BadValue(_("Give %(most)d wordings at most.") % {"most": MOST_WORDINGS})
    return "\n".join(found)
