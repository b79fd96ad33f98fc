"""Keep what a student typed in a quiz or an assignment while refusing outside AI from a model."""

from dataclasses import replace
from datetime import datetime

from assistant.core.student import StudentContext
from content.questions import QuestionKind
from courses.models import Attempt, User
from courses.quizzes.review import Review, ReviewedQuestion

_TYPED = (QuestionKind.SHORT, QuestionKind.NUMERIC)


def is_withheld(student: User, written_at: datetime) -> bool:
    """Whether the student refuses outside AI, or wrote this before a refusal ended."""
    until = student.refused_model_until
    return not student.uses_model or (until is not None and written_at <= until)


def without_private_answers(review: Review, attempt: Attempt, asker: StudentContext) -> Review:
    """Blank the typed answers of an attempt that began before a refusal ended."""
    if asker.turn.is_private or not is_withheld(asker.student, attempt.started_at):
        return review
    return replace(review, questions=tuple(map(_blanked, review.questions)))


def _blanked(question: ReviewedQuestion) -> ReviewedQuestion:
    if question.kind not in _TYPED:
        return question
    lines = (replace(line, given=line.given and "…") for line in question.lines)
    return replace(question, lines=tuple(lines))
