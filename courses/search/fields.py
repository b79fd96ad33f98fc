"""The terms of a passage. A word in a heading, or being defined, is also a term of its own kind.

BM25 alone ranks the section that says "tuple" most often above the one that says what a tuple is.
"""

import re
from collections import Counter

from courses.markup.document import Piece
from courses.markup.kinds import Kind
from courses.text.terms import terms

IN_HEADING, DEFINED = "h:", "d:"
LONGEST_DEFINED = 5  # terms

_DEFINES = re.compile(
    r"\b(?:adalah|ialah|merupakan|yaitu|berarti|is an?|is the|are|means|refers to)\b"
)
_BRACKETS = re.compile(r"\([^()]{25,}\)")


def count_terms(headings: list[str], pieces: list[Piece]) -> tuple[Counter[str], int]:
    """How often each term occurs, and the passage's length in words."""
    counts = Counter(terms(" ".join(headings)))
    for piece in pieces:
        found = terms(piece.text)
        # Code repeats its names without being more about them.
        counts.update(set(found) if piece.kind is Kind.CODE else found)
    length = counts.total()
    counts.update(IN_HEADING + term for term in {*terms(" ".join(headings))})
    counts.update(IN_HEADING + term for term in {*terms(headings[-1])})
    prose = (piece for piece in pieces if piece.kind is not Kind.CODE)
    counts.update(DEFINED + term for piece in prose for term in terms(defined_by(piece.text)))
    return counts, length


def defined_by(sentence: str) -> str:
    """The "Tuple" of "Tuple adalah …", or nothing if the sentence is no definition."""
    subject, *rest = _DEFINES.split(_BRACKETS.sub("", sentence), maxsplit=1)
    return subject if rest and len(terms(subject)) <= LONGEST_DEFINED else ""
