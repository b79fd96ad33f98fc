"""Read a table of likely questions."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.limits import LONGEST_HEADING_PATH, LONGEST_LIKELY_QUESTION
from formats.base import values
from formats.base.errors import LeftOutNote
from formats.tables.reader import Column, read_table

LESSON = Column(
    "lesson, pelajaran, lesson key, kunci pelajaran, lessons, materi, key, judul pelajaran",
    required=True,
)
HEADING = Column(
    "heading, bagian, headings, section, judul bagian, subjudul, subbab, subheading, judul"
)
QUESTION = Column(
    "question, pertanyaan, likely question, kemungkinan pertanyaan, questions, likely questions, "
    "tanya",
    required=True,
)


@dataclass(frozen=True)
class QuestionRow:
    number: int
    # Its key, file name or title.
    lesson: str
    heading: str
    text: str


def read_likely_questions(content: bytes) -> tuple[list[QuestionRow], list[str]]:
    """The valid rows, and notes. A wrong row is only left out, since no student depends on it."""
    table = read_table(content, [LESSON, HEADING, QUESTION])
    rows, notes = [], table.notes
    if HEADING not in table.headings:
        note = _("There is no column “%(name)s”, so each question is for its lesson’s opening.")
        notes.append(note % {"name": HEADING})
    for row in table.rows:
        lesson = row.read(LESSON, str.strip)
        heading = row.read(HEADING, lambda text: values.paragraphs(text, LONGEST_HEADING_PATH))
        question = row.read(QUESTION, lambda text: values.line(text, LONGEST_LIKELY_QUESTION))
        if row.faults:
            notes.append(LeftOutNote(row.faults[0]))
        elif lesson and question:
            rows.append(QuestionRow(row.number, lesson, heading or "", question))
    return rows, notes
