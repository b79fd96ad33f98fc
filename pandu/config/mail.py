"""Readers for the settings of mail, and for the address that links in it start with."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

ADDRESS_FILE = "up/address"

_STARTTLS_PORT, _TLS_PORT = 587, 465
_PORTS = {"smtp": 25, "smtp+tls": _STARTTLS_PORT, "smtps": _TLS_PORT, "smtp+ssl": _TLS_PORT}
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


@dataclass(frozen=True)
class Smtp:
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)
    uses_starttls: bool = False
    uses_tls: bool = False


def smtp_server(text: str) -> Smtp:
    if not text:
        return Smtp()
    url = _parse_url(text)
    if url is None or url.scheme not in _PORTS:
        # The value holds a password, so it isn't quoted.
        raise ImproperlyConfigured(
            "PANDU_SMTP_URL: expected smtp://, smtp+tls:// or smtps://USER:PASSWORD@HOST:PORT, "
            "with nothing after the port. Percent-encode / ? # [ and ] in the password."
        )
    host, port = str(url.hostname), url.port or _PORTS[url.scheme]
    user, password = unquote(url.username or ""), unquote(url.password or "")
    # Programs disagree on what the schemes mean, but never on these two ports.
    uses_tls = port == _TLS_PORT or (_PORTS[url.scheme] == _TLS_PORT and port != _STARTTLS_PORT)
    sends_secret = bool(password) and host not in _LOOPBACK
    is_encrypted = url.scheme != "smtp" or port == _STARTTLS_PORT or sends_secret
    return Smtp(host, port, user, password, is_encrypted and not uses_tls, uses_tls)


def site_address(home: Path, hosts: list[str]) -> str:
    """PANDU_URL, or else the first public host, or else where `up` last listened."""
    if text := os.environ.get("PANDU_URL"):
        url = _parse_url(text)
        if url is None or url.scheme not in ("http", "https") or "@" in url.netloc:
            raise ImproperlyConfigured(
                "PANDU_URL: expected an address with no path, like https://kelas.example.com"
            )
        return f"{url.scheme}://{url.netloc.lower()}"
    if named := [host for host in hosts if not host.startswith((".", "*"))]:
        return f"https://{named[0]}"
    with suppress(OSError):
        if remembered := (home / ADDRESS_FILE).read_text():
            return remembered
    return "http://127.0.0.1:8000"


def sender(server: Smtp, site: str) -> str:
    if text := os.environ.get("PANDU_FROM_EMAIL"):
        if not (text.isprintable() and _is_address(parseaddr(text)[1])):
            raise ImproperlyConfigured(
                f"PANDU_FROM_EMAIL={text}: expected an address, like Kelas <kelas@example.com>"
            )
        return text
    guesses = [server.user, f"noreply@{urlsplit(site).hostname}"]
    return next(filter(_is_address, guesses), "noreply@localhost")


def _parse_url(text: str) -> SplitResult | None:
    """Parse a URL. None unless it names a host, and has nothing after the port."""
    try:
        url = urlsplit(text.strip())
        is_whole = url.hostname and url.port != 0 and " " not in url.hostname
    except ValueError:
        return None
    return url if is_whole and not (url.path.strip("/") or url.query or url.fragment) else None


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True
