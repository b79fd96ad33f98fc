"""Answer a form that is sent again as it was answered the first time, without running its view."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from pandu.leases import hold_lease
from pandu.web.middleware import Handler, is_form_post
from pandu.web.submissions import responses, store
from pandu.web.submissions.sent_form import SentForm

logger = logging.getLogger(__name__)

# How long a repeat waits for the first request to finish.
WAIT_SECONDS = 60
# It stores nothing for an address that has no account, and a repeat must not give that away.
_ALWAYS_RECORDED = {"account_reset_password"}


@dataclass
class _State:
    lock: ExitStack = field(default_factory=ExitStack)
    watch: ExitStack = field(default_factory=ExitStack)
    # Set if the view runs.
    form: SentForm | None = None
    # Set if it doesn't.
    replay: HttpResponse | None = None


class SubmissionMiddleware:
    """List it before the middleware for sessions and CSRF, whose cookies a repeat needs too."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponseBase:
        state = request.submission = _State()
        with state.lock:
            with state.watch:
                response = self.get_response(request)
            if state.form:
                _keep_response(request, state.form, response)
        return response if state.replay is None else state.replay

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        if not is_form_post(request, view) or (form := SentForm.of(request)) is None:
            return None
        state: _State = request.submission
        if not state.lock.enter_context(hold_lease(f"form {form.key}", WAIT_SECONDS)):
            return _outcome_unknown(request)
        if earlier := store.find(form):
            if not store.is_expired(earlier):
                if earlier.response is None:
                    return _outcome_unknown(request)
                state.replay = responses.unseal(request, bytes(earlier.response), form.secret)
                if state.replay is not None:
                    # A stand-in, since the inner middleware would replace the replay's cookies.
                    return HttpResponse()
            earlier.delete()
        state.form = form
        state.watch.enter_context(store.record_with_changes(form))
        return None


def _keep_response(request: Any, form: SentForm, response: HttpResponseBase) -> None:
    status = response.status_code
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return
    try:
        if request.resolver_match.view_name in _ALWAYS_RECORDED and status == HTTPStatus.OK:
            store.record(form)
        if (submission := store.find(form)) and isinstance(response, HttpResponse):
            store.finish(form, responses.seal(request, response, form.secret))
        elif submission:
            submission.delete()  # a streamed download can't be kept, so it is made again
    except DatabaseError:
        # The form is saved all the same, and its sender must hear that.
        logger.exception("A form's response could not be kept")


def _outcome_unknown(request: HttpRequest) -> HttpResponse:
    """The first request is still running, or it died after it had changed something."""
    return render(request, "already_sent.html", status=HTTPStatus.CONFLICT)
