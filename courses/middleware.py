"""Show times in the viewer's zone, and remember their zone and language for mail and chat."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from courses.models import Cohort, User

Handler = Callable[[HttpRequest], HttpResponseBase]

_known_zones = cache(available_timezones)
# Windows has one setting for each of these and its Indonesian twin, whose clocks always agree.
_TWINS = {
    "Asia/Bangkok": "Asia/Jakarta",
    "Asia/Singapore": "Asia/Makassar",
    "Asia/Tokyo": "Asia/Jayapura",
}


def viewer_middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        user = request.user
        if not isinstance(user, User):
            return get_response(request)
        _learn(user, request)
        _end_lapsed_view(user)
        with timezone.override(user.zone_in(None)):
            return get_response(request)

    return handle


def _learn(user: User, request: HttpRequest) -> None:
    learnt = {}
    if (language := translation.get_language()) and user.language != language:
        learnt["language"] = user.language = language
    # Every page's script sets the cookie. A zone chosen on the account page is never replaced.
    if not user.timezone and (zone := request.COOKIES.get("zone", "")) in _known_zones():
        learnt["timezone"] = user.timezone = _TWINS.get(zone, zone) if language == "id" else zone
    if learnt:
        User.objects.filter(pk=user.pk).update(**learnt)


def _end_lapsed_view(user: User) -> None:
    """Someone who no longer teaches a cohort can't go on viewing it as a student."""
    if user.viewing_as_id and not Cohort.objects.taught_by(user).filter(pk=user.viewing_as_id):
        user.viewing_as = None
        User.objects.filter(pk=user.pk).update(viewing_as=None)
