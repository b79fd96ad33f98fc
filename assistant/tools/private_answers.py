"""Keep what a student typed in a quiz while refusing outside AI out of a model's tools."""

from dataclasses import replace

from assistant.core.student import StudentContext
from content.questions import QuestionKind
from courses.models import Attempt
from courses.quizzes.review import Review, ReviewedQuestion

_TYPED = (QuestionKind.SHORT, QuestionKind.NUMERIC)


def without_private_answers(review: Review, attempt: Attempt, asker: StudentContext) -> Review:
    """Blank the typed answers of an attempt that began before a refusal ended."""
    until = asker.student.refused_model_until
    if asker.turn.is_private or until is None or attempt.started_at > until:
        return review
    return replace(review, questions=tuple(map(_blanked, review.questions)))


def _blanked(question: ReviewedQuestion) -> ReviewedQuestion:
    if question.kind not in _TYPED:
        return question
    lines = (replace(line, given=line.given and "…") for line in question.lines)
    return replace(question, lines=tuple(lines))
