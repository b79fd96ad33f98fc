"""Find the sections that a question names side by side, as a comparison does."""

import re
from collections.abc import Sequence

from courses.search.ranking import RankedPassage
from text.terms import is_stopword, split_words, stem, terms

MOST_SIDES = 4
# A side's heading holds at least this share of the question.
LEAST_SHARE = 0.1
# One that no conjunction joins to the best needs this share of its chance.
LEAST_CHANCE = 0.035
# A section's subject is in its headings, or among this many first terms.
OPENING_TERMS = 3

_CONJUNCTIONS = frozenset(
    {
        *("dan", "atau", "sama", "serta", "dibanding", "dibandingkan", "daripada", "ketimbang"),
        *("and", "or", "than", "vs", "versus"),
    }
)
# The comma of "which is better, A or B" opens the list, and what it follows is no item.
_COMPARATIVE = re.compile(r"\b(?:lebih|paling|more|most|which is) \w+,")


def sides_of(ranked: Sequence[RankedPassage]) -> list[RankedPassage]:
    """The best passage, and the best one for each other thing that the question names."""
    best, *others = ranked
    sides = [best, *[other for other in others[:2] if _is_named_beside(other, best)][:1]]
    words = _words(best.pool.own.query.text)
    while len(sides) < MOST_SIDES and not _CONJUNCTIONS.isdisjoint(words):
        joined = (other for other in others if _is_joined(other, sides, words))
        if (side := next(joined, None)) is None:
            break
        sides.append(side)
    return sides


def _is_named_beside(other: RankedPassage, best: RankedPassage) -> bool:
    """Whether each one's headings hold a part of the question that the other section lacks."""
    query = best.pool.own.query

    def own_share(one: RankedPassage, rival: RankedPassage) -> float:
        return query.share_of(_headings(one) - _headings(rival) - rival.passage.terms)

    is_likely = other.chance >= best.chance * LEAST_CHANCE
    return is_likely and min(own_share(best, other), own_share(other, best)) >= LEAST_SHARE


def _words(text: str) -> list[str]:
    """A question's words. A comma in a list that ends in a conjunction stands for one."""
    ending = "|".join(_CONJUNCTIONS)
    comma = rf",(?=(?:(?: \w+){{1,3}},)*(?: \w+){{1,3}},? (?:{ending})\b)"
    return split_words(re.sub(comma, " and", _COMPARATIVE.sub("", text.lower())))


def _is_joined(other: RankedPassage, sides: Sequence[RankedPassage], words: Sequence[str]) -> bool:
    """Whether a conjunction joins the subject of a side to its own, which no side mentions."""
    own, theirs = _subject(other), set().union(*map(_subject, sides))
    new = own.difference(theirs, *(side.passage.terms for side in sides))

    def role(word: str) -> str:
        if word in _CONJUNCTIONS:
            return "&"
        term = stem(word)
        if is_stopword(word) or term in own - new:
            return ""
        return "B" if term in new else "A" if term in theirs else "x"

    return bool(re.search("Ax?&+B|Bx?&+A", "".join(map(role, words))))


def _headings(hit: RankedPassage) -> set[str]:
    return set(terms(" ".join(hit.passage.section[1])))


def _subject(hit: RankedPassage) -> set[str]:
    return _headings(hit).union(terms(hit.passage.quotes[0].text)[:OPENING_TERMS])
