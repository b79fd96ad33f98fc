"""Give one student a later due date, or take it back."""

from datetime import datetime

from django.db import transaction

from courses.assignments.status import students_to_tell
from courses.mentoring.bookings import lock_person
from courses.models import Assignment, AssignmentAction, Cohort, User
from courses.notifications import notify


@transaction.atomic
def set_extension(
    student: User, assignment: Assignment, cohort: Cohort, due_at: datetime | None, author: User
) -> None:
    """Set or, with None, remove an extension. Work that is already in is judged by the new date."""
    lock_person(student)
    own = assignment.extensions.filter(user=student)
    earlier = own.first()
    if due_at == (earlier and earlier.due_at):
        return
    own.delete()
    extension = None
    if due_at:
        extension = assignment.extensions.create(user=student, due_at=due_at, given_by=author)
    deadlines = assignment.deadlines_in(cohort, extension)
    for work in assignment.submissions.handed_in().filter(user=student, number=1):
        assert work.submitted_at is not None
        work.is_late = deadlines.is_late(work.submitted_at)
        work.save(update_fields=["is_late"])
    assignment.changes.create(
        user=student,
        action=AssignmentAction.EXTENDED,
        before={"due_at": assignment.deadlines_in(cohort, earlier).due_at},
        after={"due_at": deadlines.due_at},
        author=author,
    )
    if students_to_tell(assignment, [student]):
        context = {"assignment": assignment, "due_at": deadlines.due_at}
        link = assignment.get_absolute_url()
        notify(student, "assignment_extended", context, assignment.course, link)
