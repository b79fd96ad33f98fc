"""A course folder's likely-questions.csv."""

from django.utils.translation import gettext as _

from courses.importing.errors import LeftOut
from courses.importing.files import read_bytes
from courses.importing.parts import Delivery, register
from courses.likely_questions.matching import match_rows
from courses.likely_questions.reading import read_likely_questions
from courses.likely_questions.storing import store_likely_questions
from courses.tables.folder import is_table, one_table, reporting

# The report has other files to tell of too.
MOST_NOTES = 200

_STEMS = [
    joint.join(words)
    for words in (("likely", "questions"), ("kemungkinan", "pertanyaan"))
    for joint in "-_ "
]


def _store(delivery: Delivery) -> None:
    course, file = delivery.course, one_table(delivery)
    name = file.name if file else "likely-questions.csv"
    with reporting(delivery, name):
        rows, notes = read_likely_questions(read_bytes(file)) if file else ([], [])
        by_lesson, unmatched = match_rows(course, rows)
        tally = store_likely_questions(
            course, by_lesson, removes_others=delivery.is_whole, indexes=not delivery.is_trial
        )
        notes = _first_of([*notes, *unmatched])
        if file or tally.removed:
            notes.append(
                _("%(new)d new, %(unchanged)d unchanged, %(removed)d removed.") % vars(tally)
            )
        for note in notes:
            line = f"{name}: {note}"
            delivery.edits.notes.append(LeftOut(line) if isinstance(note, LeftOut) else line)


def _first_of(notes: list[str]) -> list[str]:
    if more := len(notes[MOST_NOTES:]):
        return [*notes[:MOST_NOTES], _("… and %(count)d more.") % {"count": more}]
    return notes


register(lambda path: is_table(path, *_STEMS), _store)
