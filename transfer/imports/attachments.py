"""Decide which files of a course folder each lesson offers for download, and store them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _

from common.storage import FileWriter, storage_errors
from content.limits import MAX_ATTACHMENT_BYTES
from courses.attachments import set_attachments
from courses.models import Lesson
from formats.base.errors import ImportRefused
from formats.base.tree import FileTree
from formats.folder.lessons import LessonFile, lesson_key


def with_linked_files(
    tree: FileTree, lessons: list[LessonFile], is_private: Callable[[Path], bool]
) -> list[LessonFile]:
    """Attach the files that lessons link to, except other lessons', which may not be open yet."""
    originals = {(e.key, e.document or e.attachments.get(e.original)) for e in lessons}

    def is_lesson(file: Path) -> bool:
        return any((key, file) in originals for key in (lesson_key(tree, file), tree.name_of(file)))

    def attach_links(lesson: LessonFile) -> LessonFile:
        linked = (file for file in lesson.linked if not is_private(file) and not is_lesson(file))
        return _attach(tree, lesson, [*lesson.attachments.values(), *linked])

    return [attach_links(lesson) for lesson in lessons]


def store_attachments(lesson: Lesson, file: LessonFile, put: FileWriter) -> None:
    # A text that is kept as edited in the admin keeps the files that it speaks of.
    if lesson.body != file.body:
        return
    try:
        set_attachments(lesson, file.attachments, file.original, put)
    except storage_errors() as error:
        problem = _("%(file)s could not be stored: %(cause)s.")
        raise ImportRefused(problem % {"file": file.key, "cause": error}) from None


def _attach(tree: FileTree, lesson: LessonFile, files: Iterable[Path]) -> LessonFile:
    attachments, notes = {}, list(lesson.notes)
    for file in dict.fromkeys(files):
        if file.stat().st_size <= MAX_ATTACHMENT_BYTES:
            attachments[tree.name_of(file)] = file
        else:
            note = _("%(file)s is not attached to %(lesson)s, because it is larger than 500 MB.")
            notes.append(note % {"file": tree.name_of(file), "lesson": lesson.key})
    return replace(lesson, attachments=attachments, notes=notes)
