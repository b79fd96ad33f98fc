"""Encrypt a response for storing, since it may hold a session, an API token or personal text."""

import json
from base64 import b64decode, b64encode, urlsafe_b64encode

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect


def seal(request: HttpRequest, response: HttpResponse, secret: bytes) -> bytes:
    cookies = {name: (cookie.value, dict(cookie)) for name, cookie in response.cookies.items()}
    updated = request.COOKIES | {name: value for name, (value, _rest) in cookies.items()}
    record = {
        # The browser may or may not have taken the new cookies by the time it sends again.
        "holders": [_holder(request.COOKIES), _holder(updated)],
        "status": response.status_code,
        "headers": dict(response.items()),
        "cookies": cookies,
        "content": b64encode(response.content).decode(),
    }
    return Fernet(urlsafe_b64encode(secret)).encrypt(json.dumps(record).encode())


def unseal(request: HttpRequest, sealed: bytes, secret: bytes) -> HttpResponse | None:
    """The stored response, or None if it was given to another browser or session."""
    record = json.loads(Fernet(urlsafe_b64encode(secret)).decrypt(sealed))
    if _holder(request.COOKIES) not in record["holders"]:
        return None
    parts = {"content": b64decode(record["content"]), "status": record["status"]}
    location = record["headers"].get("Location")
    response = HttpResponseRedirect(location, **parts) if location else HttpResponse(**parts)
    for name, value in record["headers"].items():
        response[name] = value
    for name, (value, attributes) in record["cookies"].items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _holder(cookies: dict[str, str]) -> list[str]:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return [cookies.get(name, "") for name in names]
