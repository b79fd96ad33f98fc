"""What the rules need to know of a student's quizzes. Each takes one query if the answer is no."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from common.precompiled import precompiled
from content.questions import ReviewTime
from courses.activities.grades import BULKY_FIELDS
from courses.models import Attempt, Course, Question, Quiz, User
from courses.quizzes.status import QuizState, QuizStatus, quiz_status
from memory.rules.quiz_match import is_copy_of, question_text

_WITH_CHOICES = ("single", "multiple", "matching")


def running_attempt(student: User) -> Attempt | None:
    """The student's open graded attempt in any course, if they could still finish it."""
    # Seldom true, and far cheaper to ask than what follows.
    if not _any_unfinished(student.pk):
        return None
    graded = Quiz.objects.announced_to(student).filter(is_graded=True)
    unfinished = student.attempts.filter(finished_at=None, quiz__in=graded)
    for attempt in unfinished.select_related("quiz__course").defer(*BULKY_FIELDS):
        # The sweep may not have closed it yet.
        deadline = quiz_status(student, attempt.quiz).deadline
        if deadline is None or deadline > timezone.now():
            return attempt
    return None


def copied_quiz(course: Course, message: str, student: User | None) -> Quiz | None:
    """The graded quiz that this question comes from, if it still counts for the student."""
    asked = question_text(message)
    found = {
        quiz
        for quiz, kind, text, answers in _graded_questions(course.pk)
        if is_copy_of(asked, text, [answer["text"] for answer in answers if kind in _WITH_CHOICES])
    }
    quizzes = course.quizzes.filter(pk__in=found) if found else ()
    return next((q for q in quizzes if not student or _still_counts(quiz_status(student, q))), None)


def _still_counts(status: QuizStatus) -> bool:
    """Whether a quiz still counts: not once it is over, or done with and its answers shown."""
    if status.state is QuizState.RUNNING:
        return True
    review = status.quiz.review
    is_shown = (
        status.passed
        if review == ReviewTime.AT_ONCE
        else review == ReviewTime.WHEN_DONE and status.is_done
    )
    return not is_shown and status.state not in (QuizState.CLOSED, QuizState.USED_UP)


@precompiled
def _any_unfinished(student_id: int) -> QuerySet[Attempt, int]:
    unfinished = Attempt.objects.filter(user=student_id, finished_at=None)
    return unfinished.order_by().values_list("pk", flat=True)[:1]


@precompiled
def _graded_questions(course_id: int) -> QuerySet[Question, tuple[int, str, str, Any]]:
    graded = Question.objects.filter(quiz__in=Quiz.objects.graded().filter(course=course_id))
    return graded.order_by().values_list("quiz", "kind", "text", "answers")
