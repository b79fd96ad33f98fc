"""The quizzes of a course folder. Each file is one quiz of the module in whose folder it lies."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.db import transaction
from django.utils.translation import gettext as _
from natsort import natsorted, ns

from content.questions import ReviewTime
from courses.models import Quiz
from formats.base.decode import read_bytes
from formats.base.errors import ImportRefused, KeptNote, UnreadableFile, skipped_note
from formats.folder.lessons import MAX_KEY
from formats.quiz_reader import is_quiz_file, read_quiz_file
from formats.quizzes.quiz_file import SETTINGS, QuizFile, QuizLocale, is_named_as_quiz
from transfer.exports.quizzes import export_quiz
from transfer.imports import registry
from transfer.imports.edits import EditMerger, mark_imported
from transfer.imports.registry import PartContext
from transfer.quizzes.lesson_names import LessonNames
from transfer.quizzes.merge import QuizChanges, QuizMerge, next_position
from transfer.quizzes.titles import default_title, quiz_summary, without_suffix


def store_quizzes(context: PartContext) -> None:
    rows = context.course.quizzes.select_for_update(of=["self"], no_key=True)
    quizzes = {quiz.key: quiz for quiz in rows}
    files, positions = _files_by_key(context), Counter[str]()
    lessons = LessonNames(context.course)
    for key, file in files.items():
        positions[module := _module_key(context, key)] += 1
        quiz = quizzes.get(key) or Quiz(course=context.course, key=key)
        if not (context.is_whole and _matches_export(context, quiz, file)):
            _store_or_skip(context, quiz, file, positions[module], lessons)
        elif quiz.images.exists():
            with suppress(UnreadableFile):  # storing them again mends a damaged one
                context.assets.store_quiz_pictures(quiz, _read(context, file).pictures)
    if context.is_whole:
        for key in sorted(quizzes.keys() - {*files, *context.unreadable}):
            _retire(quizzes[key], context.edits)


def _files_by_key(context: PartContext) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for file in context.files:
        name = context.tree.name_of(file)
        if len(key := without_suffix(name)) > MAX_KEY:
            problem = _("%(file)s: the path is longer than %(count)d characters.")
            raise ImportRefused(problem % {"file": name, "count": MAX_KEY})
        if files.setdefault(key, file) != file:
            raise ImportRefused(_("Two files are both the quiz %(key)s.") % {"key": key})
    return {key: files[key] for key in natsorted(files, alg=ns.IGNORECASE)}


def _module_key(context: PartContext, key: str) -> str:
    return context.moved.get(key, key.partition("/")[0] if "/" in key else "")


def _matches_export(context: PartContext, quiz: Quiz, file: Path) -> bool:
    """Whether the file equals the quiz's export, which leaves nothing to change or report."""
    if quiz.pk is None or quiz.module.key != _module_key(context, quiz.key):
        return False
    try:
        return read_bytes(file) == export_quiz(quiz)
    except UnreadableFile:
        return False


def _store_or_skip(
    context: PartContext, quiz: Quiz, file: Path, position: int, lessons: LessonNames
) -> None:
    name, notes = context.tree.name_of(file), context.edits.notes
    if quiz.pk and not quiz.imported and not context.edits.overwrite:
        cause = _("A quiz of this name was made in the admin.")
        notes.append(KeptNote(skipped_note(name, f"{cause} {context.edits.how_to_overwrite}")))
        return
    edits = replace(context.edits, notes=[])
    try:
        with transaction.atomic():
            changes = _store(context, quiz, file, position, edits, lessons)
    except UnreadableFile as error:
        if context.is_alone:
            raise ImportRefused(f"{name}: {error}") from None
        notes.append(skipped_note(name, error))
        return
    if changes != QuizChanges() or not context.is_whole:
        notes.append(f"{name}: {quiz_summary(quiz, changes)}")
    notes += edits.notes


def _store(
    context: PartContext,
    quiz: Quiz,
    file: Path,
    position: int,
    edits: EditMerger,
    lessons: LessonNames,
) -> QuizChanges:
    name, course = context.tree.name_of(file), context.course
    source = _read(context, file)
    module = course.modules.get(key=_module_key(context, quiz.key))
    values = {field: getattr(Quiz(), field) for field in SETTINGS} | {
        "module_id": module.pk,
        "title": default_title(PurePosixPath(quiz.key).name, module),
        "is_published": True,
    }
    if context.is_whole or quiz.pk is None:
        values["position"] = position if context.is_whole else next_position(module)
    if not (is_graded := source.settings.get("is_graded", True)):
        values["review"] = ReviewTime.AT_ONCE
    if quiz.pk:
        # A setting that no import has seen, and that is at its default, was not edited.
        unseen = (field for field in SETTINGS if field not in quiz.imported)
        mark_imported(quiz, [field for field in unseen if getattr(quiz, field) == values[field]])
        # The default for showing answers is for new quizzes: a stored one keeps its setting.
        if quiz.is_graded == is_graded and not quiz.imported.get("states_review"):
            del values["review"]
    quiz.imported["states_review"] = "review" in source.settings
    merge = QuizMerge(quiz, name, edits)
    merge.save_settings(values | source.settings)
    changes = merge.run(source, lessons)
    context.assets.store_quiz_pictures(quiz, source.pictures)
    return changes


def _read(context: PartContext, file: Path) -> QuizFile:
    course = context.course
    return read_quiz_file(file, QuizLocale(course.language, course.zone), context.tree)


def _retire(quiz: Quiz, edits: EditMerger) -> None:
    """Unpublish a quiz whose file is gone."""
    if not quiz.imported:
        note = _("%(name)s: kept, because it was written in the admin.")
        edits.notes.append(note % {"name": quiz.key})
    elif quiz.is_published:
        edits.merge(quiz, quiz.key, {"is_published": False})
        quiz.save(update_fields=["is_published", "imported"])
        if not quiz.is_published:
            note = _("%(name)s: the quiz was unpublished, because its file is gone.")
            edits.notes.append(note % {"name": quiz.key})


registry.register_part(
    lambda path: is_named_as_quiz(path.name), store_quizzes, makes_module=True, holds=is_quiz_file
)
