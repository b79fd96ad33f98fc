"""Order passages and their sentences: by words and vectors first, then by the cross-encoder."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from courses.markup.kinds import Kind
from courses.search.fields import defined_by
from courses.search.query import Query, gives_example
from courses.search.results import Candidate, Quote, Ranked
from courses.text.sentences import is_bare_lead_in, points_back

RERANKED_PASSAGES = 6
# Across languages few words match, so the passages nearest in meaning are read as well.
RERANKED_BY_MEANING = 3
RERANKED_SENTENCES = 10
# The logit of whatever the cross-encoder didn't read, and the lowest that counts.
UNREAD = -7.0

_NUMBERING = re.compile(r"^(?:[^\w`]|\b[A-Z]?[\d.]*\d\b)+")

# None once there is no time left.
Scorer = Callable[[str], float | None]


def first_scores(candidates: Sequence[Candidate], query: Query) -> list[Candidate]:
    """Score passages by words, vectors and place, and return them best first."""
    best_bm25 = max((each.bm25 for each in candidates), default=0) or 1.0
    for each in candidates:
        each.score = each.bm25 / best_bm25 + max(each.cosines) + _passage_fit(each, query)
    return sorted(candidates, key=lambda each: -each.score)


def rank_passages(candidates: Sequence[Candidate], query: Query, score: Scorer) -> list[Candidate]:
    by_score = first_scores(candidates, query)
    by_meaning = sorted(candidates, key=lambda each: -max(each.cosines))
    for each in by_score[:RERANKED_PASSAGES] + by_meaning[:RERANKED_BY_MEANING]:
        if each.logit is None:
            each.logit = score(_under_headings(each.quotes[0], each.text))
    return sorted(candidates, key=lambda each: -_passage_score(each))


def rank_sentences(passages: Sequence[Candidate], query: Query, score: Scorer) -> list[Ranked]:
    ranked = []
    for passage in passages:
        for quote, cosine in zip(passage.quotes, passage.cosines, strict=True):
            own = cosine + _sentence_fit(quote, passage, query)
            ranked.append(Ranked(quote, passage, _passage_score(passage) + own, cosine))
    ranked = [each for each in ranked if not query.was_shown(each.quote)] or ranked
    ranked.sort(key=lambda each: -each.score)
    for index, each in enumerate(ranked):
        is_read = index < RERANKED_SENTENCES
        logit = score(_under_headings(each.quote, each.quote.text)) if is_read else None
        ranked[index] = replace(each, logit=logit, score=each.score + 0.25 * _counted(logit))
    return sorted(ranked, key=lambda each: -each.score)


def _passage_score(passage: Candidate) -> float:
    return 1.5 * passage.score + 0.2 * _counted(passage.logit)


def _passage_fit(passage: Candidate, query: Query) -> float:
    """Where a reader would look: the lesson and section named after the question, or just read."""
    first, question = passage.quotes[0], query.question
    fit = 0.5 * _named_after(first, query) + 0.3 * query.covers(
        without_numbering(first.headings[0])
    )
    fit += 0.2 * (first.lesson_id in question.near)
    fit += 0.8 * any(question.continues_at(quote) for quote in passage.quotes)
    return fit - all(quote.is_signpost for quote in passage.quotes)


def _sentence_fit(quote: Quote, passage: Candidate, query: Query) -> float:
    """What the models miss: the question's own words, and the kind of sentence that it asks for."""
    fit = 0.6 * query.share_in(quote.text)
    if quote is passage.quotes[0]:
        fit += 0.1 + 0.6 * _named_after(quote, query)
    if query.wants_definition and query.share_in(defined_by(quote.text)) > 0.6:
        fit += 0.7
    if query.wants_example and (quote.kind is Kind.CODE or gives_example(quote)):
        fit += 0.5
    fit += 1.0 * query.question.continues_at(quote)
    # Code comes along with the sentence that explains it.
    fit -= 0.3 if quote.kind is Kind.CODE else 0.2 * points_back(quote.text)
    teaches_nothing = quote.is_signpost or quote.text.endswith("?") or is_bare_lead_in(quote.text)
    return fit - 1.2 * teaches_nothing


def _named_after(quote: Quote, query: Query) -> float:
    """1 if the headings hold the whole question, and the last of them says nothing else."""
    return query.share_in(" ".join(quote.headings)) * query.covers(
        without_numbering(quote.headings[-1])
    )


def _under_headings(quote: Quote, text: str) -> str:
    headings = " - ".join(filter(None, map(without_numbering, quote.headings)))
    return (f"{headings}. {text}" if headings else text).replace("`", "")


def without_numbering(heading: str) -> str:
    return _NUMBERING.sub("", heading)


def _counted(logit: float | None) -> float:
    return UNREAD if logit is None else max(logit, UNREAD)
