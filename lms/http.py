"""The HTTP session for calls to other systems: bounded in time and size, and tight with tokens."""

import re
import time
from typing import Any
from urllib.parse import unquote, urlsplit

import requests
import urllib3
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from requests.adapters import HTTPAdapter

from common.connections import release_connection

CONNECT_SECONDS = 5
MOST_BYTES = 8 * 2**20
MOST_REDIRECTS = 5
_CHUNK_BYTES = 2**16
# An origin goes into headers, where "*" or ";" would mean something.
_HOST = re.compile(r"[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII)


class CallFailed(requests.RequestException):
    """No usable reply. The message is for people, and names only the host, never a token."""


class ReplyTooLarge(CallFailed):
    pass


def origin_of(url: str) -> str:
    """The scheme, host and port of a web address, or "" if it isn't one."""
    try:
        parts = urllib3.util.parse_url(url)
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not _HOST.fullmatch(parts.host or ""):
        return ""
    is_usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{parts.host if is_usual else parts.netloc}"


def validate_address(url: str) -> None:
    """Refuse what isn't HTTPS, unless this site itself is only being tried without it."""
    if not origin_of(url).startswith(("https:", f"{urlsplit(settings.PANDU_URL).scheme}:")):
        raise ValidationError(_("The address must begin with https://."))


class Session(requests.Session):
    """Raises `CallFailed` for all but an HTTP status, which is the caller's to judge.

    Only a GET follows a redirect to another origin, and without its `Authorization` header.
    Give `token` if it travels in addresses: a redirect that would carry it away is refused.
    """

    def __init__(
        self, *, token: str = "", seconds: float = 20, most_bytes: int = MOST_BYTES
    ) -> None:
        super().__init__()
        self._token = token
        self.max_redirects = MOST_REDIRECTS
        self.headers["User-Agent"] = "Pandu"
        for scheme in ("http://", "https://"):
            self.mount(scheme, _BoundedAdapter(seconds, most_bytes))

    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        try:
            return super().request(method, url, *args, **kwargs)
        except CallFailed:
            raise
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            # The library's own message has the whole address in it.
            about = {"host": origin_of(url), "error": type(error).__name__}
            raise CallFailed(_("%(host)s could not be reached (%(error)s).") % about) from None

    def rebuild_auth(self, prepared_request: Any, response: Any) -> None:
        before, after = origin_of(response.request.url), origin_of(prepared_request.url)
        if before == after:
            return
        prepared_request.headers.pop("Authorization", None)
        has_token = self._token and self._token in unquote(prepared_request.url)
        if has_token or response.request.method != "GET":
            text = _("%(host)s redirects to %(other)s, which must not get the token.")
            raise CallFailed(text % {"host": before, "other": after})


class _BoundedAdapter(HTTPAdapter):
    """Checks the address, and reads the whole reply within the limits, at every hop."""

    def __init__(self, seconds: float, most_bytes: int) -> None:
        super().__init__()
        self._seconds, self._most_bytes = seconds, most_bytes

    def send(self, request: Any, *args: Any, **kwargs: Any) -> requests.Response:
        try:
            validate_address(request.url)
        except ValidationError as error:
            raise CallFailed(error.message) from None
        release_connection()
        deadline = time.monotonic() + self._seconds
        kwargs["timeout"] = (CONNECT_SECONDS, self._seconds)
        response = super().send(request, *args, **kwargs)
        with response:
            response._content = self._read(response, deadline)
            response._content_consumed = True
        return response

    def _read(self, response: requests.Response, deadline: float) -> bytes:
        body = bytearray()
        about = {"host": origin_of(response.url), "size": self._most_bytes / 2**20}
        while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=True):
            body += chunk
            if len(body) > self._most_bytes:
                raise ReplyTooLarge(_("%(host)s sent more than %(size)g MB.") % about)
            if time.monotonic() > deadline:
                raise CallFailed(_("%(host)s took too long to answer.") % about)
        return bytes(body)
