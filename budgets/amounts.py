"""Format and parse amounts of money."""

import re
from decimal import ROUND_HALF_UP, Decimal

from django.utils.formats import number_format

_GROUPED = re.compile(r"[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*")
_SIGN = re.compile(r"^\s*(?:rp\.?|idr)\s*|,-\s*$", re.IGNORECASE)


def format_rupiah(amount: Decimal) -> str:
    rounded = amount.quantize(Decimal("0.01"), ROUND_HALF_UP)
    places = 2 if rounded % 1 else 0
    return f"Rp {number_format(rounded, places, use_l10n=True, force_grouping=True)}"


def format_exact(amount: Decimal) -> str:
    """Format an amount with every digit, and at least two decimals."""
    whole, _, fraction = f"{amount:f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def strip_grouping(text: str) -> str:
    """Strip the currency and thousands separators, so that `Rp 5.000` isn't read as five."""
    bare = " ".join(_SIGN.sub("", text).split())
    return re.sub(r"\D", "", bare) if _GROUPED.fullmatch(bare) else bare
