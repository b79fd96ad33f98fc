"""Readers for environment variables, whose errors name the variable."""

import os
import re
from decimal import Decimal, InvalidOperation
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_BUCKET_KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")


def string(name: str, default: str = "") -> str:
    return os.environ.get(name) or default


def flag(name: str) -> bool:
    return string(name).strip().lower() in ("true", "on", "ok", "y", "yes", "1")


def amount(name: str, default: str) -> Decimal:
    text = os.environ.get(name) or default
    value = _number(text)
    if not value:
        raise ImproperlyConfigured(f"{name}={text}: expected a number above zero, like {default}")
    return value


def count(name: str, default: int, least: int = 0) -> int:
    text = (os.environ.get(name) or str(default)).strip()
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(
            f"{name}={text}: expected a whole number from {least} up, like {default}"
        )
    return int(text)


def host_names(name: str) -> list[str]:
    names = os.environ.get(name, "").replace(",", " ").split()
    if any("/" in host for host in names):
        raise ImproperlyConfigured(f"{name}: expected host names alone, like kelas.example.com")
    return names


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    text = (os.environ.get(name) or default).strip().lower()
    if text not in choices:
        raise ImproperlyConfigured(f"{name}={text}: expected one of {', '.join(choices)}")
    return text


def bucket(name: str) -> dict[str, str] | None:
    """Read django-storages' options. Errors don't quote the value, in case it holds a key."""
    if not (text := os.environ.get(name, "").strip()):
        return None
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\w[\w.-]*)+/?", text):
        raise ImproperlyConfigured(
            f"{name}: expected a server and a bucket, like https://s3.example.com/BUCKET"
        )
    key_id, secret = (os.environ.get(key) for key in _BUCKET_KEYS)
    if not (key_id and secret):
        raise ImproperlyConfigured(f"{name} needs {' and '.join(_BUCKET_KEYS)} beside it.")
    url = urlsplit(text)
    bucket_name, _, folder = url.path.strip("/").partition("/")
    return {
        "endpoint_url": f"{url.scheme}://{url.netloc}",
        "bucket_name": bucket_name,
        "location": folder,
        "region_name": os.environ.get("AWS_DEFAULT_REGION") or "us-east-1",
        "access_key": key_id,
        "secret_key": secret,
    }


def rupiah(name: str, default: str, may_be_zero: bool = False) -> Decimal:
    text = os.environ.get(name) or default
    value = _number(text)
    # In Indonesia 16.500 is sixteen thousand five hundred, and must not pass for 16.5.
    is_ambiguous = re.fullmatch(r"[1-9]\d{0,2}\.\d00", text.strip())
    if value is None or is_ambiguous or not (value or may_be_zero):
        raise ImproperlyConfigured(
            f"{name}={text}: expected rupiah with no thousands separator, like {default}"
        )
    return value


def price(name: str) -> tuple[Decimal, Decimal] | None:
    """Read a pair of prices, in dollars per million input and output tokens."""
    if not (text := os.environ.get(name)):
        return None
    match [_number(part) for part in text.split(",")]:
        case [Decimal() as per_input, Decimal() as per_output]:
            return per_input, per_output
    raise ImproperlyConfigured(f"{name}={text}: expected two prices in dollars, like 0.15,0.60")


def _number(text: str) -> Decimal | None:
    try:
        value = Decimal(text.strip())
    except InvalidOperation:
        return None
    return value if value.is_finite() and value >= 0 else None
