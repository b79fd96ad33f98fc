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
        _save_locale(user, request)
        _end_stale_student_view(user)
        with timezone.override(user.zone_in(None)):
            return get_response(request)

    return handle


def _save_locale(user: User, request: HttpRequest) -> None:
    changes = {}
    if (language := translation.get_language()) and user.language != language:
        changes["language"] = user.language = language
    # Every page's script sets the cookie. A zone chosen on the account page is never replaced.
    if not user.timezone and (zone := request.COOKIES.get("zone", "")) in _known_zones():
        changes["timezone"] = user.timezone = _TWINS.get(zone, zone) if language == "id" else zone
    if changes:
        User.objects.filter(pk=user.pk).update(**changes)


def _end_stale_student_view(user: User) -> None:
    """End "view as student" for someone who no longer teaches that cohort."""
    if user.viewing_as_id and not Cohort.objects.taught_by(user).filter(pk=user.viewing_as_id):
        user.viewing_as = None
        User.objects.filter(pk=user.pk).update(viewing_as=None)
