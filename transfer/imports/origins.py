"""Keep apart the items of two backups or cartridges, whose ids are unique only within each."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from courses.models import Course, Lesson, Module, Quiz
from formats.packages.plan import short_id
from transfer.imports.edits import ORIGIN, Row, is_as_imported, origin_of
from transfer.imports.folder import CourseFolder
from transfer.imports.likeness import Likeness
from transfer.imports.rekey import KeyMap, quiz_files

T = TypeVar("T", Lesson, Quiz)


@dataclass(frozen=True)
class PackageMatch:
    origin: str
    keys: KeyMap
    # Whether it is the package that made the rows which name no package.
    claims_unmarked: bool


def match_package(course: Course, folder: CourseFolder) -> PackageMatch:
    """Tell which stored rows are a package's own, and lengthen the keys that others have."""
    lessons = {row.key: row for row in course.lessons.all()}
    quizzes = {row.key: row for row in course.quizzes.all()}
    modules = {row.key: row for row in course.modules.all()}
    origin, claims_unmarked = _identify(course, folder, lessons, quizzes)
    own = {origin, ""} if claims_unmarked else {origin}

    def renamed(
        keys: Collection[str], rows: Mapping[str, Lesson | Quiz | Module]
    ) -> dict[str, str]:
        longer = {key: f"{key}-{short_id(origin)}" for key in keys}
        taken = {key for key, row in rows.items() if not row.imported or _package(row) not in own}
        return {key: other for key, other in longer.items() if other in rows or key in taken}

    keys = KeyMap(
        renamed({*(file.key for file in folder.lessons), *folder.unreadable_keys}, lessons),
        renamed({*quiz_files(folder), *folder.unreadable_keys}, quizzes),
        renamed([module.key for module in folder.modules], modules),
    )
    return PackageMatch(origin, keys, claims_unmarked)


def claim_unmarked(course: Course, folder: CourseFolder, origin: str) -> None:
    """Mark what an earlier import of a package left in its modules without naming the package."""
    modules = [module.key for module in folder.modules]
    for rows in (course.lessons, course.quizzes):
        unmarked = rows.exclude(imported={}).exclude(imported__has_key=ORIGIN)
        found = unmarked.filter(module__key__in=modules).exclude(key__contains="/")
        for row in found.select_for_update(of=["self"], no_key=True):
            row.imported[ORIGIN] = origin
            row.save(update_fields=["imported"])


def _identify(
    course: Course, folder: CourseFolder, lessons: dict[str, Lesson], quizzes: dict[str, Quiz]
) -> tuple[str, bool]:
    """The origin that a package goes by in this course, and whether unmarked rows are its own."""
    origin, likeness = folder.origin, Likeness(course)
    known = {_package(row) for rows in (lessons, quizzes) for row in rows.values()}
    kin = {other for other in known if _family(other) == _family(origin) and origin not in known}
    votes = defaultdict(list)
    for other in {"", *kin}:
        for file in folder.lessons:
            if lesson := _row_of(other, file.key, lessons):
                votes[other].append(likeness.is_same_lesson(lesson, file))
        for key, path in quiz_files(folder).items():
            if quiz := _row_of(other, key, quizzes):
                votes[other].append(likeness.is_same_quiz(quiz, path))
    alike = {other: sum(found) for other, found in votes.items() if 2 * sum(found) >= len(found)}
    named_the_course = not origin_of(course) and is_as_imported(
        course, "title", folder.guess_title(course.slug)
    )
    best = max(sorted(kin & alike.keys()), key=alike.__getitem__, default=origin)
    return best, "" in alike or named_the_course


def _row_of(origin: str, key: str, rows: Mapping[str, T]) -> T | None:
    found = rows.get(f"{key}-{short_id(origin)}") or rows.get(key)
    return found if found and found.imported and _package(found) == origin else None


def _package(row: Row) -> str:
    """The origin of the package that made a row. Empty if none is known to have."""
    return origin_of(row) if ":" in origin_of(row) else ""


def _family(origin: str) -> str:
    return origin.partition(":")[0]
