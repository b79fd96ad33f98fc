"""Keep a launch's cookies apart from the site's own, and let its platform frame its pages.

A launch has its own copy of each cookie, under a prefix, which the rest of the site sees by its
usual name. So it neither ends nor borrows an ordinary session. Where a browser sends both, a page
belongs to the launch if its address, or that of the page before it, has the mark `?lti=1`.
"""

from collections.abc import Iterable
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.http import escape_leading_slashes

from courses.middleware import Handler

PREFIX = "lti_"
MARK = "lti"
# Signed: who may frame the launch. It outlives the session, so that its end can be shown too.
FRAME_COOKIE = "frame"
# Before Python 3.14, a cookie has no attribute of its own for `Partitioned`.
SAME_SITE = "None; Partitioned"

_TOOL_PATH = "/lti/"
# What only someone who has signed in may do, or what signs them in.
_ORDINARY_PATHS = ("/accounts/login/", "/accounts/password/", "/admin/", "/join/", "/ops/")
_OWN = {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, "messages", FRAME_COOKIE}


def launch_cookie_middleware(get_response: Handler) -> Handler:
    """List it inside the content security policy, and before all that reads a cookie."""

    def handle(request: Any) -> HttpResponseBase:
        request.in_launch = _is_of_launch(request)
        if not request.in_launch:
            return get_response(request)
        if _needs_mark(request):
            return HttpResponseRedirect(marked(escape_leading_slashes(request.get_full_path())))
        request.cookie_prefix = PREFIX
        request.COOKIES = _launch_cookies(request.COOKIES)
        request.frame_origins = _stored_origins(request.COOKIES.get(FRAME_COOKIE, ""))
        response = get_response(request)
        _rename_cookies(request, response)
        if request.frame_origins:
            del response["X-Frame-Options"]
            set_policy(response, "frame-ancestors", request.frame_origins)
        return response

    return handle


def marked(path: str) -> str:
    return f"{path}{'&' if '?' in path else '?'}{MARK}=1"


def is_ordinary_path(path: str) -> bool:
    return path.startswith(_ORDINARY_PATHS)


def allow_framing(request: Any, origins: Iterable[str]) -> None:
    """Let these origins frame the response to this request."""
    request.frame_origins = sorted(set(filter(None, origins)))


def keep_framing(request: Any, response: HttpResponseBase) -> None:
    """Let them frame the launch's later pages too."""
    origins = signing.dumps(request.frame_origins, salt=__name__)
    response.set_cookie(FRAME_COOKIE, origins, httponly=True)


def set_policy(response: Any, directive: str, sources: list[str]) -> None:
    """Replace one directive of the content security policy, as `csp_replace` does for a view."""
    response._csp_replace = getattr(response, "_csp_replace", {}) | {directive: sources}


def _is_of_launch(request: HttpRequest) -> bool:
    if request.path_info.startswith(_TOOL_PATH):
        return True
    if PREFIX + FRAME_COOKIE not in request.COOKIES:
        return False
    if is_ordinary_path(request.path_info):
        return request.headers.get("Sec-Fetch-Dest") == "iframe"
    before = _page_before(request)
    if MARK in request.GET or MARK in parse_qs(before.query):
        return True
    return not (_has_ordinary_session(request) or is_ordinary_path(before.path))


def _needs_mark(request: HttpRequest) -> bool:
    """Whether this opens a page whose own requests could be taken for the ordinary session's."""
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_clear = MARK in request.GET or request.path_info.startswith(_TOOL_PATH)
    return is_page and not is_clear and _has_ordinary_session(request)


def _has_ordinary_session(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))


def _page_before(request: HttpRequest) -> SplitResult:
    try:
        page = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return urlsplit("")
    return page if page.netloc == request.get_host() else urlsplit("")


def _launch_cookies(sent: dict[str, str]) -> dict[str, str]:
    shared = {name: value for name, value in sent.items() if name not in _OWN}
    return shared | {name[len(PREFIX) :]: sent[name] for name in sent if name.startswith(PREFIX)}


def _stored_origins(cookie: str) -> list[str]:
    try:
        return signing.loads(cookie, salt=__name__)
    except signing.BadSignature:
        return []


def _rename_cookies(request: HttpRequest, response: HttpResponseBase) -> None:
    # A browser sends this header just where it takes a secure cookie, which includes localhost.
    is_secure = settings.SESSION_COOKIE_SECURE or "Sec-Fetch-Dest" in request.headers
    cookies, response.cookies = response.cookies, SimpleCookie()
    for name, cookie in cookies.items():
        response.cookies[PREFIX + name] = cookie.value
        response.cookies[PREFIX + name].update(cookie)
        if is_secure:
            response.cookies[PREFIX + name]["secure"] = True
            response.cookies[PREFIX + name]["samesite"] = SAME_SITE
