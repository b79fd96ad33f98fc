"""Order the candidates: by their signals first, and then with the cross-encoder."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from courses.search.candidates import Candidate, CandidatePool
from courses.search.fields import without_numbering
from courses.search.fitted import Signals, score, softmax, weights
from courses.search.results import Quote
from courses.search.signals import passage_signals, piece_signals
from text.encoding.cores import on_all_cores
from text.encoding.encoders import reranker

# How many of the best passages the cross-encoder has read after each step.
FULL, LIGHT = (2, 4), (2,)
# It takes no further step once one passage is this likely to be the answer.
CLEAR = 0.9
GIST_CHARACTERS = 400
# Below this, a logit says no more than that the text is no answer.
LEAST_LOGIT = -8.0
# A passage of the lesson that is open, or is followed up, counts as this many times as likely.
AT_HAND_ODDS = 3


@dataclass(frozen=True, eq=False)
class RankedPassage:
    passage: Candidate
    pool: CandidatePool
    signals: Signals
    # Of its signals alone.
    score: float
    # The probability that it is the one that answers, if any does.
    chance: float = 0
    logit: float | None = None

    @cached_property
    def pieces(self) -> dict[Quote, float]:
        """For each of its pieces, the probability that the answer is there and not in another."""
        scores = [score(weights().piece, row) for row in piece_signals(self.passage, self.pool)]
        return dict(zip(self.passage.quotes, softmax(scores), strict=True))

    @property
    def best(self) -> Quote:
        return max(self.pieces, key=self.pieces.__getitem__)


def rank(pool: CandidatePool) -> list[RankedPassage]:
    """Rank the candidates by their signals, best first, without the cross-encoder."""
    ranked = []
    at_hand = {pool.question.open_lesson, *(lesson for lesson, _headings in pool.question.cited)}
    for passage, signals in zip(pool.candidates, passage_signals(pool), strict=True):
        bonus = (passage.section[0] in at_hand) * math.log(AT_HAND_ODDS)
        ranked.append(
            RankedPassage(passage, pool, signals, score(weights().passage, signals) + bonus)
        )
    return _by_chance(ranked, [hit.score for hit in ranked])


def rerank(
    ranked: list[RankedPassage], steps: Sequence[int], deadline: float
) -> tuple[list[RankedPassage], bool]:
    """Rerank the best with the cross-encoder, and say whether the deadline cut it short."""
    for depth in steps:
        unread = [hit for hit in ranked if hit.logit is None]
        unread = unread[: depth - (len(ranked) - len(unread))]
        logits = dict(zip(unread, cross_encode(unread, deadline), strict=True))
        if None in logits.values():
            return ranked, True
        ranked = [replace(hit, logit=logits[hit]) if hit in logits else hit for hit in ranked]
        scores = [score(weights().reranked, signals) for signals in reranked_signals(ranked)]
        ranked = _by_chance(ranked, scores)
        if ranked[0].chance >= CLEAR:
            break
    return ranked, False


def cross_encode(
    passages: Sequence[RankedPassage], deadline: float = math.inf
) -> list[float | None]:
    """The cross-encoder's logit for each, or None for one that came after the deadline."""

    def logit(texts: tuple[str, str]) -> float | None:
        return None if time.monotonic() > deadline else max(reranker().score(*texts), LEAST_LOGIT)

    return on_all_cores(logit, [(_query_text(hit.pool), _passage_text(hit)) for hit in passages])


def reranked_signals(ranked: Sequence[RankedPassage]) -> list[Signals]:
    """The second model's signals. An unread passage gets the worst logit of those read."""
    worst = min(hit.logit for hit in ranked if hit.logit is not None)
    logits = [worst if hit.logit is None else hit.logit for hit in ranked]
    return [
        {"score": hit.score, "logit": logit, "was_read": hit.logit is not None}
        for hit, logit in zip(ranked, logits, strict=True)
    ]


def _by_chance(ranked: Sequence[RankedPassage], scores: Sequence[float]) -> list[RankedPassage]:
    pairs = zip(ranked, softmax(scores) if scores else [], strict=True)
    return sorted((replace(hit, chance=p) for hit, p in pairs), key=lambda hit: -hit.chance)


def _query_text(pool: CandidatePool) -> str:
    """The cross-encoder's query. Context would mislead it, so only a bare follow-up gets it."""
    is_bare = len(pool.own.query.words) < 2
    return (pool.context if pool.context and is_bare else pool.own).query.text


def _passage_text(ranked: RankedPassage) -> str:
    """Shorten a passage for the cross-encoder, to its opening and what fits the question."""
    quotes = ranked.passage.quotes
    kept = {quotes[0], ranked.best}
    for quote in sorted(quotes, key=lambda quote: -ranked.pieces[quote]):
        if sum(len(part.text) for part in {*kept, quote}) <= GIST_CHARACTERS:
            kept.add(quote)
    headings = " - ".join(filter(None, map(without_numbering, quotes[0].headings)))
    text = " ".join(quote.text for quote in quotes if quote in kept)
    return (f"{headings}. {text}" if headings else text).replace("`", "")
