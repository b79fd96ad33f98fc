"""Readers for environment variables, whose errors name the variable."""

import os
import re
from decimal import Decimal, InvalidOperation

from django.core.exceptions import ImproperlyConfigured


def amount(name: str, default: str) -> Decimal:
    text = os.environ.get(name) or default
    value = _number(text)
    if not value:
        raise ImproperlyConfigured(f"{name}={text}: expected a number above zero, like {default}")
    return value


def count(name: str, default: int) -> int:
    text = (os.environ.get(name) or str(default)).strip()
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name}={text}: expected a whole number, like {default}")
    return int(text)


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
    """Dollars per million input and output tokens."""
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
