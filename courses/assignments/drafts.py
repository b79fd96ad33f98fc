"""A student's draft and its files, and handing it in. Each change locks the student's account."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from common.admission import arrived_at
from courses.assignments.status import WorkState, WorkStatus, work_status
from courses.assignments.storage import path_for, store_file
from courses.assignments.uploads import LARGEST_TOTAL_MB, MOST_FILES, CheckedFile, refusal
from courses.completion import record_work
from courses.mail import send_mail
from courses.mentoring.bookings import lock_person
from courses.models import Assignment, Cohort, Role, Submission, User

# None of them looks like another.
_RECEIPT_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"


class NotOpen(Exception):
    """The student can't work on the assignment now. Its message says why."""


class StaleDraft(Exception):
    """Another tab or device has saved other words since. `draft` holds them."""

    def __init__(self, draft: Submission) -> None:
        self.draft = draft


def studied_cohort(user: User, assignment: Assignment) -> Cohort | None:
    """The cohort in which this user hands the assignment in. Staff have none."""
    studied = user.reachable_enrolments.active().filter(
        role=Role.STUDENT, course=assignment.course_id
    )
    return Cohort.objects.filter(pk__in=studied.values("cohort")).select_related("course").first()


@transaction.atomic
def open_draft(student: User, assignment: Assignment) -> Submission:
    """The draft of the try that is open, begun if need be. Raises `NotOpen`."""
    return _draft(student, assignment, _open_status(student, assignment))


@transaction.atomic
def save_draft(
    student: User, assignment: Assignment, text: str, links: list[str], version: int
) -> Submission:
    """Save words that were typed over `version`. Raises `NotOpen` or `StaleDraft`."""
    draft = open_draft(student, assignment)
    if (draft.text, draft.links) == (text, links):
        return draft
    if draft.version != version:
        raise StaleDraft(draft)
    draft.text, draft.links, draft.saved_at = text, links, timezone.now()
    draft.version += 1
    draft.save()
    return draft


@transaction.atomic
def add_file(student: User, assignment: Assignment, file: CheckedFile) -> None:
    """Add a file to the draft, once. Raises `NotOpen`, `ValidationError` or `OSError`."""
    draft = open_draft(student, assignment)
    others = list(draft.files.exclude(file=path_for(student, file.content)))
    if len(others) >= MOST_FILES:
        raise refusal("count")
    if len(file.content) + sum(other.size for other in others) > LARGEST_TOTAL_MB * 2**20:
        raise refusal("total")
    fields = {"name": file.name, "size": len(file.content), "content_type": file.content_type}
    draft.files.update_or_create(file=store_file(student, file.content), defaults=fields)


@transaction.atomic
def remove_file(student: User, assignment: Assignment, pk: int) -> None:
    open_draft(student, assignment).files.filter(pk=pk).delete()


@transaction.atomic
def hand_in(student: User, assignment: Assignment, version: int) -> Submission:
    """Hand in that version of the draft. Raises `NotOpen`, `StaleDraft` or `ValidationError`."""
    status = _open_status(student, assignment)
    work = _draft(student, assignment, status)
    if work.version != version:
        raise StaleDraft(work)
    if not (work.text or work.links or work.files.exists()):
        raise ValidationError(_("Write an answer, or add a link or a file, first."), "nothing")
    work.submitted_at, work.is_late = arrived_at(), status.state is WorkState.OVERDUE
    work.receipt = "-".join(get_random_string(4, _RECEIPT_LETTERS) for _part in range(3))
    work.save()
    record_work(student, assignment)
    send_mail(student, "receipt", {"assignment": assignment, "work": work}, assignment.course)
    return work


def _open_status(student: User, assignment: Assignment) -> WorkStatus:
    lock_person(student)
    if (cohort := studied_cohort(student, assignment)) is None:
        raise NotOpen(_("Only the course’s students can hand work in."))
    status = work_status(student, assignment, cohort)
    if status.state is WorkState.CLOSED:
        raise NotOpen(_("This assignment has closed. Ask your mentor if you need more time."))
    if not status.can_hand_in:
        raise NotOpen(_("You have already handed this in, so it can’t be changed."))
    return status


def _draft(student: User, assignment: Assignment, status: WorkStatus) -> Submission:
    """Another try starts as a copy of the last, under a version that no old page has."""
    if status.draft:
        return status.draft
    if not status.tries:
        return assignment.submissions.create(user=student)
    last = status.tries[-1].submission
    draft = assignment.submissions.create(
        user=student,
        number=last.number + 1,
        text=last.text,
        links=last.links,
        version=last.version + 1,
    )
    for fields in last.files.values("name", "file", "size", "content_type"):
        draft.files.create(**fields)
    return draft
