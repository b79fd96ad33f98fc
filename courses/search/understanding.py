"""Bring a question into the words of the course that it is asked of."""

from courses.search.candidates import Frequencies, Shelf
from courses.search.fields import DEFINED, IN_HEADING
from courses.search.query import Query
from courses.search.results import Question
from courses.search.typos import mend_typos, restore_capitals
from courses.text.phrasing import as_written
from courses.text.terms import is_stopword, split_words, stem
from courses.text.thesaurus import synonyms

MOST_WORDS = 64
SYNONYM_WEIGHT = 0.75
HEADING_WEIGHT = 0.6


def understand(question: Question, shelf: Shelf) -> tuple[Query, Frequencies]:
    text = as_written(question.text)
    frequencies = shelf.frequencies(_all_terms(text))

    def is_known(word: str) -> bool:
        return any(stem(each) in frequencies.with_term for each in (word, *synonyms(word)))

    if (mended := mend_typos(text, shelf.course, is_known)) != text:
        text, frequencies = mended, shelf.frequencies(_all_terms(mended))
    words = [_weigh(word, frequencies) for word in _content_words(text)]
    return Query(question, restore_capitals(text, shelf.course), words), frequencies


def weighted_terms(query: Query) -> list[dict[str, float]]:
    """Each word of the question as BM25 looks for it: in the text, in headings, being defined."""
    fields = {"": 1.0, IN_HEADING: HEADING_WEIGHT} | (
        {DEFINED: 1.0} if query.wants_definition else {}
    )
    return [
        {field + term: share * weight for term, weight in word.items()}
        for field, share in fields.items()
        for word in query.words
    ]


def _content_words(text: str) -> list[str]:
    by_stem = {stem(word): word for word in split_words(text) if not is_stopword(word)}
    # In a long message, the question comes last.
    return list(by_stem.values())[-MOST_WORDS:]


def _all_terms(text: str) -> set[str]:
    return {stem(each) for word in _content_words(text) for each in (word, *synonyms(word))}


def _weigh(word: str, frequencies: Frequencies) -> dict[str, float]:
    """A synonym never counts for more than the student's own word would."""
    own = stem(word)
    others = {stem(each) for each in synonyms(word)} & frequencies.with_term.keys()
    rarity = frequencies.rarity(own)
    weights = {term: SYNONYM_WEIGHT * min(rarity, frequencies.rarity(term)) for term in others}
    return weights if weights and own not in frequencies.with_term else {**weights, own: rarity}
