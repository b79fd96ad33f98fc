"""Read a number as Indonesians and English speakers type it."""

import re
from decimal import Decimal

from text.clean import fold_text

MAX_DIGITS = 20
# Powers of ten.
SCALES = {
    **dict.fromkeys(["k", "rb", "ribu", "thousand"], 3),
    **dict.fromkeys(["jt", "juta", "million"], 6),
    **dict.fromkeys(["miliar", "milyar", "billion"], 9),
    **dict.fromkeys(["triliun", "trillion"], 12),
}
SMALL_SCALES = {"puluh": 1, "ratus": 2, "hundred": 2}
PERCENT = {"%", "persen", "percent"}
_DASHES = str.maketrans("−–", "--")
_LONGEST = 100

_TYPED = re.compile(
    r"(?P<sign>[-+]?) ?(?P<money>rp\.?|idr|usd|us\$|[$€£])? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9]+(?:[., ][0-9]+)*)"
    r"(?:e(?P<exponent>[-+]?[0-9]{1,2})| ?/ ?(?P<divisor>[1-9][0-9]*))?"
    r"(?:[.,]-+)?(?P<unit>[^0-9]*(?<=m)[23]|[^0-9]*)"
)
# For each decimal mark, a number whose thousands are set off by the other mark or by spaces.
_NOTATIONS = {
    mark: re.compile(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other} ][0-9]{{3}})+)(?:[{mark}]([0-9]+))?")
    for mark, other in [(",", "."), (".", ",")]
}


def parse_number(text: str, language: str = "id") -> list[Decimal]:
    """The values that a typed number may mean, likeliest in `language` first. Empty if it is none.

    "1.500" is 1500 to some and 1.5 to others, and "25%" answers both 25 and 0.25.
    """
    typed = _TYPED.fullmatch(fold_text(text).translate(_DASHES)) if len(text) <= _LONGEST else None
    if typed is None:
        return []
    words = re.findall(r"%|[^\W\d]+", typed["unit"])
    scale = _scale(words)
    values = digit_readings(typed["digits"], language)
    if typed["money"] and not scale:
        # No price has three decimals.
        values = sorted(values)[-1:]
    sign = -1 if "-" in (typed["sign"], typed["late_sign"]) else 1
    exponent, divisor = scale + int(typed["exponent"] or 0), int(typed["divisor"] or 1)
    values = [sign * value.scaleb(exponent) / divisor for value in values]
    return values + [value / 100 for value in values if PERCENT.intersection(words)]


def format_number(value: Decimal, language: str) -> str:
    """Write a number so that its likeliest reading in that language is the same number."""
    # A year has no mark between its thousands.
    english = f"{value:,f}" if abs(value) >= 10_000 else f"{value:f}"
    return english.translate(str.maketrans(".,", _decimal_marks(language)))


def _decimal_marks(language: str) -> str:
    return ",." if language == "id" else ".,"


def digit_readings(digits: str, language: str = "id") -> list[Decimal]:
    """The values that digits with points and commas may have, the likeliest first."""
    found = []
    for mark in _decimal_marks(language):
        if parts := _NOTATIONS[mark].fullmatch(digits):
            whole, fraction = re.sub("[., ]", "", parts[1]), parts[2] or ""
            if max(len(whole), len(fraction)) <= MAX_DIGITS:
                found.append(Decimal(f"0{whole}.{fraction}"))
    return list(dict.fromkeys(found))


def _scale(words: list[str]) -> int:
    """The power of ten that leading words give: 5 for "ratus ribu rupiah". The rest is a unit."""
    power = (SCALES | SMALL_SCALES).get(words[0], 0) if words else 0
    return power and power + _scale(words[1:])
