"""Order passages and their sentences: by words and vectors first, then by the cross-encoder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from courses.search.results import Candidate, Question, Quote, Ranked
from courses.text.terms import terms

RERANKED_PASSAGES = 6
RERANKED_SENTENCES = 12
NEAR_BONUS = 0.15
# What a passage or sentence that the cross-encoder didn't read is taken to have scored.
UNREAD = -7.0

Scorer = Callable[[str], float]


def rank_passages(
    candidates: Sequence[Candidate], question: Question, score: Scorer
) -> list[Candidate]:
    best_bm25 = max(each.bm25 for each in candidates) or 1.0
    for each in candidates:
        near = each.quotes[0].lesson_id in question.near
        each.score = each.bm25 / best_bm25 + max(each.cosines) + NEAR_BONUS * near
    by_score = sorted(candidates, key=lambda each: -each.score)
    by_cosine = sorted(candidates, key=lambda each: -max(each.cosines))
    for each in by_score[:RERANKED_PASSAGES] + by_cosine[:2]:
        if each.logit is None:
            each.logit = score(in_context(each.quotes[0], each.text))
    return sorted(candidates, key=lambda each: -_passage_score(each))


def rank_sentences(
    passages: Sequence[Candidate], weights: Mapping[str, float], score: Scorer
) -> list[Ranked]:
    total = sum(weights.values()) or 1.0
    ranked = [
        Ranked(
            quote,
            passage,
            _passage_score(passage) + cosine + _matched(quote, weights) / total,
            cosine,
        )
        for passage in passages
        for quote, cosine in zip(passage.quotes, passage.cosines, strict=True)
    ]
    ranked.sort(key=lambda each: -each.score)
    for index, each in enumerate(ranked):
        logit = (
            score(in_context(each.quote, each.quote.text)) if index < RERANKED_SENTENCES else None
        )
        ranked[index] = replace(
            each,
            logit=logit,
            score=each.score + 0.25 * max(UNREAD if logit is None else logit, UNREAD),
        )
    return sorted(ranked, key=lambda each: -each.score)


def in_context(quote: Quote, text: str) -> str:
    return f"{' - '.join(quote.headings)}. {text}".replace("`", "")


def _passage_score(passage: Candidate) -> float:
    return 2 * passage.score + 0.25 * max(
        UNREAD if passage.logit is None else passage.logit, UNREAD
    )


def _matched(quote: Quote, weights: Mapping[str, float]) -> float:
    return sum(weights.get(term, 0) for term in set(terms(quote.text)))
