"""Show times in the viewer's zone, and remember their zone and language for mail and chat."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from courses.models import User

Handler = Callable[[HttpRequest], HttpResponseBase]

_known_zones = cache(available_timezones)


def viewer_middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        user = request.user
        if not isinstance(user, User):
            return get_response(request)
        _learn(user, request)
        with timezone.override(user.zone_in(None)):
            return get_response(request)

    return handle


def _learn(user: User, request: HttpRequest) -> None:
    learnt = {}
    if user.language != (language := translation.get_language()):
        learnt["language"] = user.language = language
    # Every page's script sets the cookie. A zone chosen on the account page is never replaced.
    if not user.timezone and (zone := request.COOKIES.get("zone", "")) in _known_zones():
        learnt["timezone"] = user.timezone = zone
    if learnt:
        User.objects.filter(pk=user.pk).update(**learnt)
