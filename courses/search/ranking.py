"""Order the candidates: by their signals first, and a close choice with the cross-encoder."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from courses.search.candidates import Candidate, CandidatePool
from courses.search.fields import without_numbering
from courses.search.fitted import Signals, score, softmax, weights
from courses.search.results import Quote
from courses.search.signals import passage_signals, piece_signals
from text.encoding.cores import on_all_cores, processor_time
from text.encoding.encoders import reranker

# The cross-encoder reads the best two passages, and then those of the best four that are close:
# that have this share of the best one's chance.
FIRST_READ, MOST_READ, CLOSE_CHOICE = 2, 4, 0.1
GIST_CHARACTERS = 400
# Below this, a logit says no more than that the text is no answer.
LEAST_LOGIT = -8.0
# A passage of the lesson that is open, or is followed up, counts as this many times as likely.
AT_HAND_ODDS = 3


class OutOfTime(Exception):
    """The deadline, by `processor_time`, came before the cross-encoder had read enough."""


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

    @cached_property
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


def rerank(ranked: list[RankedPassage], deadline: float = math.inf) -> list[RankedPassage]:
    """Rank again with the cross-encoder, which reads on only where the choice is still close.

    A reworded search is the turn's last, and sends its runners-up too, so those are always read.
    """
    count = MOST_READ if ranked[0].pool.question.is_reworded else FIRST_READ
    ranked = rescore(cross_encode(ranked, count, deadline))
    return rescore(cross_encode(ranked, contenders(ranked), deadline))


def contenders(ranked: Sequence[RankedPassage]) -> int:
    """How many of the best passages might yet come first."""
    return sum(hit.chance >= CLOSE_CHOICE * ranked[0].chance for hit in ranked[:MOST_READ])


def rescore(ranked: Sequence[RankedPassage]) -> list[RankedPassage]:
    """Rank by the second model. With none read, that is as if none had answered the question."""
    return _by_chance(ranked, [score(weights().reranked, row) for row in reranked_signals(ranked)])


def cross_encode(
    ranked: Sequence[RankedPassage], count: int, deadline: float = math.inf
) -> list[RankedPassage]:
    """Give the first `count` passages the cross-encoder's logit, or raise `OutOfTime`."""

    def read(hit: RankedPassage) -> RankedPassage:
        if hit.logit is not None:
            return hit
        logit = reranker().score(_query_text(hit.pool), _passage_text(hit))
        return replace(hit, logit=max(logit, LEAST_LOGIT))

    if processor_time() > deadline and any(hit.logit is None for hit in ranked[:count]):
        raise OutOfTime
    return [*on_all_cores(read, ranked[:count]), *ranked[count:]]


def reranked_signals(ranked: Sequence[RankedPassage]) -> list[Signals]:
    """The second model's signals. An unread passage gets the worst logit of those read."""
    worst = min((hit.logit for hit in ranked if hit.logit is not None), default=LEAST_LOGIT)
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
