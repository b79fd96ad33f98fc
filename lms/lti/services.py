"""Call a platform's services, such as grades and rosters, as the registered tool."""

import time

from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from lms.http import Session
from lms.models import Platform, ToolKey

LINE_ITEM = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
RESULTS = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
MEMBERSHIPS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = [LINE_ITEM, RESULTS, SCORE, MEMBERSHIPS]

_SPARE_SECONDS = 30


def registration_of(platform: Platform) -> Registration:
    """The platform as the library knows it, with the key that signs now."""
    key = ToolKey.objects.signing()
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_tool_public_key(key.public_key)
        .set_tool_private_key(key.private_key.reveal())
    )


class Connector(ServiceConnector):
    """Gets access tokens as they are needed. Make one for a batch of calls.

    It keeps them to itself: the library's cache is keyed by the issuer, which clients share.
    A call raises `lms.http.CallFailed`, or the library's `LtiServiceException` for a status.
    """

    def __init__(self, platform: Platform) -> None:
        super().__init__(registration_of(platform), Session())
        self._tokens: dict[str, tuple[str, float]] = {}

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expiry = self._tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < expiry else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        expiry = time.monotonic() + float(expires_in) - _SPARE_SECONDS
        self._tokens[scope_key] = access_token, expiry
