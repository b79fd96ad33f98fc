"""Judge by its words whether a file is a version of a stored lesson or quiz."""

import re
from dataclasses import dataclass
from pathlib import Path

from courses.models import Course, Lesson, Quiz
from formats.base.errors import UnreadableFile
from formats.folder.lessons import LessonFile
from formats.quiz_reader import read_quiz_file
from formats.quizzes.quiz_file import QuizLocale
from transfer.imports.edits import is_as_imported

# The share of their words that two versions have in common: under one title, and under two.
_IF_SAME_TITLE, _IF_RETITLED = 0.4, 0.8


@dataclass(frozen=True)
class Likeness:
    course: Course

    def is_same_lesson(self, lesson: Lesson, file: LessonFile) -> bool:
        """The first version counts too, since the lesson may have been rewritten in the admin."""
        versions = filter(None, [lesson, lesson.versions.last()])
        return any(_is_alike(e.title == file.title, e.body, file.body) for e in versions)

    def is_same_quiz(self, quiz: Quiz, path: Path) -> bool:
        try:
            file = read_quiz_file(path, QuizLocale(self.course.language, self.course.zone))
        except UnreadableFile:
            return False
        title = file.settings.get("title", quiz.title)
        return _is_alike(
            title == quiz.title or is_as_imported(quiz, "title", title),
            " ".join(quiz.questions.values_list("text", flat=True)),
            " ".join(entry.content.text for entry in file.questions),
        )


def _is_alike(has_same_title: bool, text: str, other: str) -> bool:
    words, others = (set(re.findall(r"\w+", each.casefold())) for each in (text, other))
    if not (words or others):
        return has_same_title
    share = 2 * len(words & others) / (len(words) + len(others))
    return share >= (_IF_SAME_TITLE if has_same_title else _IF_RETITLED)
