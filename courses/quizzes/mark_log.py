"""Log a change to a student's marks, and tell them of it."""

from collections.abc import Sequence

from courses.activities.grades import Grade
from courses.models import Attempt, MarkAction, MarkChange, Quiz, Role, User
from courses.notifications import notify


def log_change(
    attempt: Attempt,
    before: Grade,
    after: Grade,
    action: MarkAction,
    author: User,
    reason: str = "",
) -> MarkChange:
    return attempt.changes.create(
        quiz_id=attempt.quiz_id,
        action=action,
        old_score=before.score,
        new_score=after.score,
        was_passed=before.passed,
        is_passed=after.passed,
        reason=reason,
        author=author,
    )


def tell_student(student: User, quiz: Quiz, changes: Sequence[MarkChange], grade: Grade) -> None:
    """Tell them the changes and the result that now counts, if they still take the course."""
    if student.enrolments.active().filter(course=quiz.course_id, role=Role.STUDENT).exists():
        context = {"quiz": quiz, "changes": changes, "grade": grade}
        notify(student, "marks_changed", context, quiz.course, quiz.get_absolute_url())
