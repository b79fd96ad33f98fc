"""Give a folder's lessons, quizzes and modules the keys that they are stored under."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote

from content.markup.document import Document
from content.markup.links import path_in_folder
from formats.folder.documents import book_key_of
from formats.folder.lessons import LessonFile
from formats.folder.modules import ModuleFolder
from formats.quiz_reader import SUFFIX
from transfer.imports.folder import CourseFolder
from transfer.imports.registry import makes_module


@dataclass(frozen=True)
class KeyMap:
    """The stored keys that differ from the folder's own, by those."""

    lessons: Mapping[str, str]
    quizzes: Mapping[str, str]
    modules: Mapping[str, str] = field(default_factory=dict)


def quiz_files(folder: CourseFolder) -> dict[str, Path]:
    names = {file: folder.tree.name_of(file) for file in folder.other_files}
    return {
        SUFFIX.sub("", name, 1): file for file, name in names.items() if makes_module(name, file)
    }


def module_of_quiz(folder: CourseFolder, key: str) -> str:
    claiming = (module.key for module in folder.modules if key in module.quizzes)
    return next(claiming, key.partition("/")[0] if "/" in key else "")


def with_book_parts(keys: Mapping[str, str], files: Iterable[str]) -> dict[str, str]:
    """Add the keys of a book's new parts, which go with its first."""
    books = {key: book_key_of(key) for key in files}
    parts = {key: keys[e] + key.removeprefix(e) for key, e in books.items() if e in keys}
    return {**parts, **keys}


def rekey(folder: CourseFolder, keys: KeyMap) -> None:
    if not (keys.lessons or keys.quizzes or keys.modules):
        return
    files = quiz_files(folder)
    homes = {keys.quizzes.get(key, key): module_of_quiz(folder, key) for key in files}
    paths = {
        f"{file.key}.md": f"{keys.lessons.get(file.key, file.key)}.md" for file in folder.lessons
    }

    def rekeyed(module: ModuleFolder) -> ModuleFolder:
        return replace(
            module,
            key=keys.modules.get(module.key, module.key),
            lessons=[_lesson(file, keys, paths) for file in module.lessons],
            requires=sorted(keys.modules.get(key, key) for key in module.requires),
            quizzes=[key for key, home in homes.items() if home == module.key],
        )

    folder.modules = [rekeyed(module) for module in folder.modules]
    aliases = {
        file: keys.quizzes[key] + folder.tree.name_of(file).removeprefix(key)
        for key, file in files.items()
        if key in keys.quizzes
    }
    folder.tree = replace(folder.tree, aliases={**folder.tree.aliases, **aliases})
    folder.document_keys = {keys.lessons.get(key, key) for key in folder.document_keys}
    folder.unreadable_keys = {
        keys.lessons.get(key) or keys.quizzes.get(key, key) for key in folder.unreadable_keys
    }


def _lesson(file: LessonFile, keys: KeyMap, paths: Mapping[str, str]) -> LessonFile:
    """Rekey a lesson. Links are read from its key, so those into the folder are mended."""
    key, body = keys.lessons.get(file.key, file.key), file.body
    for link in set(Document(body).links) if keys.lessons else ():
        path = path_in_folder(file.key, link)
        target = path if path in file.attachments else paths.get(path)
        if target and target != path_in_folder(key, link):
            address = f"/{quote(target)}" + "".join(link.partition("#")[1:])
            for written in {link, unquote(link)}:
                pattern = rf"(\]\(\s*<?|\]:\s*<?){re.escape(written)}(?![^\s)>])"
                body = re.sub(pattern, rf"\g<1>{address}", body)
    return replace(file, key=key, body=body)
