"""Revoke, keep and delete certificates. Each is journalled, so that no restore undoes it."""

from django.db import transaction
from django.utils import timezone

from courses.certificates.conditions import name_problem
from courses.certificates.issuance import wording
from courses.events import Event, EventKind, emit
from courses.journal import record
from courses.models import Certificate, Change, Course, JournalEntry, User

CHANGES = (
    Change.CERTIFICATE_ISSUED,
    Change.CERTIFICATE_REVOKED,
    Change.CERTIFICATE_KEPT,
    Change.CERTIFICATE_DELETED,
)


@transaction.atomic
def set_revoked(certificate: Certificate, is_revoked: bool) -> None:
    certificate.revoked_at = timezone.now() if is_revoked else None
    certificate.save(update_fields=["revoked_at"])
    change = Change.CERTIFICATE_REVOKED if is_revoked else Change.CERTIFICATE_REINSTATED
    record(change, {"code": certificate.code})
    if certificate.user_id and certificate.course_id:
        kind = EventKind.CERTIFICATE_REVOKED if is_revoked else EventKind.CERTIFICATE_ISSUED
        emit([Event(kind, certificate.user_id, certificate.course_id)])


@transaction.atomic
def keep_certificates(person: User) -> None:
    """Detach a person's valid certificates, so that their pages outlast the account."""
    for certificate in person.certificates.filter(revoked_at=None):
        _detach(certificate)


@transaction.atomic
def delete_certificate(certificate: Certificate) -> None:
    record(Change.CERTIFICATE_DELETED, {"code": certificate.code})
    certificate.delete()


def repeat_change(entry: JournalEntry) -> bool:
    """Make one of `CHANGES` again after a restore. False if the site has no need of it."""
    certificate = Certificate.objects.filter(code=entry.key["code"]).first()
    if entry.change == Change.CERTIFICATE_ISSUED:
        return certificate is None and _issue_again(entry)
    if certificate is None:
        return False
    if entry.change == Change.CERTIFICATE_REVOKED:
        rows = Certificate.objects.filter(pk=certificate.pk, revoked_at=None)
        return bool(rows.update(revoked_at=entry.at))
    (_detach if entry.change == Change.CERTIFICATE_KEPT else delete_certificate)(certificate)
    return True


def _detach(certificate: Certificate) -> None:
    record(Change.CERTIFICATE_KEPT, {"code": certificate.code})
    Certificate.objects.filter(pk=certificate.pk).update(user=None, needs_review=False)


def _issue_again(entry: JournalEntry) -> bool:
    """Put back a certificate that is newer than the backup: its address is already given out."""
    key = entry.key
    person = User.objects.filter(pk=key["id"], created_at=key["created_at"]).first()
    course = Course.objects.filter(pk=key["course"]).first()
    if person is None or course is None or name_problem(person.name):
        return False
    issued_on = timezone.localdate(entry.at, course.zone)
    own = {"code": key["code"], "number": key["number"], "issued_on": issued_on}
    return course.certificates.get_or_create(user=person, defaults=wording(person, course) | own)[1]
