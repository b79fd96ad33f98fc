"""A launch's session, which reaches one cohort for as long as the owner allows that."""

from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from courses.middleware import Handler
from courses.models import User
from lms.lti.cookies import is_ordinary_path
from lms.lti.refusals import Reason, Refused
from lms.models import LinkedContext

LASTS = timedelta(hours=12)
CONTEXT_KEY = "lti_context"


def start_session(request: HttpRequest, user: User, context: LinkedContext) -> None:
    """Sign someone in. A further link of the same course keeps the session, and its open forms."""
    if request.user != user or request.session.get(CONTEXT_KEY) != context.pk:
        request.session.flush()
        auth.login(request, user)
        request.session[CONTEXT_KEY] = context.pk
    request.session.set_expiry(timezone.now() + LASTS)


def launch_session_middleware(get_response: Handler) -> Handler:
    """List it straight after the authentication, before anything asks what the user may do."""

    def handle(request: Any) -> HttpResponseBase:
        if not request.in_launch:
            # A launch's session that is sent as an ordinary one must not gain by it.
            if CONTEXT_KEY in request.session:
                request.user = AnonymousUser()
            return get_response(request)
        _limit_to_cohort(request)
        if not is_ordinary_path(request.path_info):
            response = get_response(request)
            if not response.get("Location", "").startswith(reverse("account_login")):
                return response
        return refusal_page(request, Refused(Reason.ENDED))

    return handle


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    context = {"reason": refusal.reason, "detail": refusal.detail}
    return render(request, "lms/refused.html", context, status=HTTPStatus.FORBIDDEN)


def _limit_to_cohort(request: Any) -> None:
    user, context_id = request.user, request.session.get(CONTEXT_KEY)
    cohorts = LinkedContext.objects.allowed().filter(pk=context_id).values_list("cohort", flat=True)
    if user.is_authenticated and not user.is_superuser and (cohort_id := cohorts.first()):
        user.launched_cohort_id = cohort_id
    else:
        request.user = AnonymousUser()
