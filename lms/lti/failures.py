"""Name what went wrong in a call to a platform's service, and tell the cohort's staff."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus

from django.urls import reverse
from pylti1p3.exception import LtiException, LtiServiceException

from courses.models import Role, User
from courses.notifications import remind
from lms.encryption import UnreadableSecret
from lms.http import CallFailed
from lms.models import LinkedContext, Problem

NOTICE_EVERY = timedelta(days=1)


class ServiceFailed(Exception):
    def __init__(self, problem: Problem, detail: str = "") -> None:
        self.problem, self.detail = problem, detail[:255]
        super().__init__(f"{problem} {self.detail}")


@contextmanager
def named_failures(context: LinkedContext) -> Iterator[None]:
    """Turn whatever a call and the reading of its reply may raise into `ServiceFailed`."""
    try:
        yield
    except UnreadableSecret:
        raise ServiceFailed(Problem.NO_KEY) from None
    except CallFailed as error:
        raise ServiceFailed(Problem.UNREACHABLE, str(error)) from None
    except LtiServiceException as error:
        status = error.response.status_code
        is_token = (error.response.history or [error.response])[0].url == context.platform.token_url
        raise ServiceFailed(_problem_of(status, is_token), f"HTTP {status}") from None
    # The library reads replies without checking their shape.
    except (LtiException, ValueError, KeyError, TypeError):
        raise ServiceFailed(Problem.MALFORMED) from None


def _problem_of(status: int, is_token: bool) -> Problem:
    if status < HTTPStatus.BAD_REQUEST:
        return Problem.MALFORMED
    # Moodle answers 500 for one grade that it can't save, which must not hold up the others.
    is_down = status > HTTPStatus.INTERNAL_SERVER_ERROR or (
        is_token and status == HTTPStatus.INTERNAL_SERVER_ERROR
    )
    if is_down or status == HTTPStatus.TOO_MANY_REQUESTS:
        return Problem.UNREACHABLE
    is_denied = is_token or status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    return Problem.NOT_ALLOWED if is_denied else Problem.REFUSED


def tell_staff(context: LinkedContext, problem: Problem) -> None:
    """Tell the cohort's mentors, or with none the course's editors, at most once a day."""
    cohort, link = context.cohort, reverse("cohort-lms", args=[context.cohort_id])
    enrolled = cohort.course.enrolments.active()
    staff = enrolled.filter(cohort=cohort, role=Role.MENTOR) or enrolled.filter(role=Role.EDITOR)
    values = {"cohort": cohort, "problem": problem, "link": link}
    for person in User.objects.filter(enrolments__in=staff):
        remind(person, "lms_problem", values, cohort.course, link, NOTICE_EVERY)
