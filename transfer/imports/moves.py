"""Match a file to the lesson or quiz of its name that was moved, or made an assignment."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from posixpath import basename
from typing import TypeVar

from django.utils.translation import gettext as _

from courses.models import Course, Lesson, Quiz
from formats.base.errors import ImportRefused
from formats.folder.assignments import has_ending, without_ending
from transfer.imports.folder import CourseFolder
from transfer.imports.likeness import Likeness
from transfer.imports.rekey import KeyMap, module_of_quiz, quiz_files, with_book_parts

T = TypeVar("T", Lesson, Quiz)


def match_moved(course: Course, folder: CourseFolder) -> KeyMap:
    likeness, paths = Likeness(course), quiz_files(folder)
    files = {file.key: file for file in folder.lessons}
    lessons = _match(
        {file.key: module.key for module in folder.modules for file in module.lessons},
        course.lessons.select_related("module").defer("body"),
        lambda row, key: likeness.is_same_lesson(row, files[key]),
        folder,
    )
    quizzes = _match(
        {key: module_of_quiz(folder, key) for key in paths},
        course.quizzes.select_related("module"),
        lambda row, key: likeness.is_same_quiz(row, paths[key]),
        folder,
    )
    return KeyMap(with_book_parts(lessons | _renamed(course, folder), files), quizzes)


def _renamed(course: Course, folder: CourseFolder) -> dict[str, str]:
    """Map `tugas.assignment` to the row of the `tugas.md` that it has taken the place of."""
    present = {file.key for file in folder.lessons}
    shorter = {key: without_ending(key) for key in present if has_ending(key)}
    rows = course.lessons.filter(key__in=[*shorter, *shorter.values()]).only(
        "key", "kind", "course"
    )
    stored, matches = {row.key: row for row in rows}, {}
    for key, short in shorter.items():
        if key in stored or short not in stored:
            continue
        if stored[short].is_assignment and short in present:
            raise ImportRefused(_("Two files are both the lesson %(key)s.") % {"key": short})
        is_gone = folder.is_whole and folder.has_lost(short) and short not in present
        if stored[short].is_assignment or is_gone:
            matches[key] = short
    return matches


def _match(
    homes: Mapping[str, str],
    rows: Iterable[T],
    is_alike: Callable[[T, str], bool],
    folder: CourseFolder,
) -> dict[str, str]:
    """Map files' keys to rows' keys. `homes` has the key of each file's module."""
    stored: dict[str, str] = {}
    namesakes: dict[tuple[str, str], list[T]] = defaultdict(list)
    for row in rows:
        stored[row.key] = row.module.key if row.module else ""
        if row.key not in homes and row.key not in folder.unreadable_keys:
            namesakes[stored[row.key], basename(row.key)].append(row)
    matches = {}
    for key, home in homes.items():
        if key in stored and (stored[key] == home or folder.states_modules):
            continue
        found = namesakes[home, basename(key)]
        moved = [row for row in found if _path_in_module(row.key) == _path_in_module(key)]
        # An upload has no subfolders, so its file may be one that came from a deeper folder.
        likely = moved or ([] if folder.states_modules else found)
        if len(moved) != 1:
            likely = [row for row in likely if is_alike(row, key)] or moved
        if likely:
            matches[key] = likely[0].key
            found.remove(likely[0])
    return matches


def _path_in_module(key: str) -> str:
    return key.split("/", 1)[-1]
