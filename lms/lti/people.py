"""A platform's people as Pandu's accounts and enrolments."""

from collections.abc import Collection, Iterable

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from courses.mentoring.bookings import lock_person
from courses.models import Cohort, Enrolment, Role, User
from courses.people.enrolments import change_enrolment, remove_enrolment
from lms.models import Departure, Identity, Platform

_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_LONGEST_NAME, _LONGEST_ADDRESS = 150, 254


def role_of(roles: Iterable[str]) -> Role | None:
    """Pandu's role for LTI's roles. Only those in the course count, and never LTI's `Mentor`.

    That one is an observer, such as a parent. `membership/Instructor#Grader` is an `Instructor`.
    """
    principal = {role.removeprefix(_MEMBERSHIP).lstrip("#/").partition("#")[0] for role in roles}
    if "Instructor" in principal:
        return Role.MENTOR
    return Role.STUDENT if "Learner" in principal else None


def account_for(platform: Platform, sub: str, name: str = "", email: str = "") -> User:
    """Get or make the account of a platform's person, with the name and address that it sends."""
    identities = Identity.objects.filter(platform=platform, sub=sub).select_related("user")
    details = {"name": name[:_LONGEST_NAME], "contact_email": _valid_address(email)}
    if (identity := identities.first()) is None:
        try:
            with transaction.atomic():
                user = User.objects.create(password=make_password(None), **details)
                return identities.create(platform=platform, sub=sub, user=user).user
        except IntegrityError:  # another launch of theirs was quicker
            identity = identities.get()
    user = identity.user
    changed = [field for field, value in details.items() if value and value != getattr(user, field)]
    for field in changed:
        setattr(user, field, details[field])
    if changed:
        user.save(update_fields=changed)
    return user


def lms_users(users: Collection[int]) -> dict[int, dict[str, str]]:
    """What their platform calls each of these accounts that comes from one."""
    rows = Identity.objects.filter(user__in=users).values_list("user", "platform__issuer", "sub")
    return {user: {"issuer": issuer, "sub": sub} for user, issuer, sub in rows}


@transaction.atomic
def set_role(user: User, cohort: Cohort, role: Role) -> Enrolment:
    """Give someone this role in a cohort, and no other. A suspension by staff stays."""
    lock_person(user)
    others = user.enrolments.filter(cohort=cohort).exclude(role=role)
    # A teacher in Moodle can switch their own role, and back.
    if barred := others.filter(is_suspended=True, departure=None).first():
        return barred
    for other in others:
        remove_enrolment(other)
    rows = user.enrolments.filter(course=cohort.course_id, role=role)
    if (
        enrolment := (rows if role == Role.STUDENT else rows.filter(cohort=cohort)).first()
    ) is None:
        return user.enrolments.create(course_id=cohort.course_id, cohort=cohort, role=role)
    if Departure.objects.filter(enrolment=enrolment).delete()[0]:
        return change_enrolment(enrolment, cohort=cohort, is_suspended=False)
    # A student has one cohort a course, so they move to the one that they came from last.
    is_there = enrolment.cohort_id == cohort.pk
    return enrolment if is_there else change_enrolment(enrolment, cohort=cohort)


def _valid_address(email: str) -> str:
    try:
        validate_email(email)
    except ValidationError:
        return ""
    return email.lower() if len(email) <= _LONGEST_ADDRESS else ""
