"""Read a number as Indonesians and English speakers type it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile

from text.clean import plain_text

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
_LONGEST = 100

_TYPED_SCALES = {
    **SCALES,
    **SMALL_SCALES,
    **{f"{word}an": SCALES[word] for word in ["ribu", "juta", "miliar", "milyar", "triliun"]},
    **{f"{word}s": SCALES[word] for word in ["thousand", "million", "billion", "trillion"]},
    **{"mio": 6, "mn": 6, "bn": 9},
}
# After a price these letters are scales. Elsewhere they are units, such as metres and tonnes.
_PRICE_SCALES = {"id": {"m": 9, "b": 9, "t": 12}, "en": {"m": 6, "b": 9, "t": 12}}
# They would change the value, so they can't be passed over as a unit is.
_NO_UNIT = re.compile(
    r"belas|koma|setengah|seper\w+|se(?:puluh|ratus|ribu|juta)|satu|dua|tiga|empat|lima|enam|tujuh"
    r"|delapan|sembilan|lusin|kodi|kuadrat|pangkat|akar|faktorial|permil|minus|negatif|negative"
    r"|dozens?|half|halves|thirds?|quarters?|squared|cubed|factorial|ph?i|π\w*"
)
_UNIT = re.compile(r"(?:[^\W\d_]|[ %°$€£/·.,?'\"()]|(?<=[^\W\d_])[-!])*")
_UNIT_POWER = re.compile(r"(?<=[ms])\^?[23²³]$")

_TYPED = re.compile(
    r"(?P<sign>[-+]?) ?(?P<money>rp\.?|idr|usd|us\$|[$€£])? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9]+(?:[., ][0-9]+)*)"
    r"(?:e(?P<exponent>[-+]?[0-9]{1,2})| ?/ ?(?P<divisor>[1-9][0-9]*))?"
    r"(?:[.,]-+)?(?P<unit>.*)",
    re.IGNORECASE,
)
# For each decimal mark, a number whose thousands are set off by the other mark or by spaces.
_NOTATIONS = {
    mark: re.compile(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other} ][0-9]{{3}})+)(?:[{mark}]([0-9]+))?")
    for mark, other in [(",", "."), (".", ",")]
}


@dataclass(frozen=True)
class TypedNumber:
    # What its digits may mean, likeliest first: "1.500" is 1500 to some and 1.5 to others.
    readings: tuple[Decimal, ...]
    # The power of ten that its words add: 6 for "5 juta".
    scale: int
    is_percent: bool
    # Any further words, such as "kg".
    unit: tuple[str, ...]


def read_number(text: str, language: str = "id", has_kelvins: bool = False) -> TypedNumber | None:
    """Read one number with its currency, scale and unit. None if the text is anything else."""
    typed = _TYPED.fullmatch(plain_text(text).replace("–", "-")) if len(text) <= _LONGEST else None
    if typed is None or (typed["sign"] and typed["late_sign"]):
        return None
    unit = _UNIT_POWER.sub("", typed["unit"].casefold())
    words = re.findall(r"%|[^\W\d]+", unit)
    scales = _TYPED_SCALES.copy()
    if typed["money"] or "rupiah" in words:
        scales |= _PRICE_SCALES.get(language, _PRICE_SCALES["en"])
    elif has_kelvins or typed["unit"].startswith(" K"):
        del scales["k"]
    scale, rest = split_scale(words, scales)
    values = digit_readings(typed["digits"], language)
    if not values or not _is_unit(unit, rest):
        return None
    if typed["money"] and not scale:
        # No price has three decimals.
        values = [max(values)]
    sign = -1 if "-" in (typed["sign"], typed["late_sign"]) else 1
    exponent, divisor = int(typed["exponent"] or 0), int(typed["divisor"] or 1)
    readings = tuple(sign * value.scaleb(exponent) / divisor for value in values)
    is_percent = bool(PERCENT.intersection(rest[:1]))
    return TypedNumber(readings, scale, is_percent, tuple(rest[is_percent:]))


def changes_value(word: str) -> bool:
    """Whether a word is a number or works on one, as "setengah" (half) and "squared" do."""
    return bool(_NO_UNIT.fullmatch(word))


def _is_unit(text: str, words: list[str]) -> bool:
    """Whether what follows a number leaves its value alone. `words` are those after its scale."""
    if not _UNIT.fullmatch(text) or any(character.isnumeric() for character in text):
        return False
    return not (words and changes_value(words[0]))


def parse_number(text: str, language: str = "id") -> list[Decimal]:
    """The values that a typed number may have, likeliest in `language` first. Empty if none."""
    number = read_number(text, language)
    return [value.scaleb(number.scale) for value in number.readings] if number else []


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


def split_scale(
    words: list[str], scales: Mapping[str, int] = _TYPED_SCALES
) -> tuple[int, list[str]]:
    """The power of ten that leading words give, and the rest: 5 for "ratus ribu rupiah"."""
    leading = list(takewhile(scales.__contains__, words))
    return sum(scales[word] for word in leading), words[len(leading) :]
