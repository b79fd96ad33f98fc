"""Import one quiz file into a module, as the admin's upload page does."""

import re
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from courses.completion import complete_modules_in
from courses.models import Course, Module, Quiz
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.tree import title_from
from formats.quiz_reader import SUFFIX, read_quiz_bytes
from formats.quizzes.quiz_file import QuizFile, QuizLocale
from text.clean import clean
from transfer.imports.edits import EditMerger
from transfer.imports.targets import wait_for_other_imports
from transfer.quizzes.merge import QuizChanges, QuizMerge, next_position

_GENERIC_NAMES = ("kuis", "quiz", "latihan", "practice", "soal", "questions")


def import_quiz(module: Module, name: str, content: bytes) -> list[str]:
    """Create the module's quiz of this file name, or update it. Returns the report's lines.

    Settings that the file doesn't state, and questions written in the admin, stay as they are.
    """
    name = " ".join(clean(re.split(r"[/\\]", name)[-1]).split())
    try:
        file = read_quiz(content, module.course)
        with transaction.atomic():
            wait_for_other_imports(module.course.slug)
            return _store(_quiz_for(module, without_suffix(name)), name, file)
    except UnreadableFile as error:
        raise ImportRefused(f"{name}: {error}") from None


def read_quiz(content: bytes, course: Course) -> QuizFile:
    """Parse a quiz in the course's language and zone. Raises `UnreadableFile`."""
    return read_quiz_bytes(content, QuizLocale(course.language, course.zone))


def without_suffix(name: str) -> str:
    return SUFFIX.sub("", name, count=1)


def default_title(stem: str, module: Module) -> str:
    """A quiz's title from its file name. A generic one, like “Kuis”, gets the module's added."""
    title = title_from(stem)
    if title.lower() in _GENERIC_NAMES:
        return f"{title}: {module.title}"[:200]
    return title or module.title


def quiz_summary(quiz: Quiz, changes: QuizChanges) -> str:
    return _(
        "Quiz “%(title)s” (%(kind)s, %(state)s). Questions: %(total)d, of which %(added)d new and "
        "%(changed)d changed; %(removed)d removed."
    ) % {
        "title": quiz.title,
        "kind": _("graded") if quiz.is_graded else _("practice"),
        "state": _("published") if quiz.is_published else _("draft"),
        "total": quiz.questions.count(),
        **vars(changes),
    }


def _quiz_for(module: Module, stem: str) -> Quiz:
    """Find or build a file's quiz, keyed as in the course folder unless another module has that."""
    wanted = f"{module.key[:140]}/{stem[:100] or 'quiz'}".lstrip("/")
    taken = module.course.quizzes.filter(key__startswith=wanted).select_for_update(of=["self"])
    quizzes = {quiz.key: quiz for quiz in taken}
    keys = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
    key = next(k for k in keys if k not in quizzes or quizzes[k].module_id == module.pk)
    if key in quizzes:
        return quizzes[key]
    title = default_title(stem, module)
    quiz = Quiz(course=module.course, module=module, key=key, title=title, is_published=True)
    quiz.position = next_position(module)
    return quiz


def _store(quiz: Quiz, name: str, file: QuizFile) -> list[str]:
    for setting, value in file.settings.items():
        setattr(quiz, setting, value)
    quiz.save()
    edits = EditMerger(overwrite=True, notes=[])
    changes = QuizMerge(quiz, name, edits, is_edit=True).run(file)
    complete_modules_in([quiz.course_id])
    return [quiz_summary(quiz, changes), *edits.notes]
