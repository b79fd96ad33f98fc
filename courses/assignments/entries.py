"""A course's assignments as one student sees them, in a fixed number of queries."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef

from content.rubrics import Rubric
from courses.assignments.status import Try, WorkState, WorkStatus, work_statuses
from courses.models import Assignment, Cohort, User


@dataclass(frozen=True)
class AssignmentEntry:
    """It holds nothing of staff's: no notes, no unpublished text and no mark that is held."""

    id: int
    module_id: int | None
    title: str
    url: str
    release_at: datetime | None
    # Until it is open, the student may know only its title and when it opens.
    is_open: bool
    rubric: Rubric
    pass_mark: int
    is_required: bool
    status: WorkStatus

    @property
    def marked(self) -> Try | None:
        """The last try whose mark is released."""
        return next((each for each in reversed(self.status.tries) if each.mark), None)

    @property
    def due_at(self) -> datetime | None:
        """When it is due, as long as the first try is awaited and can be handed in."""
        is_awaited = self.is_open and self.status.state in (WorkState.OPEN, WorkState.OVERDUE)
        return self.status.deadlines.due_at if is_awaited else None


def assignment_entries(student: User, cohort: Cohort) -> list[AssignmentEntry]:
    """The published assignments of the cohort's course, in its order."""
    readable = Assignment.objects.readable_by(student).filter(pk=OuterRef("pk"))
    announced = Assignment.objects.announced_to(student).filter(course=cohort.course_id)
    found = announced.annotate(is_open=Exists(readable)).select_related("course", "published")
    rows = list(found.defer("mentor_notes", "body", "published__body"))
    return [
        AssignmentEntry(
            id=row.pk,
            module_id=row.module_id,
            title=row.published.title,
            url=row.get_absolute_url(),
            release_at=row.release_in(cohort),
            is_open=row.is_open,
            rubric=row.rubric if row.is_open else Rubric(),
            pass_mark=row.pass_mark,
            is_required=row.is_required,
            status=status,
        )
        for row, status in zip(rows, work_statuses(student, rows, cohort), strict=True)
        if row.published
    ]
