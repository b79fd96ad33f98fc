"""Read a course folder into plain values. Nothing here touches the database."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from content.limits import LESSON_SUFFIXES
from formats.base.errors import ImportRefused, LeftOutNote, UnreadableFile, skipped_note
from formats.base.progress import Progress, Stage
from formats.base.settings import Settings, settings_notes
from formats.base.tree import FileTree, says_nothing, title_from, without_language
from formats.base.values import keyword
from formats.documents.kinds import is_document, is_housekeeping, unsupported_error
from formats.documents.sandbox import SandboxedReader, ScratchFolder
from formats.folder.assignments import without_ending
from formats.folder.documents import book_key_of, document_keys, read_document, sidecar_settings
from formats.folder.lessons import LessonFile, lesson_key, named_files, read_lesson
from formats.folder.modules import CATEGORY_FILES, ModuleFolder, group_modules
from formats.folder.order import is_about_the_files, is_front_page
from formats.folder.quiz_documents import has_answer_key, is_quiz, write_as_quiz
from formats.quiz_reader import SUFFIX
from text.clean import clean
from transfer.imports.attachments import with_linked_files
from transfer.imports.registry import makes_module, part_for

LONGEST_DESCRIPTION = 2000

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_SETTINGS_FILES = ("course.yml", "course.yaml", "module.yml", "module.yaml", *CATEGORY_FILES)
# By their names in course.yml, the course's fields that are true or false.
_FLAGS = {"certificate": "has_certificate", "certificate_waits_for_drafts": "waits_for_drafts"}
_SETTINGS = ("title", "description", "language", "timezone", *_FLAGS)
_LANGUAGES = {
    **dict.fromkeys(["id", "indonesia", "indonesian", "bahasa indonesia"], "id"),
    **dict.fromkeys(["en", "english", "inggris", "bahasa inggris"], "en"),
}
_ZONES = {"wib": "Asia/Jakarta", "wita": "Asia/Makassar", "wit": "Asia/Jayapura"}


@dataclass
class CourseFolder:
    tree: FileTree
    # Only what course.yml states, by the course's field names.
    settings: dict[str, Any]
    # Its own and those of the folders around it, or an archive's. One may do for a title.
    names: list[str]
    modules: list[ModuleFolder] = field(default_factory=list)
    # False for a single file, whose import leaves the other lessons alone.
    is_whole: bool = True
    # Its module.yml files hold for the modules that are stored already, too.
    states_modules: bool = True
    # As in `PackagePlan`.
    origin: str = ""
    # As in `ImportSource`.
    archive: str = ""
    # Quizzes, tables and whatever else has called `register_part`.
    other_files: list[Path] = field(default_factory=list)
    unreadable_keys: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    # Of the documents that were read. A shorter edition of a book leaves parts behind.
    document_keys: set[str] = field(default_factory=set)
    # The keys of the documents that are quizzes with faults, whose earlier versions stay.
    unreadable_quizzes: set[str] = field(default_factory=set)
    # These hold the quiz files that stand for documents.
    scratch: list[ScratchFolder] = field(default_factory=list)

    @property
    def lessons(self) -> list[LessonFile]:
        return [lesson for module in self.modules for lesson in module.lessons]

    @property
    def is_named_by_subject(self) -> bool:
        """Whether its name will do as a title, unlike “en”, “docs” or “ml-en”."""
        name = self.names[0]
        return not says_nothing(name) and (not self.is_whole or name == without_language(name))

    def guess_title(self, slug: str) -> str:
        """A new course's title: the folder's name, or else what its files call it."""
        if self.is_named_by_subject:
            return title_from(self.names[0]) or slug
        pages = [lesson for lesson in self.lessons if is_front_page(lesson.key)]
        # A page of credits is often headed by the name of the work.
        pages += [e for e in self.lessons if "/" not in e.key and is_about_the_files(e.key)]
        titles = [e.title for e in pages if not is_front_page(e.title)]
        titles = [title for title in titles if not any(map(is_about_the_files, title.split()))]
        titles += [title_from(without_language(e)) for e in self.names if not says_nothing(e)]
        return next(filter(None, titles), title_from(slug))

    def has_lost(self, key: str) -> bool:
        """Whether the file of a lesson that was not read is gone, and not merely unreadable."""
        if not self.is_whole:
            return book_key_of(key) in self.document_keys
        return not {key, book_key_of(key)} & self.unreadable_keys


def read_folder(
    path: Path,
    default_timezone: str,
    known_modules: Collection[str] = (),
    only_adds: bool = False,
    progress: Progress | None = None,
) -> CourseFolder:
    """Read a folder, or one of its files. Raises `ImportRefused` with the file and the cause."""
    if not os.path.exists(path):  # noqa: PTH110  (pathlib's raises on an overlong name)
        raise ImportRefused(_("There is no folder or file at %(path)s.") % {"path": path})
    path = path.resolve()
    is_whole = path.is_dir() and not only_adds
    tree = FileTree(path if path.is_dir() else _root_of(path, known_modules))
    stated = tree.settings(path, "course").resolve(_SETTINGS) if is_whole else Settings("", {})
    settings, names = _course_settings(stated), [path.stem, *(e.name for e in path.parents)]
    folder = CourseFolder(tree, settings, names, is_whole=is_whole, states_modules=is_whole)
    files = list(_lesson_files(tree, tree.files() if path.is_dir() else [path], folder))
    zone = ZoneInfo(settings.get("timezone", default_timezone))
    lessons = _read_markdown(folder, files, zone)
    documents = _documents(folder, files, lessons)
    if path.is_dir():
        documents = {file: key for file, key in documents.items() if not is_housekeeping(file)}
    read = _read_documents(folder, documents, zone, progress or Progress())
    lessons = _with_distinct_keys([*lessons, *read])
    sources = {lesson_key(tree, file): file for file in filter(_is_markdown, files)}
    quizzes = {e.document or sources[e.key]: e for e in lessons if is_quiz(e)}
    lessons = [
        lesson for lesson in lessons if (lesson.document or sources.get(lesson.key)) not in quizzes
    ]
    lessons = with_linked_files(tree, lessons, lambda e: e in quizzes or _is_private(tree, e))
    for file, quiz in quizzes.items():
        _add_quiz(folder, file, quiz)
    _add_notes(folder, lessons, [file for file in files if file not in documents])
    if not lessons and not folder.unreadable_keys and any(_modules_of_parts(folder)):
        # Quizzes alone can start a course, but must not unpublish the lessons of one.
        if known_modules:
            folder.is_whole, folder.settings = False, {}
    elif not lessons and (is_whole or not folder.other_files):
        problem = _("%(path)s holds no lesson that can be read.") % {"path": path}
        raise ImportRefused(" ".join([problem, *folder.notes[:3]]))
    folder.modules, guesses = group_modules(tree, lessons, _modules_of_parts(folder), path.is_dir())
    by_file = {lesson.settings.file: lesson.settings for lesson in lessons}
    every = [stated, *(module.settings for module in folder.modules), *by_file.values()]
    folder.notes += [*settings_notes(every), *guesses]
    return folder


def _modules_of_parts(folder: CourseFolder) -> Iterator[str]:
    for file in folder.other_files:
        if makes_module(name := folder.tree.name_of(file), file):
            yield name


def _root_of(file: Path, known_modules: Collection[str]) -> Path:
    """The root for a single file. One in a module's folder, or in `fallbacks`, keeps its key."""

    def is_claimed_in(folder: Path) -> bool:
        inside = file.relative_to(folder.parent).as_posix()
        return part_for(inside) is not None and part_for(file.name) is None

    named = (parent for parent in file.parents if parent.name)
    return next((e for e in named if e.name in known_modules or is_claimed_in(e)), file).parent


