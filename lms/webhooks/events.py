"""Store a delivery for each webhook, in the transaction of the change that it reports."""

from collections.abc import Sequence
from typing import Any

from common.task_queue import queue_on_commit
from courses.events import Event, EventKind, register_event_hook
from courses.models import Certificate, Enrolment, Module, Role
from courses.rest.results import CertificateSerializer
from lms.lti.people import lms_users
from lms.models import Webhook, WebhookDelivery
from lms.webhooks.tasks import deliver_events

TYPES = {
    EventKind.ENROLLED: "enrolment.created",
    EventKind.MODULE_FINISHED: "module.finished",
    EventKind.COURSE_FINISHED: "course.finished",
    EventKind.CERTIFICATE_ISSUED: "certificate.issued",
    EventKind.CERTIFICATE_REVOKED: "certificate.revoked",
}


def _store(events: Sequence[Event]) -> None:
    events = [event for event in events if event.kind in TYPES]
    if not events or not (webhooks := list(Webhook.objects.filter(is_active=True))):
        return
    deliveries = [
        WebhookDelivery(
            webhook=webhook, person_id=event.user_id, event=TYPES[event.kind], data=data
        )
        for event, data in _with_data(events)
        for webhook in webhooks
    ]
    WebhookDelivery.objects.bulk_create(deliveries, batch_size=1000)
    queue_on_commit(deliver_events)


def _with_data(events: Sequence[Event]) -> list[tuple[Event, dict[str, Any]]]:
    """Pair the events of real students with their data, in a fixed number of queries."""
    which = {"user__in": {e.user_id for e in events}, "course__in": {e.course_id for e in events}}
    students = Enrolment.objects.filter(**which, role=Role.STUDENT, user__is_simulated=False)
    enrolments = {
        (row.user_id, row.course_id): row
        for row in students.select_related("user", "course", "cohort")
    }
    modules = Module.objects.in_bulk({event.module_id for event in events if event.module_id})
    certificates = {(c.user_id, c.course_id): c for c in Certificate.objects.filter(**which)}
    known = lms_users(which["user__in"])

    def data_of(event: Event) -> dict[str, Any]:
        pair = event.user_id, event.course_id
        data = _about(enrolments[pair], known.get(event.user_id))
        if event.module_id:
            module = modules[event.module_id]
            data["module"] = {"id": module.pk, "key": module.key, "title": module.title}
        if event.kind in (EventKind.CERTIFICATE_ISSUED, EventKind.CERTIFICATE_REVOKED):
            data["certificate"] = CertificateSerializer(certificates[pair]).data
        return data

    return [(e, data_of(e)) for e in events if (e.user_id, e.course_id) in enrolments]


def _about(enrolment: Enrolment, lms_user: dict[str, str] | None) -> dict[str, Any]:
    user, course, cohort = enrolment.user, enrolment.course, enrolment.cohort
    return {
        "enrolment": enrolment.pk,
        "student": {"email": user.email, "name": user.name, "lms_user": lms_user},
        "course": {"slug": course.slug, "title": course.title},
        "cohort": cohort and {"id": cohort.pk, "name": cohort.name},
    }


register_event_hook(_store)
