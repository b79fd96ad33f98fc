"""A ceiling on API requests, far above what a person or a careful script needs."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.rate_limit import MINUTE, Limit
from courses import rate_limits

REQUESTS_PER_MESSAGE = 30


class RequestCeiling(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if request.user.is_authenticated:
            most = REQUESTS_PER_MESSAGE * settings.PANDU_MESSAGES_PER_MINUTE
            is_allowed = Limit("api", most, MINUTE).take(str(request.user.pk))
        else:
            is_allowed = rate_limits.allow_network(request, rate_limits.OPEN_API)
        if not is_allowed:
            refusal = Throttled(
                detail=_("That is too many requests. Try again in a minute."), code="too_frequent"
            )
            refusal.wait = MINUTE  # type: ignore[attr-defined]
            raise refusal
        return True