def stated_language(settings: Settings) -> str:
    """The code of the language that the settings name, or ""."""
    if not (language := keyword(settings.text("language"))):
        return ""
    if not (code := _LANGUAGES.get(re.split("[-_]", language)[0])):
        raise settings.refuse("language", _("id or en"))
    return code


def _course_settings(settings: Settings) -> dict[str, Any]:
    stated = {
        "title": settings.text("title"),
        "description": settings.lines("description", LONGEST_DESCRIPTION),
    }
    stated["language"] = stated_language(settings)
    if zone := keyword(settings.text("timezone")):
        zones = {name.lower(): name for name in available_timezones()} | _ZONES
        if zone not in zones:
            raise settings.refuse("timezone", _("a time zone like Asia/Jakarta"))
        stated["timezone"] = zones[zone]
    flags = {field: settings.flag(name) for name, field in _FLAGS.items() if settings.text(name)}
    return {name: value for name, value in stated.items() if value} | flags


def _lesson_files(tree: FileTree, files: list[Path], folder: CourseFolder) -> Iterator[Path]:
    for file in files:
        if not tree.holds(file):
            cause = _("It is not an ordinary file inside the folder.")
            folder.notes.append(skipped_note(tree.name_of(file), cause))
        elif part_for(tree.name_of(file), file):
            folder.other_files.append(file)
        elif not _is_picture_or_settings(file):
            yield file


def _is_private(tree: FileTree, file: Path) -> bool:
    """Whether no link may hand a file out: a quiz's answers, settings or a lesson's source."""
    is_source = _is_markdown(file) or _is_settings(file)
    return is_source or part_for(tree.name_of(file), file) is not None


def _is_picture_or_settings(file: Path) -> bool:
    return file.suffix.lower() in _PICTURE_SUFFIXES or _is_settings(file)


