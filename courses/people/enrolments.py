"""Put people in a course, move them and take them out. Every such change goes through here."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.events import Event, EventKind, emit
from courses.mail import send_mails
from courses.mentoring.bookings import lock_person, release_bookings
from courses.models import Cohort, Course, Enrolment, Invitation, Role, User
from courses.models.user import PREVIEW_EMAIL
from courses.people.passwords import INVITATION_DAYS, mailed_link, void_unverified_password
from text.clean import clean


@dataclass(frozen=True)
class EnrolResult:
    enrolment: Enrolment
    is_new_account: bool
    is_new: bool
    was_moved: bool


@transaction.atomic
def enrol(email: str, name: str, course: Course, role: Role, cohort: Cohort | None) -> EnrolResult:
    """Enrol and invite someone, or raise ValidationError. Safe to repeat, and to roll back.

    With no cohort, a newcomer joins the newest and anyone else stays where they are. An existing
    account keeps its name, and an existing enrolment its suspension and end date. One whose
    address is unconfirmed loses its password, since the access is for whoever has the address.
    """
    user, is_new_account = ensure_account(email, name, course)
    enrolment = None
    # Nobody else can see a new account yet.
    if not is_new_account:
        lock_person(user)
        user.refresh_from_db()
        enrolment = find_enrolment(user.email, course, role, cohort)
    was_voided = void_unverified_password(user, course)
    if enrolment is None:
        enrolment = Enrolment.objects.create(user=user, course=course, role=role, cohort=cohort)
        invite(enrolment)
        return EnrolResult(enrolment, is_new_account, is_new=True, was_moved=False)
    was_moved = role == Role.STUDENT and cohort is not None and enrolment.cohort != cohort
    if was_moved:
        enrolment = change_enrolment(enrolment, cohort=cohort)
    if was_voided:
        invite(enrolment)
    return EnrolResult(enrolment, is_new_account=False, is_new=False, was_moved=was_moved)


@transaction.atomic
def enrol_newcomers(people: Mapping[str, tuple[str, Role]], cohort: Cohort) -> dict[str, Enrolment]:
    """Enrol and invite, all at once, those who have no account. Both mappings go by address.

    The others are left for `enrol`, and so is anyone whose address or name it would refuse.
    """
    course, accounts = cohort.course, {}
    known = User.objects.filter(email__in=people).values_list("email", flat=True)
    for given in sorted(people.keys() - set(known)):
        with suppress(ValidationError):
            email, name = clean_address(given), _clean_name(people[given][0])
            accounts[given] = User(email=email, name=name, password=make_password(None))
    User.objects.bulk_create(accounts.values(), batch_size=500, ignore_conflicts=True)
    # An unusable password is random, so it tells ours from an account that was made meanwhile.
    stored = User.objects.filter(email__in=[account.email for account in accounts.values()])
    made = {user.password: user for user in stored}
    enrolments = {}
    for given, account in accounts.items():
        if user := made.get(account.password):
            role = people[given][1]
            place = None if role == Role.EDITOR else cohort
            enrolments[given] = Enrolment(user=user, course=course, role=role, cohort=place)
    rows = Enrolment.objects.bulk_create(enrolments.values())
    Invitation.objects.bulk_create(Invitation(user=row.user, course=course) for row in rows)
    students = (row.user_id for row in rows if row.role == Role.STUDENT)
    emit([Event(EventKind.ENROLLED, student, course.pk) for student in students])
    send_mails(map(_invitation, rows), "invitation", course)
    return enrolments


def find_enrolment(
    email: str, course: Course, role: Role, cohort: Cohort | None
) -> Enrolment | None:
    """The enrolment that enrolling again would duplicate. Only a mentor has one for each cohort."""
    rows = course.enrolments.filter(user__email=email, role=role)
    return (rows.filter(cohort=cohort) if role == Role.MENTOR and cohort else rows).first()


def ensure_account(
    email: str, name: str, course: Course, password_hash: str | None = None
) -> tuple[User, bool]:
    """Get or create the account with this address, and say whether it is new."""
    email, name = clean_address(email), _clean_name(name)
    defaults = {"name": name, "password": password_hash or make_password(None)}
    user, is_new = User.objects.get_or_create(email=email, defaults=defaults)
    if is_new:
        Invitation.objects.create(user=user, course=course)
    return user, is_new


def clean_address(text: str) -> str:
    """Normalise and validate an e-mail address. Raises ValidationError."""
    email = User._meta.get_field("email").clean(clean(text).strip().lower(), None)
    if email == PREVIEW_EMAIL:
        raise ValidationError(_("This e-mail address is reserved."))
    return email


def _clean_name(text: str) -> str:
    name = " ".join(clean(text).split())
    User(name=name).clean_fields(exclude=["email", "password", "viewing_as"])
    return name


def invite(enrolment: Enrolment) -> None:
    """Mail an invitation, with a link that sets a password if they have none yet."""
    if enrolment.user.email:
        send_mails([_invitation(enrolment)], "invitation", enrolment.course)


def _invitation(enrolment: Enrolment) -> tuple[User, dict[str, Any]]:
    user = enrolment.user
    link = "" if user.has_usable_password() else mailed_link(user)
    return user, {"enrolment": enrolment, "link": link, "days": INVITATION_DAYS}


def may_change(staff: User, enrolment: Enrolment) -> bool:
    """False for an editor's own enrolment: they can't lock themselves out or lift its end date."""
    return staff.is_superuser or (enrolment.user_id, enrolment.role) != (staff.pk, Role.EDITOR)


@transaction.atomic
def change_enrolment(enrolment: Enrolment, **changes: Any) -> Enrolment:
    """Set `cohort`, `is_suspended` or `ends_at` on the stored row, or raise ValidationError.

    A change that gives access voids an unverified password, as enrolling does.
    """
    lock_person(enrolment.user)
    if (stored := Enrolment.objects.filter(pk=enrolment.pk).first()) is None:
        raise ValidationError(_("This enrolment has just been deleted."))
    if cohort := changes.get("cohort"):
        check_move(stored, cohort)
    before = copy(stored)
    for name, value in changes.items():
        setattr(stored, name, value)
    stored.save()
    release_bookings(stored.user)
    if _gives_access(before, stored) and void_unverified_password(stored.user, stored.course):
        invite(stored)
    return stored


def _gives_access(before: Enrolment, after: Enrolment) -> bool:
    """Whether a change resumes an enrolment, makes it last longer or opens another cohort."""
    is_longer = before.ends_at is not None and (not after.ends_at or after.ends_at > before.ends_at)
    is_moved = after.cohort_id != before.cohort_id
    return not after.is_suspended and (before.is_suspended or is_longer or is_moved)


def check_move(enrolment: Enrolment, cohort: Cohort) -> None:
    if enrolment.role == Role.EDITOR:
        raise ValidationError(_("An editor belongs to the whole course, not to a cohort."))
    existing = cohort.enrolments.filter(user=enrolment.user_id, role=enrolment.role)
    if existing.exclude(pk=enrolment.pk).exists():
        raise ValidationError(_("This person already has this role in that cohort."))


@transaction.atomic
def remove_enrolment(enrolment: Enrolment) -> None:
    """Delete an enrolment and free its booked seats. The account and its progress stay."""
    lock_person(enrolment.user)
    enrolment.delete()
    release_bookings(enrolment.user)
