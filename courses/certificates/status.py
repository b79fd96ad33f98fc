"""How a student's certificate stands, for their pages and their assistant."""

from dataclasses import dataclass, field
from enum import Enum, auto

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.certificates.conditions import earned, name_problem
from courses.models import Certificate, Role, User
from courses.progress.overview import Overview, Step


class State(Enum):
    ISSUED = auto()
    REVOKED = auto()
    UNFINISHED = auto()
    WAITS_FOR_DRAFTS = auto()
    NEEDS_NAME = auto()
    # The next sweep issues it, or opening its page does.
    DUE = auto()
    NOT_A_STUDENT = auto()


@dataclass(frozen=True)
class CertificateStatus:
    state: State
    certificate: Certificate | None = None
    left: list[Step] = field(default_factory=list)
    name_problem: str = ""

    @property
    def summary(self) -> str:
        match self.state:
            case State.ISSUED | State.DUE:
                return _("Your certificate is ready.")
            case State.REVOKED:
                return _("Your certificate has been revoked. Ask the course’s team about it.")
            case State.WAITS_FOR_DRAFTS:
                return _(
                    "You have done all that is published. Your certificate waits for the rest of "
                    "the course, which the team has yet to publish."
                )
            case State.NEEDS_NAME:
                return _("You have finished. Only the name for your certificate is missing.")
            case State.NOT_A_STUDENT:
                return _("A student would get their certificate here. Staff get none.")
        count = len(self.left)
        return ngettext(
            "%(count)d step is left until your certificate.",
            "%(count)d steps are left until your certificate.",
            count,
        ) % {"count": count}


def certificate_status(user: User, overview: Overview) -> CertificateStatus | None:
    """None if they have no certificate, and the course gives none."""
    course = overview.cohort.course
    if certificate := user.certificates.filter(course=course).first():
        state = State.REVOKED if certificate.revoked_at else State.ISSUED
        return CertificateStatus(state, certificate)
    if not course.has_certificate:
        return None
    left, problem = [step for step in overview.steps if not step.is_done], name_problem(user.name)
    if left:
        state = State.UNFINISHED
    elif user.viewing_as_id or not user.enrolments.filter(course=course, role=Role.STUDENT):
        state = State.NOT_A_STUDENT
    elif not earned(user.completions.filter(course=course)).exists():
        state = State.WAITS_FOR_DRAFTS
    else:
        state = State.NEEDS_NAME if problem else State.DUE
    return CertificateStatus(state, left=left, name_problem=problem)