def _is_settings(file: Path) -> bool:
    is_beside = file.suffix in (".yml", ".yaml") and file.with_suffix("").is_file()
    return is_beside or file.name.lower() in _SETTINGS_FILES


def _is_markdown(file: Path) -> bool:
    return file.suffix.lower() in LESSON_SUFFIXES


def _read_markdown(folder: CourseFolder, files: list[Path], zone: ZoneInfo) -> list[LessonFile]:
    lessons = []
    for file in filter(_is_markdown, files):
        try:
            lessons.append(read_lesson(folder.tree, file, zone))
        except UnreadableFile as error:
            _skip(folder, file, lesson_key(folder.tree, file), error)
    return lessons


def _documents(
    folder: CourseFolder, files: list[Path], lessons: list[LessonFile]
) -> dict[Path, str]:
    """Map the documents to their keys, except those that a lesson names as attachments."""
    tree = folder.tree
    found = [file for file in files if not _is_markdown(file) and is_document(file)]
    named = {path for lesson in lessons for path in lesson.attachments.values()}
    for file in found:
        stated = named_files(tree, lesson_key(tree, file), sidecar_settings(tree, file))
        named.update(path for path in stated.values() if path and path != file)
    # Only what a part knew by its content, so that a lesson can offer the glossary's own file.
    folder.other_files = [
        file for file in folder.other_files if file not in named or part_for(tree.name_of(file))
    ]
    taken = {lesson.key for lesson in lessons} | folder.unreadable_keys
    return document_keys(tree, (file for file in found if file not in named), taken)


def _read_documents(
    folder: CourseFolder, documents: dict[Path, str], zone: ZoneInfo, progress: Progress
) -> Iterator[LessonFile]:
    if documents:
        progress.begin(Stage.READING, len(documents))
    with closing(SandboxedReader()) as reader:
        for file, key in documents.items():
            try:
                yield from read_document(reader, folder.tree, file, key, zone)
                folder.document_keys.add(key)
            except UnreadableFile as error:
                _skip(folder, file, key, error)
            progress.advance()


def _add_quiz(folder: CourseFolder, source: Path, lesson: LessonFile) -> None:
    """Put a quiz file in the place of a document. A lesson that it was before is withdrawn."""
    tree, name, scratch = folder.tree, folder.tree.name_of(source), ScratchFolder()
    folder.document_keys.add(lesson.key)
    try:
        if any(SUFFIX.sub("", tree.name_of(file), 1) == lesson.key for file in folder.other_files):
            raise UnreadableFile(_("Two files are both the quiz %(key)s.") % {"key": lesson.key})
        file, notes = write_as_quiz(lesson, scratch.path.resolve())
    except UnreadableFile as error:
        folder.notes.append(skipped_note(name, error))
        folder.unreadable_quizzes.add(lesson.key)
        return
    note = _("It holds questions and their answers, so it was read as a quiz.")
    folder.notes += [*lesson.notes, *(type(e)(f"{name}: {e}") for e in (note, *notes))]
    folder.tree = replace(tree, aliases={**tree.aliases, file: f"{lesson.key}.gift"})
    folder.other_files.append(file)
    folder.scratch.append(scratch)


def _skip(folder: CourseFolder, file: Path, key: str, cause: UnreadableFile) -> None:
    folder.unreadable_keys |= {key, without_ending(key)}
    folder.notes.append(skipped_note(folder.tree.name_of(file), cause))


def _with_distinct_keys(lessons: list[LessonFile]) -> list[LessonFile]:
    by_key: dict[str, LessonFile] = {}
    for lesson in lessons:
        if by_key.setdefault(lesson.key, lesson) is not lesson:
            raise ImportRefused(_("Two files are both the lesson %(key)s.") % {"key": lesson.key})
    return lessons


def _add_notes(folder: CourseFolder, lessons: list[LessonFile], files: list[Path]) -> None:
    attached = {path for lesson in lessons for path in lesson.attachments.values()}
    for file in files:
        if file not in attached and not _is_markdown(file):
            folder.notes.append(skipped_note(folder.tree.name_of(file), unsupported_error(file)))
    for lesson in lessons:
        folder.notes += lesson.notes
        if not lesson.is_draft and has_answer_key(lesson):
            note = _("%(file)s: it holds an answer key, which students can read.")
            folder.notes.append(note % {"file": lesson.key})
        if missing := [name for name, path in lesson.pictures.items() if path is None]:
            folder.notes.append(_missing_pictures(lesson.key, missing))


def _missing_pictures(file: str, names: list[str]) -> str:
    listed = ", ".join(clean(name[:60]) for name in names[:3]) + " …" * (len(names) > 3)
    note = _("%(file)s: pictures that are not in the folder are not shown: %(names)s")
    return LeftOutNote(note % {"file": file, "names": listed})
