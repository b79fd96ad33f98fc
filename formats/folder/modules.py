"""Group lessons into modules, and put both in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from natsort import natsort_keygen, ns

from formats.base.settings import Settings
from formats.base.tree import FileTree, title_from
from formats.folder.lessons import LessonFile

_natural = natsort_keygen(alg=ns.IGNORECASE)


@dataclass(frozen=True)
class ModuleFolder:
    # Empty for the files at the top of the course folder.
    key: str
    title: str
    order: float | None
    lessons: list[LessonFile]
    # The keys of the modules that a student must finish first.
    requires: list[str]
    # The keys of its quizzes that lie in other folders.
    quizzes: list[str]
    # It has a module.yml that is not empty.
    has_settings: bool


def group_modules(
    tree: FileTree, lessons: Iterable[LessonFile], others: Iterable[str] = (), is_whole: bool = True
) -> list[ModuleFolder]:
    """Group lessons into modules: the files at the top first, then each subfolder.

    `others` names the files, such as quizzes, that make a module of a folder with no lesson.
    """
    by_key = dict(_module_settings(tree)) if is_whole else {}
    homes = {name: key for key, settings in by_key.items() for name in settings.names("lessons")}
    grouped = defaultdict(list)
    for lesson in sorted(lessons, key=_rank):
        grouped[homes.get(lesson.key, lesson.module_key)].append(lesson)
    modules = [_module(tree, key, members, by_key) for key, members in grouped.items()]
    if _share_one_numbering(modules):
        modules = [replace(m, order=m.lessons[0].order if m.key else None) for m in modules]
    moved = {f"{name}.gift" for settings in by_key.values() for name in settings.names("quizzes")}
    folders = {name.partition("/")[0] * ("/" in name) for name in set(others) - moved}
    modules += [_module(tree, key, [], by_key) for key in {*folders, *by_key} - grouped.keys()]
    return sorted(modules, key=lambda m: (bool(m.key) or m.order is not None, _rank(m)))


def _module_settings(tree: FileTree) -> Iterator[tuple[str, Settings]]:
    """The key and settings of each folder whose module.yml is not empty."""
    inside = (path for path in sorted(tree.root.iterdir()) if _is_plain_folder(path))
    for key, folder in [("", tree.root), *((tree.name_of(path), path) for path in inside)]:
        if (settings := tree.settings(folder, "module")).values:
            yield key, settings


def _is_plain_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink() and not path.name.startswith(".")


def _module(
    tree: FileTree, key: str, lessons: list[LessonFile], by_key: dict[str, Settings]
) -> ModuleFolder:
    settings = by_key.get(key) or tree.settings(tree.root / key, "module")
    title = settings.text("title") or title_from(key)
    requires = sorted({name.strip("/") for name in settings.names("requires")})
    order, quizzes = settings.number("order"), settings.names("quizzes")
    return ModuleFolder(key, title, order, lessons, requires, quizzes, bool(settings.values))


def _rank(item: LessonFile | ModuleFolder) -> tuple[Any, ...]:
    """A sort key: by stated order, and then the rest by name, with 2 before 10."""
    return item.order is None, item.order or 0, _natural(item.key)


def _share_one_numbering(modules: list[ModuleFolder]) -> bool:
    """Whether the lessons' numbers run on from module to module, and so order the modules too."""
    spans = []
    for module in modules:
        first, last = module.lessons[0].order, module.lessons[-1].order
        if module.order is not None or first is None or last is None:
            return False
        spans.append((first, last))
    return all(last < first for (_, last), (first, _) in pairwise(sorted(spans)))
