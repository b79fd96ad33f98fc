"""Recognise a form that is sent again.

Django masks the CSRF token anew each time it shows a page, so the token tells one showing from the
next, and no form needs a field of its own.
"""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

TOKEN_FIELD = "csrfmiddlewaretoken"
# The admin's buttons all save the same, and differ only in where they lead.
_NOT_CONTENT = {TOKEN_FIELD, "_save", "_continue", "_addanother"}


@dataclass(frozen=True)
class SentForm:
    """The names under which a `Submission` is stored, and the secret that opens its response."""

    key: str
    browser: str
    page: str
    content: str
    secret: bytes

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None for a script that sends the cookie's own token, which belongs to no page."""
        token = request.POST.get(TOKEN_FIELD, "")
        if len(token) != CSRF_TOKEN_LENGTH:
            return None
        cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        fields = sorted(field for field in request.POST.lists() if field[0] not in _NOT_CONTENT)
        files = sorted((name, list(map(_describe, sent))) for name, sent in request.FILES.lists())
        content = _hash("form", request.get_full_path(), fields, files)
        return cls(
            key=_hash("key", token, content),
            browser=_hash("browser", cookie),
            page=_hash("page", token),
            # With the cookie, so that the stored hash can't be used to guess a password.
            content=_hash("content", cookie, content),
            secret=bytes.fromhex(_hash("secret", token, content)),
        )


def _describe(file: Any) -> tuple[str, str]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return str(file.name), digest.hexdigest()


def _hash(purpose: str, *values: object) -> str:
    return salted_hmac(f"submission {purpose}", json.dumps(values), algorithm="sha256").hexdigest()
