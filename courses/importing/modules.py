"""Group lessons into modules, and put both in order."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from natsort import natsort_keygen, ns

from courses.importing.lessons import LessonFile
from courses.importing.tree import Tree, title_from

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


def group_modules(
    tree: Tree, lessons: Iterable[LessonFile], others: Iterable[str] = ()
) -> list[ModuleFolder]:
    """The files at the top come first, then each subfolder. `others` may have no lesson."""
    grouped = defaultdict(list)
    for lesson in sorted(lessons, key=_rank):
        grouped[lesson.module_key].append(lesson)
    modules = [_module(tree, key, own) for key, own in grouped.items()]
    if _are_numbered_straight_through(modules):
        modules = [replace(each, order=each.lessons[0].order) for each in modules]
    modules += [_module(tree, key, []) for key in set(others) - grouped.keys()]
    return sorted(modules, key=lambda each: (bool(each.key), _rank(each)))


def _module(tree: Tree, key: str, lessons: list[LessonFile]) -> ModuleFolder:
    settings = tree.settings(tree.root / key, "module")
    title = settings.text("title") or title_from(key)
    requires = sorted({name.strip("/") for name in settings.names("requires")})
    return ModuleFolder(key, title, settings.number("order"), lessons, requires)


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
