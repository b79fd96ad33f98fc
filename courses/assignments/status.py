"""Where one student stands in one assignment, from nothing but what they may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from common.admission import arrived_at
from courses.models import Assignment, Cohort, Mark, Role, Submission, User
from courses.models.assignment import Deadlines


class WorkState(models.TextChoices):
    OPEN = "open", _("Not handed in yet")
    OVERDUE = "overdue", _("Past its due date")
    CLOSED = "closed", _("Closed, and not handed in")
    # With a held mark or with none: the student can't tell.
    WAITING = "waiting", _("Handed in, and waiting for a mark")
    RETRY = "retry", _("Asked to try again")
    PASSED = "passed", _("Passed")
    FAILED = "failed", _("Not passed")


@dataclass(frozen=True)
class Try:
    submission: Submission
    # Only once it is released. Never read `submission.mark` for a student.
    mark: Mark | None


@dataclass(frozen=True)
class WorkStatus:
    deadlines: Deadlines
    has_extension: bool
    # Those that were handed in, oldest first.
    tries: list[Try]
    draft: Submission | None

    @property
    def state(self) -> WorkState:
        if not self.tries:
            if self.deadlines.is_closed(now := arrived_at()):
                return WorkState.CLOSED
            return WorkState.OVERDUE if self.deadlines.is_late(now) else WorkState.OPEN
        if (mark := self.tries[-1].mark) is None:
            return WorkState.WAITING
        if mark.asks_retry:
            return WorkState.RETRY
        return WorkState.PASSED if mark.passed else WorkState.FAILED

    @property
    def can_hand_in(self) -> bool:
        """Dates bind only the first try: a mentor may ask for another after the cut-off."""
        return self.state in (WorkState.OPEN, WorkState.OVERDUE, WorkState.RETRY)


def work_status(student: User, assignment: Assignment, cohort: Cohort) -> WorkStatus:
    return work_statuses(student, [assignment], cohort)[0]


def work_statuses(
    student: User, assignments: Sequence[Assignment], cohort: Cohort
) -> list[WorkStatus]:
    """The statuses of a student who follows this cohort's dates, in three queries."""
    extensions = student.assignment_extensions.filter(assignment__in=assignments)
    extended = {extension.assignment_id: extension for extension in extensions}
    work = list(student.submissions.filter(assignment__in=assignments))
    released = Mark.objects.released().filter(submission__in=work).select_related("marker")
    marks = {mark.submission_id: mark for mark in released}

    def status_of(assignment: Assignment) -> WorkStatus:
        own = [row for row in work if row.assignment_id == assignment.pk]
        return WorkStatus(
            deadlines=assignment.deadlines_in(cohort, extended.get(assignment.pk)),
            has_extension=assignment.pk in extended,
            tries=[Try(row, marks.get(row.pk)) for row in own if not row.is_draft],
            draft=next((row for row in own if row.is_draft), None),
        )

    return [status_of(assignment) for assignment in assignments]


def students_to_tell(assignment: Assignment, students: Iterable[User]) -> list[User]:
    """Those who still take the course. Nobody is told of an assignment that they can't see."""
    if not (assignment.published_id and assignment.course.is_published):
        return []
    enrolled = assignment.course.enrolments.active().filter(role=Role.STUDENT, user__in=[*students])
    return [enrolment.user for enrolment in enrolled.select_related("user")]
