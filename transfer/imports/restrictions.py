"""Keep a lesson as shut as its source keeps it, even against edits in the admin."""

from courses import publication
from courses.models import Lesson, Module
from formats.folder.lessons import LessonFile
from transfer.imports.edits import mark_imported

# In a lesson's `imported`: the version that students had before it was withheld.
WITHHELD = "withheld"


def withhold(lesson: Lesson) -> None:
    """Unpublish a lesson until its source shows it again."""
    if lesson.published_id:
        lesson.imported[WITHHELD] = lesson.published_id
        lesson.save(update_fields=["imported"])
        publication.unpublish(lesson)


def restrict(lesson: Lesson, file: LessonFile, module: Module, is_gated: bool) -> None:
    """Undo the edits that would open a lesson too soon, and end its withholding. Save it next."""
    if file.release_at and (lesson.release_at is None or lesson.release_at < file.release_at):
        lesson.release_at = file.release_at
        mark_imported(lesson, ["release_at"])
    if is_gated:
        lesson.module = module
        mark_imported(lesson, ["module_id"])
    if not file.is_draft and (withheld := lesson.imported.pop(WITHHELD, None)):
        version = lesson.versions.filter(pk=withheld).first()
        if version and not (lesson.published_id or lesson.is_archived):
            publication.republish(lesson, version)
