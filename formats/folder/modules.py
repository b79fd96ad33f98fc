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


def group_modules(
    tree: FileTree, lessons: Iterable[LessonFile], others: Iterable[str] = (), is_whole: bool = True
) -> list[ModuleFolder]:
    """The files at the top come first, then each subfolder.

    `others` names the files, such as quizzes, that make a module of a folder with no lesson.
    """
    stated = dict(_stated_modules(tree)) if is_whole else {}
    homes = {name: key for key, settings in stated.items() for name in settings.names("lessons")}
    grouped = defaultdict(list)
    for lesson in sorted(lessons, key=_rank):
        grouped[homes.get(lesson.key, lesson.module_key)].append(lesson)
    modules = [_module(tree, key, own, stated) for key, own in grouped.items()]
    if _are_numbered_straight_through(modules):
        modules = [replace(e, order=e.lessons[0].order if e.key else None) for e in modules]
    moved = {f"{name}.gift" for settings in stated.values() for name in settings.names("quizzes")}
    folders = {name.partition("/")[0] * ("/" in name) for name in set(others) - moved}
    modules += [_module(tree, key, [], stated) for key in {*folders, *stated} - grouped.keys()]
    return sorted(modules, key=lambda e: (bool(e.key) or e.order is not None, _rank(e)))


def _stated_modules(tree: FileTree) -> Iterator[tuple[str, Settings]]:
    """The folders whose module.yml says anything."""
    inside = (each for each in sorted(tree.root.iterdir()) if _is_plain_folder(each))
    for key, folder in [("", tree.root), *((tree.name_of(each), each) for each in inside)]:
        if (settings := tree.settings(folder, "module")).values:
            yield key, settings


def _is_plain_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink() and not path.name.startswith(".")


def _module(
    tree: FileTree, key: str, lessons: list[LessonFile], stated: dict[str, Settings]
) -> ModuleFolder:
    settings = stated.get(key) or tree.settings(tree.root / key, "module")
    title = settings.text("title") or title_from(key)
    requires = sorted({name.strip("/") for name in settings.names("requires")})
    order, quizzes = settings.number("order"), settings.names("quizzes")
    return ModuleFolder(key, title, order, lessons, requires, quizzes)


def _rank(item: LessonFile | ModuleFolder) -> tuple[Any, ...]:
    """By stated order, and then the rest by name, with 2 before 10."""
    return item.order is None, item.order or 0, _natural(item.key)


def _are_numbered_straight_through(modules: list[ModuleFolder]) -> bool:
    """Whether the lessons' numbers run on from module to module, and so order the modules too."""
    spans = []
    for module in modules:
        first, last = module.lessons[0].order, module.lessons[-1].order
        if module.order is not None or first is None or last is None:
            return False
        spans.append((first, last))
    return all(last < first for (_, last), (first, _) in pairwise(sorted(spans)))
