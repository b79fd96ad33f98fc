"""The 503 for a request that can't be served now. It needs no database."""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from common.admission import RETRY_SECONDS
from common.connections import is_connection_lost
from lms.lti.cookies import set_policy
from pandu.web.middleware import LARGEST_FORM_MB

Fields = list[tuple[str, list[str]]]


def unavailable(request: HttpRequest) -> HttpResponse:
    """JSON from the API, and otherwise a page that sends the request again by itself."""
    response: HttpResponse
    with translation.override(translation.get_language_from_request(request)):
        if request.path_info.startswith("/api/"):
            detail = _("Many people are here right now. Please try again in a moment.")
            response = JsonResponse({"code": "overloaded", "detail": detail})
        else:
            is_post = request.method == "POST"
            fields = _fields_to_copy(request) if is_post else []
            context = {"seconds": RETRY_SECONDS, "is_post": is_post, "fields": fields}
            response = HttpResponse(render_to_string("503.html", context))
    if request.path_info.startswith("/lti/"):
        set_policy(response, "frame-ancestors", ["*"])  # only the database knows the platforms
    _drain(request)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's 500, unless the fault is only that no connection could be had or kept."""
    error = sys.exception()
    if isinstance(error, Exception) and is_connection_lost(error):
        return unavailable(request)
    return defaults.server_error(request)


def _fields_to_copy(request: HttpRequest) -> Fields:
    """The form for the page to hold. With none, the page has the browser send its own copy.

    No password is written into a page, nor the admin's forms, which hold keys. A copy of another
    site's form would come back as if it were ours.
    """
    host, origin = request.headers.get("Host"), request.headers.get("Origin")
    is_ours = origin in (None, f"{request.scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS)
    is_plain = request.content_type == "application/x-www-form-urlencoded"
    if is_ours and is_plain and not request.path_info.startswith("/admin/"):
        with suppress(BadRequest, SuspiciousOperation, OSError):
            if not any("password" in name for name in request.POST):
                return list(request.POST.lists())
    return []


def _drain(request: HttpRequest) -> None:
    """Read what is left of the body: a browser that is still sending would see only an error."""
    with suppress(OSError, ValueError):
        for _megabyte in range(LARGEST_FORM_MB):
            if not request.read(2**20):
                return
