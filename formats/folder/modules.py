"""Group lessons into modules, and put both in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused
from formats.base.settings import Settings
from formats.base.tree import FileTree, title_from
from formats.folder.lessons import LessonFile
from formats.folder.order import (
    Contents,
    Entry,
    arrange,
    by_usual_place,
    find_contents,
    is_about_the_files,
)

CATEGORY_FILES = ("_category_.json", "_category_.yml")
SETTINGS = ("title", "order", "requires", "lessons", "quizzes")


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
    settings: Settings

    @property
    def has_settings(self) -> bool:
        """Whether it has a module.yml that is not empty."""
        return bool(self.settings.values or self.settings.unknown)


def group_modules(
    tree: FileTree, lessons: Sequence[LessonFile], others: Iterable[str], is_whole: bool
) -> tuple[list[ModuleFolder], list[str]]:
    """Group lessons into modules, and say which order was guessed.

    `others` names the files, such as quizzes, that make a module of a folder with no lesson.
    """
    by_key = dict(_module_settings(tree)) if is_whole else {}
    homes = {name: key for key, settings in by_key.items() for name in settings.names("lessons")}
    grouped = defaultdict[str, dict[str, LessonFile]](dict)
    for lesson in lessons:
        grouped[homes.get(lesson.key, lesson.module_key)][lesson.key] = lesson
    contents, modules, notes = find_contents(lessons), [], []
    for key, members in grouped.items():
        keys, basis = arrange([Entry(e.key, e.title, e.order) for e in members.values()], contents)
        modules.append(_module(tree, key, [members[name] for name in keys], by_key))
        if basis:
            note = _("%(folder)s/: the lessons were ordered %(basis)s. Set “order” to change that.")
            notes.append(note % {"folder": key, "basis": basis})
    if _share_one_numbering([module for module in modules if not _is_credits(module)]):
        modules = [replace(m, order=m.lessons[0].order if m.key else m.order) for m in modules]
    moved = {f"{name}.gift" for settings in by_key.values() for name in settings.names("quizzes")}
    folders = {name.partition("/")[0] * ("/" in name) for name in set(others) - moved}
    modules += [_module(tree, key, [], by_key) for key in {*folders, *by_key} - grouped.keys()]
    modules, basis = _in_order(modules, contents)
    if basis:
        note = _("The modules were ordered %(basis)s. Set “order” in module.yml to change that.")
        notes.append(note % {"basis": basis})
    return modules, notes


def _in_order(
    modules: list[ModuleFolder], contents: list[Contents]
) -> tuple[list[ModuleFolder], str]:
    """Sort modules. The files at the top come first, unless they are only credits."""
    homes = {lesson.key: module.key for module in modules for lesson in module.lessons}
    tables = [replace(table, keys=[homes[key] for key in table.keys]) for table in contents]
    top = [module for module in modules if not module.key and module.order is None]
    rest = {module.key: module for module in modules if module.key or not top}
    keys, basis = arrange([Entry(m.key, m.title, m.order) for m in rest.values()], tables)
    if top and rest and _is_credits(top[0]):
        return [*(rest[key] for key in keys), *top], basis or by_usual_place()
    return [*top, *(rest[key] for key in keys)], basis


def _is_credits(module: ModuleFolder) -> bool:
    is_placed = any(e.order is not None or not is_about_the_files(e.key) for e in module.lessons)
    return not (module.key or is_placed) and bool(module.lessons)


def _module_settings(tree: FileTree) -> Iterator[tuple[str, Settings]]:
    """The key and settings of each folder whose module.yml is not empty."""
    inside = (path for path in sorted(tree.root.iterdir()) if _is_plain_folder(path))
    for key, folder in [("", tree.root), *((tree.name_of(path), path) for path in inside)]:
        if (settings := tree.settings(folder, "module")).values:
            yield key, settings.resolve(SETTINGS)


def _is_plain_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink() and not path.name.startswith(".")


def _module(
    tree: FileTree, key: str, lessons: list[LessonFile], by_key: dict[str, Settings]
) -> ModuleFolder:
    settings = by_key.get(key) or tree.settings(tree.root / key, "module").resolve(SETTINGS)
    category = _category(tree, key)
    title = settings.text("title") or category.text("label") or title_from(key)
    requires = sorted({name.strip("/") for name in settings.names("requires")})
    order, quizzes = settings.number("order"), settings.names("quizzes")
    order = category.number("position") if order is None else order
    return ModuleFolder(key, title, order, lessons, requires, quizzes, settings)


def _category(tree: FileTree, key: str) -> Settings:
    """What Docusaurus says of a folder. Its JSON is YAML too."""
    file = next(filter(None, (tree.find(f"{key}/{name}") for name in CATEGORY_FILES if key)), None)
    with suppress(ImportRefused):  # another tool's file is only a hint
        if file:
            return tree.settings_in(file)
    return Settings("", {})


def _share_one_numbering(modules: list[ModuleFolder]) -> bool:
    """Whether the lessons' numbers run on from module to module, and so order the modules too."""
    spans = []
    for module in modules:
        first, last = module.lessons[0].order, module.lessons[-1].order
        if module.order is not None or first is None or last is None:
            return False
        spans.append((first, last))
    return all(last < first for (_, last), (first, _) in pairwise(sorted(spans)))
