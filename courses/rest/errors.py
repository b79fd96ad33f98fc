"""Every error of the API is {"code": …, "detail": …}, the detail fit to show to a person."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from courses.access import NotAvailable
from text.clean import clean


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, NotAvailable):
        error = NotFound(str(error))
    response = exception_handler(error, context)
    if response is None:
        return None
    # A detail may repeat what was sent, lone surrogates included.
    if isinstance(error, ValidationError):
        response.data = {"code": "invalid", "detail": clean(_describe(error.detail))}
    else:
        detail: ErrorDetail = response.data["detail"]
        response.data = {"code": detail.code, "detail": clean(detail)}
    return response


def _describe(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{name}: {_describe(problem)}" for name, problem in detail.items())
    return " ".join(map(_describe, detail)) if isinstance(detail, list) else str(detail)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    if resolve(f"{request.path_info}/").func is no_such_route:
        detail = _("The API has no such route.")
    elif request.method in ("GET", "HEAD"):
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    else:
        # After a redirect a client would send a GET, and take its 200 for success.
        detail = _("The API has no such route. Add a slash at the end.")
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)
