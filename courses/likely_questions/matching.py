"""Find the lesson that each row of likely questions names, and check its heading."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from courses.importing.errors import LeftOut
from courses.likely_questions.reading import QuestionRow
from courses.markup.document import Document
from courses.markup.headings import sections_under
from courses.models import Course, Lesson
from courses.quizzes.lesson_names import LessonNames
from courses.tables.storing.outcome import in_row


def match_rows(
    course: Course, rows: list[QuestionRow]
) -> tuple[dict[int, list[QuestionRow]], list[str]]:
    """The rows by their lesson's id, and one note for each lesson or heading that is not found."""
    keys, names = dict(course.lessons.values_list("key", "pk")), LessonNames(course)
    by_lesson, unknown = defaultdict(list), defaultdict(list)
    for row in rows:
        if lesson_id := keys.get(row.lesson) or names.find(row.lesson, ""):
            by_lesson[lesson_id].append(row)
        else:
            unknown[row.lesson].append(row)
    notes: list[str] = [_unknown_lesson(each) for each in unknown.values()]
    for lesson in course.lessons.filter(pk__in=by_lesson).select_related("published"):
        notes += _unknown_headings(lesson, by_lesson[lesson.pk])
    return dict(by_lesson), notes


def _unknown_lesson(rows: list[QuestionRow]) -> LeftOut:
    cause = _("“%(name)s” does not name exactly one lesson. Rows skipped: %(count)d.")
    details = {"name": _shortened(rows[0].lesson), "count": len(rows)}
    return LeftOut(in_row(rows[0].number, cause % details))


def _unknown_headings(lesson: Lesson, rows: list[QuestionRow]) -> Iterator[str]:
    version = lesson.published or lesson
    paths = [
        section.headings_from(version.title)
        for section in Document(version.body).sections
        if section.pieces
    ]
    first_rows: dict[str, int] = {}
    for row in rows:
        first_rows.setdefault(row.heading, row.number)
    for heading, number in first_rows.items():
        if sections_under(heading, paths):
            continue
        if heading:
            cause = _("%(lesson)s has no section “%(heading)s”.")
        else:
            cause = _("%(lesson)s has no text before its first heading.")
        cause %= {"lesson": lesson.key, "heading": _shortened(heading)}
        yield in_row(number, f"{cause} {_('Its questions count for the whole lesson.')}")


def _shortened(text: str) -> str:
    return " ".join(text.split())[:120]
