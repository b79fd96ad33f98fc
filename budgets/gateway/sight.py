"""Which models can see pictures, and whether one could be called just now."""

import io
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from uuid import uuid4

from PIL import Image

from budgets import ledger
from budgets.gateway import breaker
from budgets.gateway.attempt import ModelAttempt
from budgets.gateway.calls import stream, usable_routes
from budgets.gateway.dialect import remember
from budgets.gateway.messages import Message, ModelUnavailable, PictureRefused, Request
from budgets.gateway.pictures import TILE, Picture
from budgets.gateway.routes import ModelRoute, routes_for
from budgets.metrics import CallContext
from budgets.models import Purpose
from common.rate_limit import DAY, MINUTE, Limit

TEST_TOKENS = 200
TEST_SECONDS = 10

_TESTS = Limit("sight-tests", 1, 5 * MINUTE)
# A provider may mend a fault, or put a newer model under the same name.
_RETESTS = Limit("sight-retests", 1, DAY)
_SAY_OK = Message("user", "Say OK.")


class PictureObstacle(StrEnum):
    """Why no model reads a picture."""

    NO_MODEL = auto()
    DECLINED = auto()
    CANNOT_SEE = auto()
    CAP = auto()
    UNAVAILABLE = auto()


def picture_obstacle(request: Request) -> PictureObstacle | None:
    """What would keep every model from a request with pictures. It calls and reserves nothing."""
    if not (routes := [route for route in routes_for(request.purpose) if not route.obstacle]):
        return PictureObstacle.NO_MODEL
    if not request.context.may_use_model:
        return PictureObstacle.DECLINED
    if not (seeing := list(usable_routes(request, routes))):
        return PictureObstacle.CANNOT_SEE
    attempts = (ModelAttempt(request, route, deadline=0) for route in seeing)
    if not (ready := [one for one in attempts if one.fits and not breaker.is_paused(one.route)]):
        return PictureObstacle.UNAVAILABLE
    return None if any(ledger.has_room(one.reservation()) for one in ready) else PictureObstacle.CAP


def learn_sight(refused_by: str = "") -> None:
    """Test the answering models that aren't known to see, or only one that has just refused."""
    for route in routes_for(Purpose.ANSWER):
        sees = route.learnt.sees_pictures
        is_due = route.id == refused_by if refused_by else not sees
        may_be_called = route.options.sees_pictures and not route.obstacle
        if is_due and may_be_called and (_RETESTS if sees is False else _TESTS).take(route.id):
            _test_sight(replace(route, learnt=replace(route.learnt, sees_pictures=None)))


def _test_sight(route: ModelRoute) -> None:
    """Send a blank picture, under the site's cap. The gateway remembers a model that takes it.

    A model counts as unable to see only if it refuses that and answers the same text alone, so
    neither an outage nor one student's picture can switch pictures off for everyone.
    """
    Image.new("RGB", (TILE, TILE), "white").save(blank := io.BytesIO(), "JPEG")
    shown = replace(_SAY_OK, pictures=(Picture(blank.getvalue(), TILE, TILE),))
    context = CallContext(ledger.NO_COURSE, uuid4(), uuid4())
    with suppress(ModelUnavailable):
        try:
            list(stream(Request(context, [shown], TEST_TOKENS, TEST_SECONDS), route))
        except PictureRefused:
            list(stream(Request(context, [_SAY_OK], TEST_TOKENS, TEST_SECONDS), route))
            remember(route.id, route.options, {"sees_pictures": False})
            _RETESTS.take(route.id)
