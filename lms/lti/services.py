"""Call a platform's services, such as grades and rosters, as the registered tool."""

import time
from collections.abc import Generator, Sequence
from typing import Any
from urllib.parse import urljoin

from pylti1p3.exception import LtiException
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from requests.utils import parse_header_links

from lms.http import Session, origin_of
from lms.models import Platform, ToolKey

LINE_ITEM = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
RESULTS = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
MEMBERSHIPS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = [LINE_ITEM, RESULTS, SCORE, MEMBERSHIPS]

MOST_PAGES = 500
PAGING_SECONDS = 240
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

    def get_paginated_data(
        self, scopes: Sequence[str], url: str | None, *args: Any, **kwargs: Any
    ) -> Generator[Any, None, None]:
        """Yield every page, or raise `LtiException`. The library's own misses a bare `rel=next`."""
        origin, deadline = origin_of(url or ""), time.monotonic() + PAGING_SECONDS
        seen: set[str] = set()
        while url:
            is_endless = url in seen or len(seen) == MOST_PAGES or time.monotonic() > deadline
            if is_endless or origin_of(url) != origin:
                raise LtiException("The pages have no end, or lead to another host.")
            seen.add(url)
            page = self.make_service_request(scopes, url, case_insensitive_headers=True, **kwargs)
            yield page
            links = parse_header_links(page["headers"].get("Link", ""))
            following = [link["url"] for link in links if link.get("rel", "").lower() == "next"]
            url = urljoin(url, following[0]) if following else None

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expiry = self._tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < expiry else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        expiry = time.monotonic() + float(expires_in) - _SPARE_SECONDS
        self._tokens[scope_key] = access_token, expiry
