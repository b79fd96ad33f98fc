"""What a response earns. Nothing here touches the database or the clock."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from content.questions import Answer, QuestionKind
from courses.quizzes.paper import PaperItem
from text.clean import fold_text
from text.numbers import parse_number

# The places of the chosen choices, or the one typed text, or for each pair the place of its
# match or "". Without an answer it is empty.
Response = Sequence[str]

_WILDCARD = re.compile(r"(?<!\\)\*")
# "1 2" is not "12".
_SPACE = re.compile(r"(?<!\d) | (?!\d)")


def score(items: Sequence[PaperItem], responses: Mapping[str, Response]) -> Decimal:
    """A paper's score out of 100, to two decimals."""
    earned = sum(
        item.points * mark(item, responses.get(str(number), []))
        for number, item in enumerate(items, 1)
    )
    return round_score(Fraction(100 * earned) / (sum(item.points for item in items) or 1))


def round_score(value: Fraction) -> Decimal:
    return Decimal(int(value * 100 + Fraction(1, 2))).scaleb(-2)


def mark(item: PaperItem, response: Response) -> Fraction:
    """The share of the question's points, from 0 to 1."""
    hits = matched_answers(item, response)
    if item.content.kind == QuestionKind.MATCHING:
        return Fraction(len(hits), len(item.pairs))
    if item.content.kind == QuestionKind.MULTIPLE:
        share = sum((_weight(hit, item.content.answers) for hit in hits), Fraction(0))
    else:
        share = Fraction(hits[0].credit) / 100 if hits else Fraction(0)
    return max(share, Fraction(0))


def matched_answers(item: PaperItem, response: Response) -> list[Answer]:
    """The rows of the key that a response chose, fits, or matched correctly."""
    answers = item.content.answers
    if not response:
        return []
    match item.content.kind:
        case QuestionKind.SHORT:
            return _text_matches(answers, response[0])[:1]
        case QuestionKind.NUMERIC:
            return _number_matches(answers, response[0])[:1]
        case QuestionKind.MATCHING:
            given = zip(item.pairs, response, strict=True)
            return [pair for pair, at in given if at and item.matches[int(at)] == pair.match]
    return [answer for place, answer in enumerate(answers) if str(place) in response]


def _weight(choice: Answer, choices: Sequence[Answer]) -> Fraction:
    """A choice's share. Wrong ones with no penalty share -100%, so ticking all earns nothing."""
    if choice.credit > 0:
        return Fraction(choice.credit) / sum(Fraction(c.credit) for c in choices if c.credit > 0)
    if choice.credit < 0:
        return Fraction(choice.credit) / 100
    return Fraction(-1, sum(other.credit <= 0 for other in choices))


def _text_matches(answers: Iterable[Answer], typed: str) -> list[Answer]:
    """The answers that match typed text: exact ones, then wildcards in their author's order."""
    text = _normalise(typed)
    # A phone ends a line with a full stop unasked.
    forms = [form for form in (text, text.removesuffix(".")) if form]
    fitting = [row for row in answers if any(_wildcard_match(row.text, form) for form in forms)]
    return sorted(fitting, key=lambda a: (1, 0) if _WILDCARD.search(a.text) else (0, -a.credit))


def _normalise(text: str) -> str:
    return _SPACE.sub("", fold_text(text))


def _wildcard_match(pattern: str, text: str) -> bool:
    """Match text to a pattern with `*`. A regex would take time exponential in the stars."""
    parts = [_normalise(part.replace("\\*", "*")) for part in _WILDCARD.split(pattern)]
    if len(parts) == 1:
        return text == parts[0]
    first, *middle, last = parts
    if not text.startswith(first):
        return False
    rest = text.removeprefix(first)
    for part in middle:
        if (place := rest.find(part)) < 0:
            return False
        rest = rest[place + len(part) :]
    return rest.endswith(last)


def _number_matches(answers: Iterable[Answer], typed: str) -> list[Answer]:
    values = parse_number(typed)
    fitting = [a for a in answers if any(abs(v - Decimal(a.text)) <= a.tolerance for v in values)]
    return sorted(fitting, key=lambda answer: (-answer.credit, answer.tolerance))
