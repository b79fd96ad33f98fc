"""Find the row of a numeric key that a typed number fits, in the unit that its question asks."""

import re
from collections.abc import Sequence
from decimal import Decimal

from content.questions import ANY_DISTANCE, Answer, QuestionContent, Scoring
from text.clean import fold_text
from text.numbers import TypedNumber, read_number, split_scale

_MONEY = {"rp", "rupiah", "idr", "usd", "dolar", "dollars"}
# What stands before the unit of the answer: "berapa juta", "in millions", "(%)", "_____ juta".
_BEFORE_UNIT = re.compile(r"\b(?:berapa(?:kah)?|brp|dalam|satuan|in|many)\b|[(\[]|_{3,}|\.{3,}")
_UNIT_WORDS = re.compile(r"[^\W\d_]+|\S")
_PERCENTAGE = re.compile(r"\bper[sc]ent?(?:ase|age)?(?:nya|kah)?\b|\bprosentase|%")
_GIVEN_PERCENTAGE = re.compile(r"\d ?(?:%|persen|percent)")
_TEMPERATURE = re.compile(r"(?i:kelvin|suhu|temperatur)|° ?[CF]\b|(?:\d |\(|dalam |in )K\b")


def fitting_number(content: QuestionContent, typed: str, language: str) -> Answer | None:
    """The row that marks a typed number, whose digits are read as `language` writes them."""
    number = read_number(typed, language, has_kelvins=bool(_TEMPERATURE.search(content.text)))
    hits = (_fitting(content, value) for value in (_values(number, content) if number else []))
    return min(filter(None, hits), key=lambda row: row.tolerance == ANY_DISTANCE, default=None)


def _values(number: TypedNumber, content: QuestionContent) -> list[Decimal]:
    """The number in the key's unit. It has a second value only if that unit is in doubt."""
    value = number.readings[0].scaleb(number.scale)
    question = fold_text(re.sub(r"[*`\\]", "", content.text))
    key = abs(Decimal(max(content.answers, key=lambda row: row.credit).text))
    if number.is_percent and not _PERCENTAGE.search(_GIVEN_PERCENTAGE.sub("", question)):
        # A key of 0.25 is a share. One of 5 may be a rate in percent, or a ratio.
        return [value / 100] if key < 1 else [value, value / 100]
    if number.scale and (scale := _asked_scale(question)):
        # The key of "Berapa juta?" may be written out, as 5000000.
        return [value.scaleb(-scale)] + [value] * (key >= 10**scale)
    return [value]


def _asked_scale(question: str) -> int:
    """The power of ten that a question asks in: 6 for "Berapa juta?". Its last word on it holds."""
    asked = 0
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
