"""Numbers in any notation: "Rp1.500.000", "1,5 juta", "1.5 million", "satu setengah juta"."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from assistant.quality.judge.vocabulary import word_list
from text.numbers import PERCENT, SCALES, SMALL_SCALES, digit_readings

LONGEST_COUNTED_LIST = 10

# A power or a fraction: 10⁶, 10^-3, 2½.
_COMPOSED = re.compile(
    r"[1-9]\d{0,8}(?:⁻?[⁰¹²³⁴-⁹]{1,2}|\^-?\d{1,2})(?![\d⁰¹²³⁴-⁹])|\d{0,9}[¼-¾⅐-⅞]"
)
# The digits in "GA4" or "tuple_1" are part of a name.
_TOKEN = re.compile(rf"rp|{_COMPOSED.pattern}|[^\W\d]\w*|\.?\d{{1,18}}(?:[.,]\d{{1,18}}){{0,6}}|\S")
_SCALED_ONE = re.compile(r"\bse(ribu|juta|miliar)\b")
_GLUED_STOP = re.compile(r"(?<=\w)\.(?=\d)(?<!\d\.)")
_RANGE = frozenset({"-", "–", "—", "sampai", "hingga", "to", "atau", "or"})
_LIST_JOINT = re.compile(r"(?:, |; )(?:(?:dan|atau|serta|and|or) )?| (?:dan|atau|serta|and|or) ")
_SCALES = {word: 10**power for word, power in SCALES.items()}


@dataclass(frozen=True)
class Number:
    written: str
    # Each way to read it: "1.250" is a thousand and more in Indonesian, and 40% is also 0.4.
    values: frozenset[Decimal]
    # False for "salah satu" and "step 2", which state no amount.
    is_claim: bool = True
    is_rough: bool = False


def unsupported_numbers(statement: str, source: str, context: str = "") -> list[str]:
    """The statement's numbers that neither the source nor its context has."""
    known = {value for number in numbers_in(f"{source} ; {context}") for value in number.values}
    for word in re.findall(r"\w+", source.lower()):
        known.update(Decimal(str(value)) for value in word_list("implied").get(word, ()))
    claimed = [number for number in numbers_in(statement) if number.is_claim]
    # A tutor counts what the course only lists: "three factors: …".
    if not any(2 <= value <= LONGEST_COUNTED_LIST for value in known):
        lists = (statement.partition(":")[2], source)
        known |= {Decimal(len(_LIST_JOINT.split(text))) for text in lists}
    return [number.written for number in claimed if not _is_among(number, known)]


def numbers_in(text: str) -> list[Number]:
    plain = _GLUED_STOP.sub(" ", _SCALED_ONE.sub(r"1 \1", text.lower()))
    return list(_read_numbers(_TOKEN.findall(plain)))


def _read_numbers(tokens: list[str]) -> Iterator[Number]:
    start = 0
    while start < len(tokens):
        values, end = _amount(tokens, start)
        if values:
            before = [token for token in tokens[max(start - 3, 0) : start] if token != "rp"]
            written = " ".join(tokens[start:end])
            number = Number(written, frozenset(values | _other_readings(values, tokens, end)))
            is_place = bool(before) and before[-1] in word_list("numbering") and max(values) < 10
            yield replace(
                number,
                is_claim=written not in ("satu", "one") and not is_place,
                is_rough=any(word in word_list("roughly") for word in before),
            )
        start = max(end, start + 1)


def _amount(tokens: list[str], start: int) -> tuple[set[Decimal], int]:
    """The number that begins here, and where it ends: "dua juta lima ratus ribu"."""
    values, end = _below_a_thousand(tokens, start)
    if not values and tokens[start] == "thousand":
        return {Decimal(1000)}, start + 1
    if not values or not (scale := _SCALES.get(_at(tokens, end))):
        return values, end
    values, end = {value * scale for value in values}, end + 1
    rest, after = _below_a_thousand(tokens, end)
    lower = _SCALES.get(_at(tokens, after), 1)
    if rest and lower < scale and (lower > 1 or tokens[end].isalpha()):
        return {a + b * lower for a in values for b in rest}, after + (lower > 1)
    return values, end


def _below_a_thousand(tokens: list[str], start: int) -> tuple[set[Decimal], int]:
    if _COMPOSED.fullmatch(_at(tokens, start)):
        return {_composed_value(tokens[start])}, start + 1
    if _at(tokens, start).removeprefix(".")[:1].isdecimal():
        return _digits(tokens[start]), start + 1
    parts: list[Decimal] = []
    end = start
    while word := _at(tokens, end):
        unit = word_list("units").get(word)
        if unit is not None and (not parts or (parts[-1] >= 20 and unit < parts[-1])):
            parts.append(Decimal(unit))
        elif word in SMALL_SCALES and (parts or word == "hundred"):
            parts.append((parts.pop() if parts else Decimal(1)) * 10 ** SMALL_SCALES[word])
        elif word == "belas" and parts:
            parts[-1] += 10
        elif word == "setengah" and (parts or _at(tokens, end + 1) in _SCALES):
            parts.append(Decimal("0.5"))
        elif not (word == "-" and parts and parts[-1] >= 20 and _is_unit(_at(tokens, end + 1))):
            break
        end += 1
    return ({sum(parts, Decimal(0))} if parts else set()), end


def _composed_value(token: str) -> Decimal:
    rest = token.lstrip("0123456789")
    whole = Decimal(token.removesuffix(rest) or 0)
    above, is_fraction, below = unicodedata.normalize("NFKC", rest).partition("⁄")
    if is_fraction:
        return whole + Decimal(above) / Decimal(below)
    return whole ** int(above.lstrip("^").replace("−", "-"))


def _digits(token: str) -> set[Decimal]:
    if not (values := digit_readings(token)):  # a version, a date, or "1,2,3"
        return {Decimal(part) for part in re.split("[.,]", token) if part}
    # Nobody writes one and a half as "1.500".
    return {max(values)} if token.endswith("0") else set(values)


def _other_readings(values: set[Decimal], tokens: list[str], end: int) -> set[Decimal]:
    if _at(tokens, end) in _RANGE:  # in "1-2 juta", what follows the range holds for both ends
        end = _below_a_thousand(tokens, end + 1 + (_at(tokens, end + 1) == "rp"))[1]
    after = _at(tokens, end + (_at(tokens, end) == "-"))
    if after in ("s", "an"):  # the '70s
        return {value + 1900 for value in values if value < 100}
    if scale := _SCALES.get(after):
        return {value * scale for value in values}
    if after == "m":  # metres, minutes, million or miliar
        return {value * scale for value in values for scale in (10**6, 10**9)}
    if after in PERCENT:
        return {value / 100 for value in values}
    if after in ("pm", "siang", "sore", "malam"):
        return {value + 12 for value in values if value < 12}
    days = {"minggu": 7, "pekan": 7, "weeks": 7, "week": 7}.get(after)
    return {value * days for value in values} if days else set()


def _is_among(number: Number, known: set[Decimal]) -> bool:
    if not number.is_rough:
        return not known.isdisjoint(number.values)
    return any(abs(own - other) <= other / 20 for own in number.values for other in known)


def _is_unit(word: str) -> bool:
    return word_list("units").get(word, 10) < 10


def _at(tokens: list[str], index: int) -> str:
    return tokens[index] if index < len(tokens) else ""
