"""Store a table of verified answers. Entries are matched by their question, in any letter case."""

from django.db import transaction
from django.utils.translation import gettext as _

from courses.faq.pages import publish_faq
from courses.models import Course, VerifiedAnswer
from formats.base.errors import ImportRefused
from formats.base.values import plain
from formats.tables.faq import FaqRow
from transfer.imports.edits import EditMerger, is_as_imported, mark_imported
from transfer.imports.targets import wait_for_other_imports
from transfer.quizzes.lesson_names import LessonNames
from transfer.tables.outcome import ReportLine, RowAction, in_row

_FIELDS = ("question", "answer", "wordings")


@transaction.atomic
def store_faq(course: Course, pairs: list[FaqRow], edits: EditMerger) -> list[ReportLine]:
    wait_for_other_imports(course.slug)
    Course.objects.select_for_update(no_key=True).values("pk").get(pk=course.pk)
    stored = {plain(row.question): row for row in course.verified_answers.select_for_update()}
    entries = [stored.get(plain(pair.question)) or VerifiedAnswer(course=course) for pair in pairs]
    lessons = LessonNames(course)
    lines = [_apply(p, e, _lesson(p, lessons), edits) for p, e in zip(pairs, entries, strict=True)]
    VerifiedAnswer.objects.bulk_create(
        entries,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=[*_FIELDS, "lesson", "checked_version", "imported"],
    )
    publish_faq(course)
    return lines


def remove_other_answers(course: Course, pairs: list[FaqRow], edits: EditMerger) -> int:
    """Delete what came from the course folder and has left it, unless it was edited since."""
    present = {plain(pair.question) for pair in pairs}
    gone = [
        entry.pk
        for entry in course.verified_answers.exclude(imported={})
        if plain(entry.question) not in present
        and edits.may_remove(entry)
        and (edits.overwrite or _is_unedited(entry))
    ]
    course.verified_answers.filter(pk__in=gone).delete()
    return len(gone)


def _lesson(pair: FaqRow, lessons: LessonNames) -> int | None:
    """Find a row's lesson, or refuse it: its answer could be given before the lesson opens."""
    if not pair.lesson:
        return None
    if not (found := lessons.find(pair.lesson, "")):
        cause = _("“%(name)s” does not name exactly one lesson.") % {"name": pair.lesson[:80]}
        raise ImportRefused(in_row(pair.row, cause))
    return found


def _apply(
    pair: FaqRow, entry: VerifiedAnswer, lesson: int | None, edits: EditMerger
) -> ReportLine:
    before = {name: getattr(entry, name) for name in (*_FIELDS, "lesson_id")}
    wanted = {name: getattr(pair, name) for name in _FIELDS}
    if lesson or (entry.lesson_id and is_as_imported(entry, "lesson_id", entry.lesson_id)):
        wanted["lesson_id"] = lesson
    if entry.lesson_id is None and "lesson_id" not in entry.imported and lesson:
        mark_imported(entry, ["lesson_id"])
    # A file that gives no wordings has no quarrel with those that were added on the site.
    if not pair.wordings and entry.pk and not is_as_imported(entry, "wordings", entry.wordings):
        del wanted["wordings"]
    edits.merge(entry, pair.question, wanted)
    if entry.lesson_id != before["lesson_id"]:
        entry.mark_checked()
    if entry.pk is None:
        return ReportLine(RowAction.NEW, entry.question, entry.answer)
    if all(getattr(entry, name) == value for name, value in before.items()):
        return ReportLine(RowAction.UNCHANGED, entry.question, entry.answer)
    return ReportLine(RowAction.CHANGED, entry.question, entry.answer, before["answer"])


def _is_unedited(entry: VerifiedAnswer) -> bool:
    return all(is_as_imported(entry, name, getattr(entry, name)) for name in _FIELDS)
