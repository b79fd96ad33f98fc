"""What must hold before students are given a quiz."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from content.questions import MAX_QUESTIONS, ReviewTime, question_problems
from courses.models import Question, Quiz


def quiz_problems(quiz: Quiz, questions: Sequence[Question]) -> list[str]:
    """Why it can't be published with these questions, in words for its editor."""
    return [*_setting_problems(quiz), *_question_problems(questions)]


def _setting_problems(quiz: Quiz) -> Iterator[str]:
    by_date = quiz.opens_at and quiz.closes_at and quiz.closes_at <= quiz.opens_at
    by_day = quiz.opens_day and quiz.closes_day and quiz.closes_day < quiz.opens_day
    if by_date or by_day:
        yield _("It would close before it opens.")
    elif cohort := quiz.course.cohorts.first():
        # A date and a day can cross. Cohorts that are over don't matter.
        opens, closes = quiz.opening_in(cohort), quiz.closing_in(cohort)
        if opens and closes and closes <= opens:
            yield _("For %(cohort)s it would close before it opens.") % {"cohort": cohort}
    if quiz.review == ReviewTime.AFTER_CLOSE and not (quiz.closes_at or quiz.closes_day):
        yield _("Its answers are shown after it closes, but it has no closing date or day.")


def _question_problems(questions: Sequence[Question]) -> Iterator[str]:
    if not questions:
        yield _("It has no questions. Keep it as a draft until it has one.")
    if len(questions) > MAX_QUESTIONS:
        yield _("A quiz may have %(most)d questions.") % {"most": MAX_QUESTIONS}
    for number, question in enumerate(questions, 1):
        for problem in question_problems(question.content):
            yield _("Question %(number)d: %(problem)s") % {"number": number, "problem": problem}
