"""Whether a message is a quiz's question, pasted or closely reworded.

Meaning can't decide it: a good quiz asks just what a student would ask while studying. So only what
a student wouldn't hit on by chance counts: its exact wording, its choices, its figures, or nearly
all the words of a long question.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from text.numbers import parse_number
from text.spelling import normalise
from text.terms import is_stopword, split_words, stem
from text.thesaurus import synonyms

LEAST_TERMS_VERBATIM = 4
LEAST_TERMS_REWORDED = 5
LEAST_SHARE = 0.75
LEAST_CHOICES = 3
LEAST_TERMS_IN_CHOICES = 8
LEAST_FIGURES = 2

_FIGURE = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)*(?: ?(?:k|rb|ribu|jt|juta|miliar|million)\b)?")
_CURRENCY = re.compile(r"\brp(?=\.? ?\d)\.?")
# Nobody asks like this but a quiz.
_ASKS_TO_CHOOSE = frozenset({"mana", "manakah", "berikut", "pasangkan", "which", "following"})


@dataclass(frozen=True)
class QuestionText:
    # Its words, each between spaces.
    line: str
    terms: tuple[str, ...]
    figures: frozenset[Decimal]

    def is_in(self, other: "QuestionText") -> bool:
        return bool(self.line.strip()) and self.line in other.line


def question_text(text: str) -> QuestionText:
    bare = _CURRENCY.sub(" ", normalise(text.lower().replace("**", "").replace("`", "")))
    figures = (parse_number(figure)[:1] for figure in _FIGURE.findall(bare))
    words = split_words(_FIGURE.sub(" ", bare))
    return QuestionText(
        f" {' '.join(split_words(bare))} ",
        tuple(stem(word) for word in words if not is_stopword(word)),
        frozenset(value for values in figures for value in values),
    )


def is_copy_of(message: QuestionText, question: str, choices: Sequence[str] = ()) -> bool:
    asked = _cached_text(question)
    wanted = set(asked.terms)
    if asked.is_in(message) and _is_distinctive(asked):
        return True
    shared = _count_shared(wanted, message.terms)
    has_its_words = shared >= LEAST_SHARE * len(wanted)
    if _has_choices(message, [_cached_text(choice) for choice in choices], has_its_words):
        return True
    # The same sum with the student's own figures is a question about their own work.
    if not asked.figures <= message.figures:
        return False
    if len(asked.figures) >= LEAST_FIGURES and shared >= max(2, len(wanted) // 4):
        return True
    return has_its_words and shared + len(asked.figures) >= LEAST_TERMS_REWORDED


def _is_distinctive(asked: QuestionText) -> bool:
    """Whether only a quiz would word it so. Any student may ask "Apa itu ROAS?" too."""
    size = len(set(asked.terms)) + len(asked.figures)
    is_quiz_like = not _ASKS_TO_CHOOSE.isdisjoint(asked.line.split()) or asked.figures
    return size >= LEAST_TERMS_VERBATIM or (size >= 3 and bool(is_quiz_like))


def _count_shared(wanted: set[str], said: tuple[str, ...]) -> int:
    """Count the most wanted terms found close together. A long message has many by chance."""
    places = [(n, meant) for n, term in enumerate(said) if (meant := _meanings(term) & wanted)]
    reach = 2 * len(wanted) + 3
    windows = (
        set().union(*(meant for n, meant in places[at : at + reach] if n < start + reach))
        for at, (start, _meant) in enumerate(places)
    )
    return max(map(len, windows), default=0)


def _has_choices(message: QuestionText, choices: list[QuestionText], has_question: bool) -> bool:
    given = [choice for choice in choices if choice.is_in(message)]
    if len(given) < max(2, min(LEAST_CHOICES, len(choices))):
        return False
    size = sum(len(choice.terms) for choice in given)
    return size >= LEAST_TERMS_IN_CHOICES or (has_question and len(given) >= LEAST_CHOICES)


@lru_cache(20_000)
def _meanings(term: str) -> frozenset[str]:
    return frozenset({term, *map(stem, synonyms(term))})


_cached_text = lru_cache(20_000)(question_text)
