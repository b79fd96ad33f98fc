"""Store likely questions, and reindex their lessons."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from content.markup.document import Document
from content.markup.headings import sections_under
from courses.models import Course, Lesson, LikelyQuestion, QuestionOrigin
from courses.search.indexer import index_lesson
from formats.base.errors import LeftOutNote
from formats.tables.likely_questions import QuestionRow
from text.clean import fold_text
from transfer.quizzes.lesson_names import LessonNames
from transfer.tables.outcome import in_row

# By a lesson's id, the folded text of each question that an editor deleted or reworded.
Dismissed = Callable[[Course], Mapping[int, Collection[str]]]

_dismissed: list[Dismissed] = []


def register_dismissed(source: Dismissed) -> None:
    _dismissed.append(source)


@dataclass(frozen=True)
class QuestionCounts:
    new: int
    unchanged: int
    removed: int
    dismissed: int


@transaction.atomic
def store_likely_questions(
    course: Course,
    by_lesson: Mapping[int, list[QuestionRow]],
    removes_others: bool,
    indexes: bool,
    overwrite: bool,
) -> QuestionCounts:
    """Store new questions. One that is already stored is left alone, and so keeps its vector."""
    wanted = dict.fromkeys(
        (lesson_id, row.heading, row.text) for lesson_id, rows in by_lesson.items() for row in rows
    )
    questions = LikelyQuestion.objects.filter(lesson__course=course)
    stored = {
        (lesson_id, heading, text): pk
        for pk, lesson_id, heading, text in questions.values_list("pk", "lesson", "heading", "text")
    }
    missing = [key for key in wanted if key not in stored]
    dismissed = set() if overwrite else _dismissed_in(course)
    new = [key for key in missing if (key[0], fold_text(key[2])) not in dismissed]
    from_files = set(questions.filter(origin=QuestionOrigin.FILE).values_list("pk", flat=True))
    removable = from_files if removes_others else set()
    gone = [key for key, pk in stored.items() if pk in removable and key not in wanted]
    changed = course.lessons.filter(pk__in={lesson_id for lesson_id, *_rest in [*new, *gone]})
    # Locked as for publishing, or an editor's new version could be cut at the same time.
    lessons = list(changed.order_by("pk").select_for_update(no_key=True))
    questions.filter(pk__in=[stored[key] for key in gone]).only("pk").delete()
    LikelyQuestion.objects.bulk_create(
        (LikelyQuestion(lesson_id=pk, heading=heading, text=text) for pk, heading, text in new),
        batch_size=1000,
    )
    if indexes:
        for lesson in lessons:
            index_lesson(lesson)
    return QuestionCounts(len(new), len(wanted) - len(missing), len(gone), len(missing) - len(new))


def _dismissed_in(course: Course) -> set[tuple[int, str]]:
    found = (pair for source in _dismissed for pair in source(course).items())
    return {(lesson_id, text) for lesson_id, texts in found for text in texts}


def match_rows(
    course: Course, rows: list[QuestionRow]
) -> tuple[dict[int, list[QuestionRow]], list[str]]:
    """Group rows by their lesson's id, with a note for each lesson or heading that is not found."""
    keys, names = dict(course.lessons.values_list("key", "pk")), LessonNames(course)
    by_lesson, unknown = defaultdict(list), defaultdict(list)
    for row in rows:
        if lesson_id := keys.get(row.lesson) or names.find(row.lesson, ""):
            by_lesson[lesson_id].append(row)
        else:
            unknown[row.lesson].append(row)
    notes: list[str] = [_unknown_lesson(group) for group in unknown.values()]
    for lesson in course.lessons.filter(pk__in=by_lesson).select_related("published"):
        notes += _unknown_headings(lesson, by_lesson[lesson.pk])
    return dict(by_lesson), notes


def _unknown_lesson(rows: list[QuestionRow]) -> LeftOutNote:
    cause = _("“%(name)s” does not name exactly one lesson. Rows skipped: %(count)d.")
    details = {"name": _shorten(rows[0].lesson), "count": len(rows)}
    return LeftOutNote(in_row(rows[0].number, cause % details))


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
        cause %= {"lesson": lesson.key, "heading": _shorten(heading)}
        yield in_row(number, f"{cause} {_('Its questions count for the whole lesson.')}")


def _shorten(text: str) -> str:
    return " ".join(text.split())[:120]
