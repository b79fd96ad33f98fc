"""A course's quizzes, in GIFT."""

import posixpath

from django.utils.translation import gettext as _

from courses.models import Question, Quiz
from courses.quizzes.checks import quiz_problems
from formats.quizzes.gift.writer import write_quiz
from formats.quizzes.quiz_file import SETTINGS, QuestionEntry, QuizFile, QuizLocale
from transfer.exports.bundle import ExportBundle, StoredFile


def write_quizzes(bundle: ExportBundle) -> None:
    for quiz in bundle.course.quizzes.select_related("module").prefetch_related("questions"):
        name, questions = f"{quiz.key}.gift", list(quiz.questions.all())
        if not questions:
            bundle.leave_out(name, _("The quiz has no questions."))
            continue
        bundle.add(name, export_quiz(quiz))
        texts = "\n".join([quiz.description, *(e for row in questions for e in row.content.texts)])
        for image in quiz.images.all():
            if image.name in texts:
                path = posixpath.join(posixpath.dirname(name), image.name)
                bundle.add(path, StoredFile(str(image.file.name)))
        if not quiz.is_published and (faults := quiz_problems(quiz, questions)):
            bundle.warn(name, faults[0])


def export_quiz(quiz: Quiz) -> bytes:
    source = quiz_file_of(quiz)
    # Who sees the key must not depend on the defaults of the site that imports the file.
    source.settings["review"] = quiz.review
    if quiz.is_archived:
        source.settings["is_archived"] = True
    # Those without questions are not written, so they take no place.
    written = list(quiz.module.quizzes.exclude(questions=None).values_list("pk", flat=True))
    if quiz.pk in written:
        source.settings["position"] = written.index(quiz.pk) + 1
    return write_quiz(source, QuizLocale(quiz.course.language, quiz.course.zone)).encode()


def quiz_file_of(quiz: Quiz) -> QuizFile:
    """Convert a quiz to a `QuizFile`, with its title, position and non-default settings."""
    blank, siblings = Quiz(), list(quiz.module.quizzes.values_list("pk", flat=True))
    settings = {
        name: getattr(quiz, name)
        for name in SETTINGS
        if getattr(quiz, name) != getattr(blank, name)
    }
    settings |= {"title": quiz.title, "position": siblings.index(quiz.pk) + 1}
    if not quiz.is_published:
        settings["is_published"] = False
    return QuizFile(settings, [_entry(row) for row in quiz.questions.select_related("lesson")])


def _entry(question: Question) -> QuestionEntry:
    key = question.lesson.key if question.lesson else ""
    # A bare name would be looked for in the quiz's own module first.
    lesson = f"/{key}" if key and "/" not in key else key
    return QuestionEntry(0, question.name, question.content, lesson, question.points)
