"""Store the scores to be sent, in the transaction of the mark."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from common.task_queue import queue_on_commit
from courses.events import Event, EventKind
from courses.models import Enrolment, Role
from lms.lti.grades.delivery import send_scores
from lms.lti.grades.values import values_of
from lms.models import LinkedContext, ResourceLink, Score, Target

_KINDS = (EventKind.RESULT_CHANGED, EventKind.COURSE_FINISHED, EventKind.COURSE_REOPENED)
_RENEWED = ["value", "changed_at", "due_at", "failures", "problem", "detail"]


def store_changed_results(events: Sequence[Event]) -> None:
    if not (events := [event for event in events if event.kind in _KINDS]):
        return
    contexts = LinkedContext.objects.filter(
        cohort__course__in={event.course_id for event in events},
        cohort__enrolments__user__in={event.user_id for event in events},
    )
    for context in contexts.select_related("cohort", "deployment").distinct().order_by("pk"):
        own = [event for event in events if event.course_id == context.cohort.course_id]
        names = {event.activity_id or Target.COURSE for event in own}
        if links := [link for link in _graded_links(context) if link.name in names]:
            students = _students(context).filter(user__in={event.user_id for event in own})
            _store(context, links, students, skip_unchanged=False)


def store_missing_results(context: LinkedContext) -> None:
    """Store what no event told: results from before a link was made, or a student joined."""
    _store(context, _graded_links(context), _students(context), skip_unchanged=True)


def _graded_links(context: LinkedContext) -> list[ResourceLink]:
    return list(context.links.exclude(line_item_url=""))


def _students(context: LinkedContext) -> QuerySet[Enrolment]:
    known = {"user__lms_identity__platform": context.deployment.platform_id}
    return context.cohort.enrolments.filter(role=Role.STUDENT, **known)


def _store(
    context: LinkedContext,
    links: Collection[ResourceLink],
    students: QuerySet[Enrolment],
    skip_unchanged: bool,
) -> None:
    users = list(students.values_list("user", flat=True))
    # Read first, so that a mark made in between shows as a change.
    rows = Score.objects.filter(link__in=links, user__in=users).values_list("link", "user", "value")
    stored = {(link, user): value for link, user, value in rows}
    scores = [
        Score(link_id=link, user_id=user, value=value)
        for (link, user), value in sorted(values_of(context.cohort.course_id, links, users).items())
        if value != stored.get((link, user)) or ((link, user) in stored and not skip_unchanged)
    ]
    if scores:
        Score.objects.bulk_create(
            scores,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["link", "user"],
            update_fields=_RENEWED,
        )
        queue_on_commit(send_scores, context.pk)
