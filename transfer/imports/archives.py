"""Keep apart the files of two zipped folders that have nothing in common but a path."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from courses.models import Course, Lesson, Quiz
from formats.folder.documents import book_key_of
from formats.folder.lessons import MAX_KEY, LessonFile
from formats.packages.plan import short_id
from transfer.imports.folder import CourseFolder
from transfer.imports.likeness import Likeness
from transfer.imports.rekey import KeyMap, quiz_files, with_book_parts

T = TypeVar("T", Lesson, Quiz)

# In a row's `imported`: the archive that last brought it, and its key in there.
ARCHIVE, PATH = "archive", "archive_path"
# Two versions of a text that is shorter may have no word in common.
FEW_WORDS = 20


def match_archive(course: Course, folder: CourseFolder, moved: KeyMap) -> KeyMap:
    """Add to `moved` a longer key for each file whose path an unrelated archive has taken."""
    likeness, paths = Likeness(course), quiz_files(folder)
    files = {file.key: file for file in folder.lessons}

    def is_version(lesson: Lesson, file: LessonFile) -> bool:
        is_short = min(len(lesson.body.split()), len(file.body.split())) < FEW_WORDS
        return (is_short and lesson.title == file.title) or likeness.is_same_lesson(lesson, file)

    lessons, quizzes = _brought(course.lessons.all(), files), _brought(course.quizzes.all(), paths)
    votes = defaultdict(list)
    for lesson in _of_others(lessons, folder):
        votes[lesson.imported[ARCHIVE]].append(is_version(lesson, files[lesson.imported[PATH]]))
    for quiz in _of_others(quizzes, folder):
        votes[quiz.imported[ARCHIVE]].append(
            likeness.is_same_quiz(quiz, paths[quiz.imported[PATH]])
        )
    kin = {name: sum(found) for name, found in votes.items() if 2 * sum(found) >= len(found)}

    def rank(row: Lesson | Quiz) -> tuple[bool, int]:
        return row.imported[ARCHIVE] == folder.archive, kin.get(row.imported[ARCHIVE], 0)

    apart = _keys(lessons, rank, folder.archive)
    firsts = {
        e: key for e, key in apart.items() if (book := book_key_of(e)) == e or book not in apart
    }
    keys = KeyMap(
        with_book_parts({**moved.lessons, **firsts}, files),
        {**moved.quizzes, **_keys(quizzes, rank, folder.archive)},
    )
    return replace(keys, modules=_module_keys(folder, keys))


def mark_archive(course: Course, folder: CourseFolder, keys: KeyMap) -> None:
    """Name the archive in the rows of its files, once the folder has been rekeyed and stored."""
    for rows, held, renamed in (
        (course.lessons, [file.key for file in folder.lessons], keys.lessons),
        (course.quizzes, list(quiz_files(folder)), keys.quizzes),
    ):
        paths = {stored: path for path, stored in renamed.items()}
        found = rows.filter(key__in=held).exclude(imported={})
        for pk, key, imported in found.values_list("pk", "key", "imported"):
            marks = {ARCHIVE: folder.archive, PATH: paths.get(key, key)}
            rows.filter(pk=pk).update(imported=imported | marks)


def _brought(rows: Iterable[T], paths: Collection[str]) -> list[T]:
    return [row for row in rows if row.imported.get(PATH) in paths]


def _of_others(rows: Iterable[T], folder: CourseFolder) -> list[T]:
    return [row for row in rows if row.imported[ARCHIVE] != folder.archive]


def _keys(rows: Iterable[T], rank: Callable[[T], tuple[bool, int]], name: str) -> dict[str, str]:
    """Map each path to the row of the closest archive, or to a new key if none is related."""
    keys = {}
    for row in sorted(rows, key=rank):
        path = row.imported[PATH]
        if any(rank(row)):
            keys[path] = row.key
        elif row.key == path:
            keys[path] = f"{path[: MAX_KEY - 11]}-{short_id(name)}"
    return {path: key for path, key in keys.items() if key != path}


def _module_keys(folder: CourseFolder, keys: KeyMap) -> dict[str, str]:
    """Keep a module.yml from retitling the module of the archive that had its folder's name."""
    renamed: dict[str, str] = {}
    for module in folder.modules:
        for file in module.lessons:
            key = keys.lessons.get(file.key, "")
            if module.has_settings and key.startswith(f"{file.key}-"):
                ending = key.removeprefix(file.key)
                renamed.setdefault(module.key, f"{module.key or 'module'}{ending}")
    return renamed
