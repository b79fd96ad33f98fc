"""A course's quizzes, in GIFT."""

from django.utils.translation import gettext as _

from courses.exporting.parts import Shipment
from courses.models import Quiz
from courses.quizzes.gift.writing import quiz_file_of, write_quiz
from courses.quizzes.publishing import quiz_problems
from courses.quizzes.quiz_file import Conventions


def write_quizzes(shipment: Shipment) -> None:
    for quiz in shipment.course.quizzes.select_related("module").prefetch_related("questions"):
        name, questions = f"{quiz.key}.gift", list(quiz.questions.all())
        if not questions:
            shipment.leave_out(name, _("The quiz has no questions."))
            continue
        shipment.add(name, exported_quiz(quiz))
        if not quiz.is_published and (faults := quiz_problems(quiz, questions)):
            shipment.warn(name, faults[0])


def exported_quiz(quiz: Quiz) -> bytes:
    source = quiz_file_of(quiz)
    # Those without questions are not written, so they take no place.
    written = list(quiz.module.quizzes.exclude(questions=None).values_list("pk", flat=True))
    if quiz.pk in written:
        source.settings["position"] = written.index(quiz.pk) + 1
    return write_quiz(source, Conventions(quiz.course.language, quiz.course.zone)).encode()
