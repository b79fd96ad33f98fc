"""Give a mark, hold it, release it and correct it. Each change is logged."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from content.rubrics import Rating
from courses.assignments.status import students_to_tell
from courses.completion import record_results
from courses.mentoring.bookings import lock_person
from courses.models import Assignment, AssignmentAction, AssignmentChange, Mark, Submission, User
from courses.models.submission import MarkQuerySet
from courses.notifications import notify

# In one transaction, whose students can't save a draft meanwhile.
RELEASED_AT_ONCE = 50


@dataclass(frozen=True)
class Verdict:
    """What a mentor says of a try."""

    ratings: Sequence[Rating] = ()
    # Counts only with no rubric.
    score: Decimal | None = None
    feedback: str = ""
    asks_retry: bool = False


class StaleMark(Exception):
    """Someone else has saved or released the mark since. `mark` is as they left it."""

    def __init__(self, mark: Mark) -> None:
        self.mark = mark


def mark_of(work: Submission) -> Mark:
    """For staff: the try's mark, or an unsaved one of version 0 under today's rubric."""
    marks = Mark.objects.filter(submission=work).select_related("marker")
    rules = {"criteria": work.assignment.criteria, "pass_mark": work.assignment.pass_mark}
    return marks.first() or Mark(submission_id=work.pk, version=0, **rules)


@transaction.atomic
def save_mark(
    work: Submission,
    marker: User,
    verdict: Verdict,
    version: int,
    release: bool = False,
    reason: str = "",
) -> Mark:
    """Save a verdict over the version that the marker saw. A released mark changes at once.

    Raises `StaleMark` or `ValidationError`, and then changes nothing.
    """
    lock_person(work.user)
    mark = mark_of(work)
    if mark.version != version:
        raise StaleMark(mark)
    mark.submission = work
    before = _snapshot(mark) if mark.pk else {}
    _apply(verdict, mark)
    if (release or mark.released_at) and mark.score is None and not mark.asks_retry:
        raise ValidationError(_("Finish the score, or ask for another try, first."), "undecided")
    if _snapshot(mark) != before:
        if mark.released_at and not reason:
            raise ValidationError(_("Say why this released mark changes."), "no_reason")
        mark.marker, mark.marked_at, mark.version = marker, timezone.now(), version + 1
        mark.save()
        action = AssignmentAction.CORRECTED if mark.released_at else AssignmentAction.MARKED
        _entry(mark, action, marker, before, reason).save()
        if mark.released_at:
            _announce([mark], reason)
    if release and not mark.released_at:
        _release([mark], marker)
    return mark


def release_marks(marks: MarkQuerySet, author: User) -> int:
    """Release those of these marks that are ready and the author's to release, and count them."""
    ready = marks.ready().filter(submission__in=Submission.objects.markable_by(author))
    students = sorted(set(ready.values_list("submission__user", flat=True)))
    count = 0
    for start in range(0, len(students), RELEASED_AT_ONCE):
        some = students[start : start + RELEASED_AT_ONCE]
        with transaction.atomic():
            list(User.objects.select_for_update(no_key=True).filter(pk__in=some).order_by("pk"))
            rows = ready.filter(submission__user__in=some).select_related(
                "submission__user",
                "submission__assignment__course",
                "submission__assignment__published",
            )
            _release(locked := list(rows), author)
            count += len(locked)
    return count


def _apply(verdict: Verdict, mark: Mark) -> None:
    mark.ratings, mark.feedback = verdict.ratings, verdict.feedback
    mark.score = mark.rubric.score(verdict.ratings) if mark.rubric else verdict.score
    mark.asks_retry = verdict.asks_retry
    mark.passed = mark.score is not None and mark.score >= mark.pass_mark and not mark.asks_retry


def _release(marks: list[Mark], author: User) -> None:
    for mark in marks:
        mark.released_at, mark.version = timezone.now(), mark.version + 1
    Mark.objects.bulk_update(marks, ["released_at", "version"])
    entries = [_entry(mark, AssignmentAction.RELEASED, author) for mark in marks]
    AssignmentChange.objects.bulk_create(entries)
    _announce(marks)


def _announce(marks: list[Mark], reason: str = "") -> None:
    """Count marks that students can now see, and tell those who still take the course.

    A correction has a `reason`, and a release none.
    """
    by_assignment: dict[Assignment, dict[User, Mark]] = defaultdict(dict)
    for mark in marks:
        by_assignment[mark.submission.assignment][mark.submission.user] = mark
    for assignment, own in by_assignment.items():
        link = assignment.get_absolute_url()
        for student in students_to_tell(assignment, own):
            context = {"assignment": assignment, "mark": own[student], "reason": reason}
            notify(student, "assignment_marked", context, assignment.course, link)
        record_results([student.pk for student in own], assignment)


def _entry(
    mark: Mark,
    action: AssignmentAction,
    author: User,
    before: dict[str, Any] | None = None,
    reason: str = "",
) -> AssignmentChange:
    work = mark.submission
    return AssignmentChange(
        assignment_id=work.assignment_id,
        user_id=work.user_id,
        submission=work,
        action=action,
        before=before or {},
        after=_snapshot(mark),
        reason=reason,
        author=author,
    )


def _snapshot(mark: Mark) -> dict[str, Any]:
    fields = ("verdicts", "feedback", "score", "passed", "asks_retry")
    return {name: getattr(mark, name) for name in fields}
