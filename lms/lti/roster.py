"""Follow a platform's roster, by LTI's Names and Role Provisioning Services."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from courses.mentoring.bookings import lock_person
from courses.models import Enrolment, Role, User
from courses.people.enrolments import change_enrolment
from lms.lti.failures import ServiceFailed, named_failures
from lms.lti.messages import Claims, Id, Person, Titled
from lms.lti.people import account_for, role_of, set_role
from lms.lti.services import MEMBERSHIPS, Connector
from lms.models import Departure, ErasedIdentity, Identity, LinkedContext, Problem

MOST_MEMBERS = 20_000
# If over half of the students are missing, and at least this many, staff must confirm it.
FEWEST_TO_CONFIRM = 3
_CONTAINER = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


class _Member(Person, frozen=True):
    user_id: Id
    roles: list[str] = []
    status: str = "Active"


class _Page(Claims, frozen=True):
    context: Titled | None = None


@dataclass(frozen=True)
class _Place:
    member: _Member
    role: Role


def follow_roster(
    context: LinkedContext, is_confirmed: bool = False, launcher: int | None = None
) -> None:
    """Enrol who is new or back, and suspend who has left. `ServiceFailed` suspends nobody."""
    began, listed = timezone.now(), _read(context)
    roster = _with_assistants(context, listed)
    _admit(context, roster)
    _remember_teachers(context, listed)
    known = context.cohort.enrolments.filter(user__lms_identity__platform=context.platform)
    enrolled = list(known.filter(is_suspended=False).select_related("user__lms_identity"))
    if missing := _not_in(roster, enrolled):
        # A change between two pages shifts them, and so hides someone from one reading.
        missing = _not_in(_with_assistants(context, _read(context)), missing)
    gone, students = (sum(row.role == Role.STUDENT for row in rows) for rows in (missing, enrolled))
    if gone >= FEWEST_TO_CONFIRM and gone > students / 2 and not is_confirmed:
        raise ServiceFailed(Problem.MANY_MISSING, f"{gone}/{students}")
    for enrolment in missing:
        # A platform also launches people whom it doesn't list, such as Moodle's managers.
        if enrolment.user_id != launcher:
            _suspend(enrolment, began)


def remember_erasure(person: User) -> None:
    for identity in Identity.objects.filter(user=person):
        digest = ErasedIdentity.digest_of(identity.sub)
        ErasedIdentity.objects.get_or_create(platform=identity.platform, digest=digest)


def _read(context: LinkedContext) -> dict[str, _Place]:
    """The active students and teachers, by `sub`."""
    members: list[_Member] = []
    with named_failures(context):
        connector, url = Connector(context.platform), context.memberships_url
        for page in connector.get_paginated_data([MEMBERSHIPS], url, accept=_CONTAINER):
            about = _Page.model_validate(page["body"]).context
            members += map(_Member.model_validate, page["body"]["members"])
            if len(members) > MOST_MEMBERS or (about and about.id != context.context_id):
                raise ServiceFailed(Problem.MALFORMED)
    roles: dict[str, list[str]] = {}
    active = [member for member in members if member.status.lower() == "active"]
    for member in active:
        roles.setdefault(member.user_id, []).extend(member.roles)
    places = {m.user_id: _Place(m, role) for m in active if (role := role_of(roles[m.user_id]))}
    if not places:
        raise ServiceFailed(Problem.EMPTY)
    return places


def _with_assistants(context: LinkedContext, listed: dict[str, _Place]) -> dict[str, _Place]:
    """Keep as mentors those who launched as teachers, unless the roster has demoted them since.

    Moodle launches a non-editing teacher as an `Instructor`, but lists them as a `Learner`.
    """
    mentors = context.cohort.enrolments.filter(
        role=Role.MENTOR, departure=None, user__lms_identity__platform=context.platform
    ).exclude(user__in=context.listed_teachers)
    subs = listed.keys() & mentors.values_list("user__lms_identity__sub", flat=True)
    return listed | {sub: replace(listed[sub], role=Role.MENTOR) for sub in subs}


def _remember_teachers(context: LinkedContext, listed: dict[str, _Place]) -> None:
    subs = [sub for sub, place in listed.items() if place.role == Role.MENTOR]
    teachers = context.platform.identities.filter(sub__in=subs).values_list("user", flat=True)
    LinkedContext.objects.filter(pk=context.pk).update(listed_teachers=list(teachers))


def _not_in(roster: dict[str, _Place], enrolments: list[Enrolment]) -> list[Enrolment]:
    listed = {(sub, place.role) for sub, place in roster.items()}
    return [row for row in enrolments if (row.user.lms_identity.sub, row.role) not in listed]


def _admit(context: LinkedContext, roster: dict[str, _Place]) -> None:
    platform, cohort = context.platform, context.cohort
    known = set(platform.identities.filter(sub__in=roster).values_list("sub", flat=True))
    erased = set(ErasedIdentity.objects.filter(platform=platform).values_list("digest", flat=True))
    settled = set(cohort.enrolments.filter(departure=None).values_list("user", "role"))
    # Only their own launch moves a student out of another cohort, or two rosters would take turns.
    students = cohort.course.enrolments.filter(role=Role.STUDENT, departure=None)
    settled |= set(students.exclude(cohort=cohort).values_list("user", "role"))
    for sub, place in roster.items():
        if sub in known or ErasedIdentity.digest_of(sub) not in erased:
            user = account_for(platform, sub, place.member.full_name, place.member.email)
            if (user.pk, place.role) not in settled and user.is_active and not user.is_superuser:
                set_role(user, cohort, place.role)


@transaction.atomic
def _suspend(enrolment: Enrolment, began: datetime) -> None:
    lock_person(enrolment.user)
    # Someone who launched while the roster was read is newer than it.
    same = Enrolment.objects.filter(pk=enrolment.pk, cohort=enrolment.cohort_id, is_suspended=False)
    if same.filter(created_at__lte=began).exclude(user__last_login__gt=began).exists():
        change_enrolment(enrolment, is_suspended=True)
        Departure.objects.get_or_create(enrolment=enrolment)
