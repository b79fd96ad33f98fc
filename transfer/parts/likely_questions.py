"""A course folder's likely-questions.csv."""

from django.utils.translation import gettext as _

from formats.base.decode import read_bytes
from formats.tables.likely_questions import read_likely_questions
from transfer.imports.registry import PartContext, register_part
from transfer.parts.tables import is_table, pick_table, report_errors, report_notes
from transfer.tables.likely_questions import match_rows, store_likely_questions

_STEMS = [
    joint.join(words)
    for words in (("likely", "questions"), ("kemungkinan", "pertanyaan"))
    for joint in "-_ "
]


def _store(context: PartContext) -> None:
    course, file = context.course, pick_table(context)
    name = file.name if file else "likely-questions.csv"
    with report_errors(context, name):
        rows, notes = read_likely_questions(read_bytes(file)) if file else ([], [])
        by_lesson, unmatched = match_rows(course, rows)
        tally = store_likely_questions(
            course,
            by_lesson,
            removes_others=context.is_whole,
            indexes=not context.is_trial,
            overwrite=context.edits.overwrite,
        )
        report_notes(context, name, [*notes, *unmatched])
        if file or tally.removed:
            summary = _("%(new)d new, %(unchanged)d unchanged, %(removed)d removed.")
            report_notes(context, name, [summary % vars(tally)])
        if tally.dismissed:
            note = _("Left out because an editor deleted or reworded them: %(dismissed)d.")
            report_notes(context, name, [note % vars(tally)])


register_part(lambda path: is_table(path, *_STEMS), _store)
