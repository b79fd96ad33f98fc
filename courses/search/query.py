"""A text as it is searched for: in the course's spelling, as weighted terms and as a vector."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from courses.search.codes import code_terms, respell_codes
from courses.search.fields import Field, without_numbering
from courses.search.index import CourseIndex, Frequencies
from courses.search.typos import correct_typos, restore_capitals
from text.encoding.encoders import Vector, embedder
from text.terms import is_stopword, split_words, stem, terms
from text.thesaurus import synonyms
from text.word_order import to_written_order

MOST_WORDS = 64
SYNONYM_WEIGHT = 0.75

# The terms that stand for one word, and how much each counts.
Word = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Query:
    # With its typos mended, as it would be written.
    text: str
    words: Sequence[Word]
    # The same words, weighed by how rare they are in the likely questions.
    asked: Sequence[Word]
    vector: Vector
    # The share of it, by weight, that is in none of the lessons.
    unknown: float

    def fields(self) -> dict[Field, Sequence[Word]]:
        """The words to search each field for. For the text, likely questions count too."""
        either = [{**word, **{Field.ASKED + t: w for t, w in word.items()}} for word in self.words]
        return dict.fromkeys(Field, self.words) | {Field.TEXT: either, Field.ASKED: self.asked}

    def share_of(self, present: Set[str]) -> float:
        """How much of the query, by weight, is among these terms."""
        return _matched(self.words, present) / self._weight

    def covers(self, heading: str) -> float:
        """How much of a heading, by its words, occurs in the query."""
        found = set(terms(without_numbering(heading)))
        return sum(any(term in word for word in self.words) for term in found) / (len(found) or 1)

    @cached_property
    def _weight(self) -> float:
        return _weight_of(self.words)


def query_for(text: str, index: CourseIndex) -> Query:
    text = to_written_order(text)
    frequencies = index.frequencies(_all_terms(text) | code_terms(text))

    def is_known(word: str) -> bool:
        return not frequencies.with_term.keys().isdisjoint(_all_terms(word))

    corrected = respell_codes(correct_typos(text, index.course, is_known), frequencies.with_term)
    if corrected != text:
        text, frequencies = corrected, index.frequencies(_all_terms(corrected))
    words, asked = (
        [_weigh(word, frequencies, field) for word in _content_words(text)]
        for field in (Field.TEXT, Field.ASKED)
    )
    text = restore_capitals(text, index.course)
    unknown = 1 - _matched(words, frequencies.with_term.keys()) / _weight_of(words) if words else 0
    return Query(text, words, asked, embedder().question(text), unknown)


def _matched(words: Sequence[Word], present: Set[str]) -> float:
    found = (word for word in words if not present.isdisjoint(word))
    return sum(max(weight for term, weight in word.items() if term in present) for word in found)


def _weight_of(words: Sequence[Word]) -> float:
    return sum(max(word.values()) for word in words) or 1


def _content_words(text: str) -> list[str]:
    by_stem = {stem(word): word for word in split_words(text) if not is_stopword(word)}
    # In a long message, the question comes last.
    return list(by_stem.values())[-MOST_WORDS:]


def _all_terms(text: str) -> set[str]:
    stems = {stem(form) for word in _content_words(text) for form in (word, *synonyms(word))}
    return stems | {Field.ASKED + term for term in stems}


def _weigh(word: str, frequencies: Frequencies, field: Field) -> Word:
    """Weigh a word and its synonyms by rarity. A synonym never outweighs the word itself."""
    own, known = stem(word), frequencies.with_term
    others = {term for term in map(stem, synonyms(word)) if field + term in known}
    rarity = frequencies.rarity(field + own)
    weights = {t: SYNONYM_WEIGHT * min(rarity, frequencies.rarity(field + t)) for t in others}
    return weights if weights and field + own not in known else {**weights, own: rarity}
