"""A student's browser on the site's pages. After a clean 503 it tries again, as that page does."""

import time
from dataclasses import dataclass, field
from http import HTTPStatus
from random import uniform

import requests
from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token

from pandu.embedded.ports import LOOPBACK

PATIENCE_SECONDS = 60


@dataclass
class Visitor:
    port: int
    cookies: dict[str, str] = field(default_factory=dict)
    refusals: int = 0
    # Any other error, or no response.
    faults: int = 0
    path: str = ""
    page: str = ""
    # When that page came, by `time.time`.
    shown_at: float = 0

    def __post_init__(self) -> None:
        request = HttpRequest()
        self._token = get_token(request)  # masked, as on a page
        self.cookies[settings.CSRF_COOKIE_NAME] = request.META["CSRF_COOKIE"]

    def submit(self, path: str, fields: dict[str, str]) -> None:
        """Send a form, and follow it to the page that it leads to."""
        form: dict[str, str] | None = fields | {"csrfmiddlewaretoken": self._token}
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and (response := self._send(path, form)) is not None:
            self.cookies |= {cookie.name: cookie.value or "" for cookie in response.cookies}
            wait = response.headers.get("Retry-After")
            if response.status_code == HTTPStatus.OK:
                self.path, self.page, self.shown_at = path, response.text, time.time()
                return
            if response.is_redirect:
                path, form = response.headers["Location"], None
            elif response.status_code == HTTPStatus.SERVICE_UNAVAILABLE and wait:
                self.refusals += 1
                time.sleep(int(wait) * uniform(1, 2))
            else:
                break
        self.faults += 1

    def _send(self, path: str, form: dict[str, str] | None) -> requests.Response | None:
        with requests.Session() as session:
            session.trust_env = False  # or it would go through a proxy named in the environment
            try:
                return session.request(
                    "POST" if form else "GET",
                    f"http://{LOOPBACK}:{self.port}{path}",
                    data=form,
                    cookies=self.cookies,
                    timeout=PATIENCE_SECONDS,
                    allow_redirects=False,
                )
            except requests.RequestException:
                return None
