"""A search from start to end."""

import math
import time
from collections.abc import Sequence

from courses.models import Course, ExtractionMode, User
from courses.search.candidates import Shelf
from courses.search.coverage import confidence
from courses.search.encoders import embedder, reranker
from courses.search.excerpts import choose_excerpts
from courses.search.extraction import Surroundings, fill_budget, reading_order, tokens_of
from courses.search.query import Query
from courses.search.queueing import CORES, on_all_cores, search_backlog
from courses.search.ranking import FULL, LIGHT, rank_passages, rank_sentences, worth_sending
from courses.search.results import Candidate, Evidence, Excerpt, Question, Ranked, Reranking
from courses.search.understanding import understand, weighted_terms

PASSAGES_BY_WORDS = 12
PASSAGES_BY_MEANING = 8
# Evidence gets the size of this many whole passages, divided by the compaction ratio.
WHOLE_PASSAGES = 5
# How many pieces around the best sentences are fetched, for lists that outrun their passage.
NEIGHBOURS = 24
# With more searches than this under way, each reranks less.
BUSY_BACKLOG = CORES


class _TimedScorer:
    def __init__(self, question: str, deadline: float) -> None:
        self._question, self._deadline = question, deadline
        self.is_late = False

    def __call__(self, texts: Sequence[str]) -> list[float | None]:
        return on_all_cores(self._score, texts)

    def _score(self, text: str) -> float | None:
        self.is_late |= time.monotonic() > self._deadline
        return None if self.is_late else reranker().score(self._question, text)


def find_evidence(course: Course, reader: User, question: Question) -> Evidence:
    """Search what `reader` may read of a course."""
    return search_shelf(Shelf(course, reader), question)


def search_shelf(
    shelf: Shelf, question: Question, deadline: float = math.inf, ratio: float = 3
) -> Evidence:
    """Past the deadline nothing more is reranked, and less is while other searches wait."""
    course = shelf.course
    query, candidates = gather(shelf, question)
    if not candidates:
        return Evidence()
    is_busy = search_backlog() > BUSY_BACKLOG
    score, depth = _TimedScorer(query.text, deadline), LIGHT if is_busy else FULL
    passages = rank_passages(candidates, query, score, depth)
    ranked = rank_sentences(passages, query, score, depth)
    whole = passages[:WHOLE_PASSAGES]
    tokens_before = sum(tokens_of(each.quotes) for each in whole)
    if course.extraction_mode == ExtractionMode.CUTOFF:
        close = [e.quote for e in ranked if e.passage in whole and e.cosine >= course.cosine_cutoff]
        excerpts = [Excerpt((quote,), (quote,)) for quote in close[:3]]
        return Evidence(tuple(reading_order(close)), tuple(excerpts), 0, bool(close), tokens_before)
    around = _surroundings(shelf, passages, ranked)
    excerpts = choose_excerpts(query, ranked, around)
    reply = [quote for each in excerpts for quote in each.quotes]
    needed = worth_sending(ranked, query, ratio)
    quotes = fill_budget(needed, around, int(tokens_before / ratio), reply)
    sureness = confidence(query, passages, ranked)
    reranking = Reranking.NONE if score.is_late else Reranking.LIGHT if is_busy else Reranking.FULL
    return Evidence(
        tuple(quotes), tuple(excerpts), sureness, sureness >= 0, tokens_before, reranking
    )


def gather(shelf: Shelf, question: Question) -> tuple[Query, list[Candidate]]:
    query, frequencies = understand(question, shelf)
    model = embedder()
    vector = model.question(query.text)
    # Far more scores than candidates, so that passages found by meaning have theirs too.
    bm25 = shelf.by_words(weighted_terms(query), frequencies.mean_length, limit=200)
    by_meaning = shelf.by_meaning(vector, model.name, limit=4 * PASSAGES_BY_MEANING)
    ids = [*list(bm25)[:PASSAGES_BY_WORDS], *by_meaning[:PASSAGES_BY_MEANING]]
    ids += shelf.reading_on(*question.reached) if question.reached else []
    return query, shelf.load({pk: bm25.get(pk, 0.0) for pk in ids}, vector, model.name)


def _surroundings(
    shelf: Shelf, passages: Sequence[Candidate], ranked: Sequence[Ranked]
) -> Surroundings:
    loaded = [quote for each in passages for quote in each.quotes]
    places = {quote.place for quote in loaded}
    best = [each.quote for each in ranked[:3]]
    spans = {(q.version_id, q.position - NEIGHBOURS, q.position + NEIGHBOURS) for q in best}
    spans |= {
        (quote.version_id, quote.lead_in, quote.lead_in)
        for quote in loaded
        if quote.lead_in is not None and (quote.lesson_id, quote.lead_in) not in places
    }
    return Surroundings([*shelf.around(spans), *loaded])
