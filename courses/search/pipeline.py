"""A search from start to end."""

import math
from collections.abc import Sequence
from itertools import chain

from courses.models import Course, ExtractionMode, User
from courses.search.candidates import gather_candidates
from courses.search.codes import names_absent_code
from courses.search.coverage import coverage_of
from courses.search.extraction import Extraction, pack_blocks
from courses.search.index import CourseIndex
from courses.search.ranking import OutOfTime, RankedPassage, contenders, rank, rerank, rescore
from courses.search.results import (
    Coverage,
    Evidence,
    Excerpt,
    Reranking,
    SearchRequest,
    reading_order,
    size_of,
)
from text.tokens import CHARACTERS_PER_TOKEN, estimate_tokens

# A first prompt gets the size of this many whole passages, divided by the compaction ratio.
WHOLE_PASSAGES = 5
SMALLEST_BUDGET = 150  # tokens
# In characters: when there is no model, and what a model's own search adds to its prompt.
MOST_EVIDENCE, MOST_ADDED = 2500, 2000


def find_evidence(course: Course, reader: User, question: SearchRequest) -> Evidence:
    """Search what `reader` may read of a course."""
    return search_index(CourseIndex(course, reader), question)


def search_index(
    index: CourseIndex, question: SearchRequest, deadline: float = math.inf, ratio: float = 3
) -> Evidence:
    """Find the evidence for a question. If the deadline cuts reranking short, it is unsure."""
    if not (ranked := rank(gather_candidates(index, question))):
        return Evidence()
    ranked, coverage, reranking = _choose(ranked, deadline)
    whole = ranked[:WHOLE_PASSAGES]
    before = sum(estimate_tokens(quote.text) for hit in whole for quote in hit.passage.quotes)
    nearest = tuple({hit.passage.section: hit.best for hit in reversed(whole)}.values())[::-1]
    if index.course.extraction_mode == ExtractionMode.CUTOFF:
        return _above_cutoff(whole, index.course.cosine_cutoff, before, reranking)
    found = (quote for hit in ranked for quote in hit.passage.quotes)
    if names_absent_code(ranked[0].pool.own.query.text, ranked[0].passage.quotes, found):
        # Its neighbours are not sent even to a model, which might take one for it.
        return Evidence(nearest=nearest, reranking=reranking)
    extraction = Extraction(ranked, index)
    excerpts, blocks = extraction.excerpts(), extraction.blocks()
    reply = [quote for excerpt in excerpts for quote in excerpt.quotes]
    room = int(max(before / ratio, SMALLEST_BUDGET) * CHARACTERS_PER_TOKEN)
    if coverage is Coverage.SURE or len(extraction.sides) > 1:
        brief = pack_blocks(reply, blocks, room)
    else:
        # The model is likely to search again, and every round pays for this once more.
        brief = pack_blocks((), blocks, room * 2 // 3)
    # What the model has already is not sent again, so it takes none of the room.
    held = dict.fromkeys(q for q in chain(reply, *blocks) if q in question.in_hand)
    most = size_of(held) + MOST_ADDED if question.is_reworded else MOST_EVIDENCE
    quotes = pack_blocks([*reply, *brief, *held], blocks, most)
    return Evidence(quotes, brief, excerpts, nearest, coverage, before, reranking)


def _choose(
    ranked: list[RankedPassage], deadline: float
) -> tuple[list[RankedPassage], Coverage, Reranking]:
    """Settle the order and the coverage. The cross-encoder is dear, so a clear match skips it.

    No lead is safe in a follow-up: "kalau dictionary?" seems plainly to ask what one is.
    """
    is_ahead = contenders(ranked) == 1 and not ranked[0].pool.context
    if is_ahead and coverage_of(rescore(ranked)) is Coverage.SURE:
        return ranked, Coverage.SURE, Reranking.FULL
    try:
        ranked = rerank(ranked, deadline)
    except OutOfTime:
        return ranked, Coverage.UNSURE, Reranking.NONE
    return ranked, coverage_of(ranked), Reranking.FULL


def _above_cutoff(
    whole: Sequence[RankedPassage], cutoff: float, tokens_before: int, reranking: Reranking
) -> Evidence:
    pieces = (piece for hit in whole for piece in hit.passage.pieces)
    cosines = {piece.quote: max(piece.cosines) for piece in pieces}
    close = [q for q in sorted(cosines, key=lambda q: -cosines[q]) if cosines[q] >= cutoff]
    excerpts = tuple(Excerpt((quote,), (quote,)) for quote in close[:3])
    best = Coverage.SURE if reranking is Reranking.FULL else Coverage.UNSURE
    quotes, coverage = reading_order(close), best if close else Coverage.NONE
    return Evidence(quotes, quotes, excerpts, tuple(close), coverage, tokens_before, reranking)
