"""A course folder's faq.csv."""

from django.utils.translation import gettext as _

from courses.faq.pages import publish_faq
from courses.faq.reading import read_faq
from courses.faq.storing import remove_other_answers, store_faq
from courses.importing.files import read_bytes
from courses.importing.parts import Delivery, register
from courses.tables.folder import is_table, one_table, report, reporting
from courses.tables.storing.outcome import Outcome


def _store_faq(delivery: Delivery) -> None:
    course, edits, file = delivery.course, delivery.edits, one_table(delivery)
    with reporting(delivery, file.name if file else ""):
        pairs, notes = read_faq(read_bytes(file)) if file else ([], [])
        if file:
            report(delivery, file.name, Outcome(store_faq(course, pairs, edits), notes))
        if delivery.is_whole and (count := remove_other_answers(course, pairs, edits)):
            note = _("Questions that have left the folder's FAQ were removed: %(count)d.")
            edits.notes.append(note % {"count": count})
    # Also with no file: a new course has the site's answers.
    publish_faq(course)


register(lambda path: is_table(path, "faq", "tanya-jawab"), _store_faq)
