"""Serve a turn's picture. Whoever fetched the turn has checked the reader's access to it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext as _

from courses.access import NotAvailable
from memory.models import Turn


def picture_response(request: HttpRequest, turn: Turn, number: int) -> HttpResponseBase:
    if (picture := turn.pictures.filter(number=number).first()) is None:
        raise NotAvailable(_("This message has no such picture."))
    # A browser may keep it, but must ask again each time, so access is always checked.
    headers = {"Cache-Control": "private, no-cache"}
    response = HttpResponse(picture.jpeg, "image/jpeg", headers=headers)
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response
