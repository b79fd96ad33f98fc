"""Group a lesson's pieces into passages short enough for the reranker to read whole."""

import math
from collections.abc import Iterator

from courses.markup.document import Piece

LONGEST_PASSAGE = 1200


def group_passages(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Cut a section into parts of like size, between paragraphs where one is near."""
    remaining = sum(len(piece.text) for piece in pieces)
    passage: list[Piece] = []
    size = 0
    for piece in pieces:
        share = remaining / math.ceil(remaining / LONGEST_PASSAGE)
        # What follows its lead-in directly stays with it, within reason.
        tied = piece.lead_in == piece.position - 1 and size < LONGEST_PASSAGE
        full = size + len(piece.text) / 2 > share * (0.8 if piece.opens_block else 1.15)
        if passage and remaining > LONGEST_PASSAGE and full and not tied:
            yield passage
            passage, remaining, size = [], remaining - size, 0
        passage.append(piece)
        size += len(piece.text)
    if passage:
        yield passage
