"""Issue each certificate once, and tell staff when a mark that one rests on becomes a fail."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from courses.activities.results import activities_of, results_of
from courses.certificates.conditions import (
    Completions,
    draft_titles,
    earned,
    held_by_drafts,
    name_problem,
)
from courses.completion import complete_modules_in
from courses.events import Event, EventKind, emit, register_event_hook
from courses.journal import Key, account_key, record
from courses.models import Certificate, Change, Course, CourseCompletion, Role, School, User
from courses.notifications import notify, remind

REMINDER_EVERY = timedelta(days=7)


def issue_due(completions: Completions) -> None:
    """Issue the certificates that these have earned. Safe to run twice at once."""
    for completion in earned(completions).select_related("user", "course"):
        if not name_problem(completion.user.name):
            _issue(completion)


@shared_task
def issue_certificates() -> None:
    """Catch up after what makes no event: the switch, a new name, an archived draft."""
    for course in Course.objects.filter(has_certificate=True):
        complete_modules_in([course.pk])
        issue_due(course.completions.all())
        if held_by_drafts(course.completions.all()).exists():
            link = reverse("admin:courses_course_change", args=[course.pk])
            context = {"titles": draft_titles(course), "link": link}
            for editor in _editors(course):
                remind(editor, "certificates_waiting", context, course, link, REMINDER_EVERY)


def wording(user: User, course: Course) -> dict[str, Any]:
    """The fields of a certificate that is issued now."""
    school = School.objects.current()
    return {
        "name": user.name,
        "course_title": course.title,
        "school_name": school.name,
        "signer_name": school.signer_name,
        "signer_title": school.signer_title,
        "language": course.language,
        "issued_on": timezone.localdate(timezone=course.zone),
    }


@transaction.atomic
def _issue(completion: CourseCompletion) -> None:
    user, course = completion.user, completion.course
    # The second reading sees what whoever had the lock has stored.
    row = CourseCompletion.objects.filter(pk=completion.pk)
    if not (list(row.select_for_update(no_key=True)) and earned(row).exists()):
        return
    scored = [
        each.id for each in activities_of(course.pk) if each.is_required and each.kind.is_scored
    ]
    certificate = course.certificates.create(user=user, rests_on=scored, **wording(user, course))
    issued: Key = {"code": certificate.code, "number": certificate.number, "course": course.pk}
    record(Change.CERTIFICATE_ISSUED, account_key(user) | issued)
    notify(
        user, "certificate", {"certificate": certificate}, course, certificate.get_absolute_url()
    )
    emit([Event(EventKind.CERTIFICATE_ISSUED, user.pk, course.pk)])


def _on_events(events: Sequence[Event]) -> None:
    kinds = (EventKind.RESULT_CHANGED, EventKind.COURSE_FINISHED, EventKind.COURSE_REOPENED)
    by_course = attrgetter("course_id")
    changes = sorted((event for event in events if event.kind in kinds), key=by_course)
    for course, own in groupby(changes, by_course):
        which = {"course": course, "user__in": {event.user_id for event in own}}
        _review(course, Certificate.objects.filter(**which, revoked_at=None))
        # The short query spares most results the long one.
        completions = CourseCompletion.objects.filter(**which, course__has_certificate=True)
        if completions.exists():
            issue_due(completions)


def _review(course_id: int, certificates: QuerySet[Certificate]) -> None:
    """Flag those that rest on what is now a fail. Each such activity is reported once."""
    if not (held := {row.user_id: row for row in certificates if row.user_id}):
        return
    activities = [activity for activity in activities_of(course_id) if activity.kind.is_scored]
    results = results_of(held.keys(), activities)
    for user, certificate in held.items():
        failed = {each.id for each in activities if not results[user][each.id].passed}
        if failed.intersection(certificate.rests_on):
            certificate.rests_on = [name for name in certificate.rests_on if name not in failed]
            certificate.needs_review = True
            certificate.save(update_fields=["rests_on", "needs_review"])
            _tell_editors(certificate)


def _tell_editors(certificate: Certificate) -> None:
    assert certificate.course is not None
    link = reverse("admin:courses_certificate_change", args=[certificate.pk])
    for editor in _editors(certificate.course):
        notify(editor, "certificate_review", {"certificate": certificate}, certificate.course, link)


def _editors(course: Course) -> QuerySet[User]:
    """A course's editors, or the site's owners if it has none."""
    people = User.objects.filter(is_active=True)
    editors = course.enrolments.active().filter(role=Role.EDITOR).values("user")
    return people.filter(pk__in=editors) or people.filter(is_superuser=True)


register_event_hook(_on_events)
