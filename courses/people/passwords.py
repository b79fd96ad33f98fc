"""Links that set a password. Each is signed over the current one, so it works once."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core import signing
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from courses.mail import can_send_mail, send_mail, site_url
from courses.mentoring.bookings import lock_person
from courses.models import Course, Enrolment, Invitation, Role, User

INVITATION_DAYS = 14
RESET_DAYS = 1

_SALT = "courses.people.passwords"


@dataclass(frozen=True)
class PasswordLink:
    """A link that still works. `holder` copied it, or is the person if it went by mail."""

    person: User
    holder: User


def may_copy_link(staff: User, person: User) -> bool:
    return _copyable_by(staff).contains(person)


def _copyable_by(staff: User) -> QuerySet[User]:
    """The users whose link `staff` may copy. Becoming them must give an editor no new power."""
    people = User.objects.filter(is_active=True, is_preview=False, email__isnull=False)
    if not staff.is_active:
        return people.none()
    if staff.is_superuser:
        return people
    courses = Course.objects.editable_by(staff)
    needs_link = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    if not can_send_mail():
        needs_link |= ~Q(pk__in=Enrolment.objects.filter(role=Role.EDITOR).values("user"))
    ordinary = people.filter(is_superuser=False, groups=None, user_permissions=None)
    elsewhere = Enrolment.objects.exclude(course__in=courses).values("user")
    return ordinary.filter(needs_link, invitation__course__in=courses).exclude(pk__in=elsewhere)


def mailed_link(person: User) -> str:
    """Make a password link that must only ever be mailed to that person."""
    return _link(person, None)


def copied_links(staff: User, people: Collection[User]) -> dict[User, str]:
    """Make a password link for each of the people whose link `staff` may copy."""
    allowed = set(_copyable_by(staff).filter(pk__in=[person.pk for person in people]))
    return {person: _link(person, staff.pk) for person in people if person in allowed}


def days_valid(person: User) -> int:
    return RESET_DAYS if person.has_usable_password() else INVITATION_DAYS


def mail_reset_link(person: User) -> None:
    if person.email:
        context = {"link": mailed_link(person), "days": days_valid(person)}
        send_mail(person, "password_reset", context)


def read_password_link(token: str) -> PasswordLink | None:
    try:
        pk, staff_pk, stamp = signing.loads(token, salt=_SALT)
        person = User.objects.get(pk=pk, is_active=True)
        signing.loads(token, salt=_SALT, max_age=timedelta(days=days_valid(person)))
        holder = person if staff_pk is None else User.objects.get(pk=staff_pk)
    except (signing.BadSignature, User.DoesNotExist):
        return None
    # Asked again, because either of them may have had other roles when it was copied.
    if staff_pk is not None and not may_copy_link(holder, person):
        return None
    return PasswordLink(person, holder) if constant_time_compare(stamp, _stamp(person)) else None


@transaction.atomic
def redeem_link(token: str, password: str) -> User | None:
    """Set the password, unless the token no longer works. Of two requests at once, one does."""
    if link := read_password_link(token):
        lock_person(link.person)
    if (link := read_password_link(token)) is None:
        return None
    replace_password(link.person, password)
    vouch_for(link.person, link.holder)
    return link.person


def vouch_for(person: User, voucher: User) -> None:
    """Record who says that the person's password is in the right hands."""
    Invitation.objects.filter(user=person).update(vouched_by=voucher)


def void_unverified_password(person: User, course: Course | None) -> bool:
    """Void an unverified password when its user is given access to a course, or (None) the site.

    Anyone may have opened an account under this address before. Unless the password was set through
    a mail, or by someone who could give that access, it must be set again.
    """
    if not person.has_usable_password():
        return False
    if (invitation := Invitation.objects.filter(user=person).first()) is None:
        return False
    if voucher := invitation.vouched_by:
        edits = course and Course.objects.editable_by(voucher).contains(course)
        if voucher == person or voucher.is_superuser or edits:
            return False
    replace_password(person, None)
    return True


def replace_password(person: User, password: str | None) -> None:
    """Set a password. API tokens end with the old one, and so do sessions, signed over it."""
    person.set_password(password)
    person.save(update_fields=["password"])


def _link(person: User, staff_pk: int | None) -> str:
    token = signing.dumps([person.pk, staff_pk, _stamp(person)], salt=_SALT)
    return site_url(reverse("set-password", args=[token]))


def _stamp(person: User) -> str:
    state = f"{person.email} {person.password}"
    return salted_hmac(_SALT, state, algorithm="sha256").hexdigest()[:16]
