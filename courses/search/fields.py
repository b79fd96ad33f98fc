"""The terms of a passage, by the field in which they occur.

BM25 alone ranks the section that says "tuple" most often above the one that says what a tuple is.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from content.markup.document import Piece
from content.markup.kinds import PieceKind
from text.spelling import normalise
from text.terms import terms

LONGEST_DEFINED = 5  # terms

_DEFINES = re.compile(
    r"\b(?:adalah|ialah|merupakan|yaitu|berarti|is an?|is the|are|means|refers to)\b"
)
_BRACKETS = re.compile(r"\([^()]{25,}\)")
_NUMBERING = re.compile(r"^(?:[^\w`]|\b[A-Z]?[\d.]*\d\b)+")


class Field(StrEnum):
    """Where in a passage a term occurs. The value is the term's prefix in the index."""

    TEXT = ""
    HEADING = "h:"
    DEFINED = "d:"
    # In a likely question.
    ASKED = "q:"


def count_terms(
    headings: Sequence[str], pieces: Sequence[Piece], questions: Iterable[str]
) -> tuple[Counter[str], int]:
    """How often each term occurs, and the passage's length in words."""
    counts = Counter(terms(" ".join(headings)))
    for piece in pieces:
        found = terms(piece.text)
        # Code repeats its names without being more about them.
        counts.update(set(found) if piece.kind is PieceKind.CODE else found)
    length = counts.total()
    counts.update(Field.HEADING + term for term in {*terms(" ".join(headings))})
    counts.update(Field.HEADING + term for term in {*terms(headings[-1])})
    prose = (piece.text for piece in pieces if piece.kind is not PieceKind.CODE)
    counts.update(Field.DEFINED + term for text in prose for term in terms(defined_term(text)))
    counts.update(Field.ASKED + term for text in questions for term in terms(normalise(text)))
    return counts, length


def defined_term(sentence: str) -> str:
    """The "Tuple" of "Tuple adalah …", or nothing if the sentence is no definition."""
    subject, *rest = _DEFINES.split(_BRACKETS.sub("", sentence), maxsplit=1)
    return subject if rest and len(terms(subject)) <= LONGEST_DEFINED else ""


def without_numbering(heading: str) -> str:
    return _NUMBERING.sub("", heading)
