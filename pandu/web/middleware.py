import logging
import re
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    UnreadablePostError,
)
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from common.storage import not_stored_message
from common.tracing import request_id

Handler = Callable[[HttpRequest], HttpResponseBase]

logger = logging.getLogger("pandu.requests")

LARGEST_FORM_MB = 16
_PROXY_ID = re.compile(r"[0-9a-f-]{32,36}")
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_PICTURES = {"image/png", "image/jpeg", "image/gif", "image/webp"}
# Unfold's Alpine.js evaluates its attributes, and Unfold writes styles inline with no nonce.
_ADMIN_POLICY = {
    "script-src": ["'self'", "'unsafe-eval'"],
    "style-src": ["'self'", "'unsafe-inline'"],
}
_FILE_POLICY = {"default-src": ["'none'"], "sandbox": [""]}


def request_log_middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        given = request.headers.get("X-Request-ID", "")
        is_trusted = settings.ALLAUTH_TRUSTED_PROXY_COUNT and _PROXY_ID.fullmatch(given)
        # It stays until the thread's next request: a stream is read after this has returned.
        request_id.set(trace_id := given if is_trusted else uuid4().hex)
        start = time.monotonic()
        response = get_response(request)
        response["X-Request-ID"] = trace_id
        _log(request, response, time.monotonic() - start)
        return response

    return handle


def _log(request: HttpRequest, response: HttpResponseBase, seconds: float) -> None:
    """Log a request by its route's pattern, since the address may hold a token or a search."""
    route = request.resolver_match and f"/{request.resolver_match.route}"
    if response.status_code < HTTPStatus.BAD_REQUEST and route in (None, "/healthz"):
        return
    fields = {
        "method": request.method if request.method in _METHODS else None,
        "route": route,
        "status": response.status_code,
        "duration_ms": round(seconds * 1000),
    }
    is_fault = response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
    logger.log(logging.ERROR if is_fault else logging.INFO, "request", extra=fields)


def form_size_middleware(get_response: Handler) -> Handler:
    """Refuse large forms except from staff: Django writes files to disk before any view runs."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if _is_large_form(request) and not request.user.is_staff:
            text = _("Only signed-in staff may send more than %(size)d MB.")
            return HttpResponse(
                text % {"size": LARGEST_FORM_MB},
                content_type="text/plain; charset=utf-8",
                status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            )
        return get_response(request)

    return handle


def _is_large_form(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    is_form = request.content_type == "multipart/form-data"
    return is_form and length.isdecimal() and int(length) > LARGEST_FORM_MB * 2**20


def is_form_post(request: HttpRequest, view: Any) -> bool:
    """Whether this is a post to a page. The API's views, exempt from CSRF, read their own."""
    return request.method == "POST" and not getattr(view, "csrf_exempt", False)


class UploadSpaceMiddleware(MiddlewareMixin):
    """Say so when the disk has no room for a form's files. List it before whatever reads a form."""

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if not is_form_post(request, view):
            return None
        try:
            request.FILES  # noqa: B018  (reading it writes large files to the disk)
        except UnreadablePostError:
            return HttpResponse(status=HTTPStatus.BAD_REQUEST)  # the sender has gone
        except OSError as error:
            logger.exception("A form's files could not be received")
            problem, status = not_stored_message(error), HTTPStatus.INSUFFICIENT_STORAGE
            if "text/html" in request.headers.get("Accept", ""):
                return render(request, "not_stored.html", {"problem": problem}, status=status)
            return JsonResponse({"error": problem}, status=status)
        return None


class PolicyMiddleware(CSPMiddleware):
    """The site's content security policy: looser in the admin, and shut tight around files."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if report_only:
            return parts
        if isinstance(response, FileResponse):
            parts.replace = (parts.replace or {}) | _FILE_POLICY
        elif request.path_info.startswith("/admin/"):
            parts.replace = (parts.replace or {}) | _ADMIN_POLICY
        return parts

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, FileResponse) and response["Content-Type"] not in _PICTURES:
            _kind, semicolon, name = response.get("Content-Disposition", "").partition(";")
            response["Content-Disposition"] = f"attachment{semicolon}{name}"
        return super().process_response(request, response)


class CompressionMiddleware(GZipMiddleware):
    """Compress pages but not streams: gzip would hold back a reply's events."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)
