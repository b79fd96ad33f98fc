"""Cut a long section into passages, between its blocks."""

import math
from collections.abc import Iterator, Sequence

from content.markup.document import Piece
from content.markup.kinds import PieceKind, is_step

# In characters. A numbered list may take twice as many before it is cut between its steps.
LONGEST_PASSAGE = 1600


def group_passages(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Split a section's pieces into passages of similar size."""
    remaining = _size(pieces)
    passage: list[Piece] = []
    for block in _blocks(pieces):
        share = remaining / math.ceil(remaining / LONGEST_PASSAGE)
        if passage and _size(passage) + _size(block) / 2 > share:
            yield passage
            passage, remaining = [], remaining - _size(passage)
        passage += block
    if passage:
        yield passage


def _blocks(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Paragraphs and rows, with the list or code that they lead in to."""
    blocks: list[list[Piece]] = []
    for piece in pieces:
        follows_lead_in = piece.lead_in == piece.position - 1
        is_listed = piece.depth and blocks and blocks[-1][-1].depth
        if not blocks or (piece.opens_paragraph and not (follows_lead_in or is_listed)):
            blocks.append([])
        blocks[-1].append(piece)
    for block in blocks:
        has_steps = any(is_step(piece.kind, piece.marker) for piece in block)
        yield from [block] if _size(block) <= LONGEST_PASSAGE * (1 + has_steps) else _parts(block)


def _parts(block: Sequence[Piece]) -> list[list[Piece]]:
    """The items or sentences of a block that is too long to stay whole."""
    parts: list[list[Piece]] = []
    for piece in block:
        is_inside_item = piece.depth > (piece.kind is PieceKind.ITEM)
        is_tied = is_inside_item or piece.lead_in == piece.position - 1
        if not (parts and is_tied and _size(parts[-1]) < LONGEST_PASSAGE):
            parts.append([])
        parts[-1].append(piece)
    return parts


def _size(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)
