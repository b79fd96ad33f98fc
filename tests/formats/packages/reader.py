"""Read a package as an import does, without a database."""

from dataclasses import dataclass
from datetime import UTC

import pytest

from formats.base.errors import ImportRefused
from formats.base.progress import Progress
from formats.packages.source import open_import_source
from formats.quiz_reader import read_quiz_file
from formats.quizzes.quiz_file import QuizLocale
from tests.paths import DATA
from transfer.imports.folder import read_folder
from transfer.imports.registry import makes_module

SAMPLES = DATA / "files"


@dataclass
class Found:
    title: str
    # Each module's title, and its lessons' titles.
    outline: dict
    # By title.
    lessons: dict
    quizzes: dict
    # The content of every file in the folder, by its path.
    files: dict
    notes: str
    only_adds: bool


def read(path, known_modules=()):
    with open_import_source(path, known_modules, Progress(), makes_module) as package:
        folder = read_folder(package.path, "Asia/Jakarta", (), package.only_adds)
        own = (each for each in folder.other_files if each.suffix != ".csv")
        quizzes = [read_quiz_file(each, QuizLocale("id", UTC)) for each in own]
        return Found(
            package.title,
            {module.title: [each.title for each in module.lessons] for module in folder.modules},
            {each.title: each for module in folder.modules for each in module.lessons},
            {each.settings.get("title"): each for each in quizzes},
            {folder.tree.name_of(each): each.read_bytes() for each in folder.tree.files()},
            "\n".join(package.notes + folder.notes),
            package.only_adds,
        )


def refusal(path):
    with pytest.raises(ImportRefused) as error:
        read(path)
    return str(error.value)


def asked(quiz):
    return [each.content.text for each in quiz.questions]
