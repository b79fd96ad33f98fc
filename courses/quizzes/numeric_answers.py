"""Find the row of a numeric key that a typed number fits, in the unit that its question asks."""

import re
from collections.abc import Sequence
from decimal import Decimal

from content.questions import Answer, QuestionContent, Scoring
from text.clean import fold_text
from text.numbers import TypedNumber, read_number, split_scale

_MONEY = {"rp", "rupiah", "idr", "usd", "dolar", "dollars"}
# What stands before the unit of the answer: "berapa juta", "in millions", "(%)", "_____ juta".
_BEFORE_UNIT = re.compile(r"\b(?:berapa(?:kah)?|brp|dalam|satuan|in|many)\b|[(\[]|_{3,}|\.{3,}")
_UNIT_WORDS = re.compile(r"[^\W\d_]+|\S")
_PERCENTAGE = re.compile(r"\bper[sc]ent?(?:ase|age)?(?:nya|kah)?\b|\bprosentase|%")
_GIVEN_PERCENTAGE = re.compile(r"\d ?(?:%|persen|percent)")
_MULTIPLE = re.compile(r"\b(?:berapa|brp) kali\b|\bmany times\b")
_CHANCE = re.compile(r"peluang|probabilit|chance")
_TEMPERATURE = re.compile(r"(?i:kelvin|suhu|temperatur)|° ?[CF]\b|(?:\d |\(|dalam |in )K\b")


def fitting_number(content: QuestionContent, typed: str, language: str) -> Answer | None:
    """The row that marks a typed number, whose digits are read as `language` writes them."""
    number = read_number(typed, language, has_kelvins=bool(_TEMPERATURE.search(content.text)))
    return _fitting(content, _value(number, content)) if number else None


def _value(number: TypedNumber, content: QuestionContent) -> Decimal:
    """The one value that a number has in the key's unit."""
    key = abs(Decimal(max(content.answers, key=lambda row: row.credit).text))
    value, unit = number.readings[0].scaleb(number.scale), 10 ** _asked_scale(content.text)
    if number.is_percent:
        return value / 100 if is_share(content.text, key) else value
    # The key of "Berapa juta?" may be written out, as 5000000.
    is_written_out = key >= unit and (key >= 10**6 or key % unit == 0)
    return value if is_written_out else in_asked_unit(number, content.text)


def in_asked_unit(number: TypedNumber, question: str) -> Decimal:
    """A number in the unit that a question asks in: "5 juta" is 5 for "Berapa juta?"."""
    return number.readings[0].scaleb(number.scale and number.scale - _asked_scale(question))


def is_share(question: str, key: Decimal) -> bool:
    """Whether a key counts in wholes, so that 25% is 0.25, and not in percent."""
    words = _plain(question)
    if _PERCENTAGE.search(_GIVEN_PERCENTAGE.sub("", words)):
        return False
    return key < 1 or bool(_MULTIPLE.search(words) or (key == 1 and _CHANCE.search(words)))


def _plain(question: str) -> str:
    return fold_text(re.sub(r"[*`\\]", "", question))


def _asked_scale(text: str) -> int:
    """The power of ten that a question asks in: 6 for "Berapa juta?". Its last word on it holds."""
    asked, question = 0, _plain(text)
    for cue in _BEFORE_UNIT.finditer(question):
        words = _UNIT_WORDS.findall(question[cue.end() : cue.end() + 40])
        is_money = bool(_MONEY.intersection(words[:1]))
        scale, rest = split_scale(words[is_money:])
        # "(Rp5.000)" is one of the question's own figures.
        if scale or (is_money and not any(map(str.isdecimal, rest[:2]))):
            asked = scale
    return asked


def _fitting(content: QuestionContent, value: Decimal) -> Answer | None:
    rows = [row for row in content.answers if abs(value - Decimal(row.text)) <= row.tolerance]
    if content.scoring != Scoring.PANDU:
        return next(iter(rows), None)
    # A range inside another is its author's exception to it.
    innermost = (row for row in rows if not _surrounds_any(row, rows))
    return min(innermost, key=lambda row: (-row.credit, row.tolerance), default=None)


def _surrounds_any(outer: Answer, rows: Sequence[Answer]) -> bool:
    return any(
        abs(Decimal(outer.text) - Decimal(row.text)) <= outer.tolerance - row.tolerance
        for row in rows
        if row.tolerance < outer.tolerance
    )
