"""What is under the API's prefix but is none of its routes."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt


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
