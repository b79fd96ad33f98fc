"""Staff's decisions on one finished attempt: another score, voiding it, or undoing either."""

from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from courses.activities.grades import attempt_grade
from courses.completion import record_result
from courses.models import Attempt, MarkAction, User, VoidReason
from courses.quizzes.mark_log import log_change, tell_student
from courses.quizzes.marking import MARK_FIELDS, judge_attempt
from courses.quizzes.status import quiz_status


@transaction.atomic
def override_attempt(
    attempt_id: int, action: MarkAction, score: Decimal | None, author: User, reason: str
) -> None:
    """Replace any earlier decision with this one. Sending it twice logs it once."""
    rows = Attempt.objects.select_for_update(of=["self"]).select_related("user", "quiz__course")
    attempt = rows.get(pk=attempt_id)
    before, stored = attempt_grade(attempt), _state(attempt)
    if attempt.is_overridden:
        attempt.score, attempt.earned_score = attempt.earned_score, None
    if action is MarkAction.OVERRIDDEN:
        attempt.score, attempt.earned_score = score, attempt.score
    attempt.void_reason = VoidReason.STAFF if action is MarkAction.VOIDED else ""
    judge_attempt(attempt)
    if _state(attempt) == stored:
        return
    attempt.remarked_at = timezone.now()
    attempt.save(update_fields=[*MARK_FIELDS, "remarked_at"])
    student, quiz = attempt.user, attempt.quiz
    change = log_change(attempt, before, attempt_grade(attempt), action, author, reason)
    tell_student(student, quiz, [change], quiz_status(student, quiz).grade)
    record_result(student, quiz)


def _state(attempt: Attempt) -> list[object]:
    return [getattr(attempt, name) for name in MARK_FIELDS]
