"""Revoke, keep and delete certificates. Each is journalled, so that no restore undoes it."""

from django.db import transaction
from django.utils import timezone

from courses.certificates.issuance import wording
from courses.events import Event, EventKind, emit
from courses.journal import Key, account_key, record
from courses.models import Certificate, Change, Course, JournalEntry, User

CHANGES = (Change.CERTIFICATE_REVOKED, Change.CERTIFICATE_KEPT, Change.CERTIFICATE_DELETED)


@transaction.atomic
def set_revoked(certificate: Certificate, is_revoked: bool) -> None:
    certificate.revoked_at = timezone.now() if is_revoked else None
    certificate.save(update_fields=["revoked_at"])
    change = Change.CERTIFICATE_REVOKED if is_revoked else Change.CERTIFICATE_REINSTATED
    record(change, {"code": certificate.code} | _holder_key(certificate))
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
    if entry.change == Change.CERTIFICATE_REVOKED:
        if (certificate := certificate or _stand_in(entry.key)) is None:
            return False
        rows = Certificate.objects.filter(pk=certificate.pk, revoked_at=None)
        return bool(rows.update(revoked_at=entry.at))
    if certificate is None:
        return False
    (_detach if entry.change == Change.CERTIFICATE_KEPT else delete_certificate)(certificate)
    return True


def _detach(certificate: Certificate) -> None:
    record(Change.CERTIFICATE_KEPT, {"code": certificate.code})
    Certificate.objects.filter(pk=certificate.pk).update(user=None, needs_review=False)


def _holder_key(certificate: Certificate) -> Key:
    if certificate.user is None or certificate.course_id is None:
        return {}
    return account_key(certificate.user) | {"course": certificate.course_id}


def _stand_in(key: Key) -> Certificate | None:
    """Put back a certificate that is newer than the backup, or its holder would get another."""
    if "course" not in key:
        return None
    person = User.objects.filter(pk=key["id"], created_at=str(key["created_at"])).first()
    course = Course.objects.filter(pk=key["course"]).first()
    if person is None or course is None:
        return None
    defaults = {"code": key["code"], **wording(person, course)}
    return Certificate.objects.get_or_create(user=person, course=course, defaults=defaults)[0]
