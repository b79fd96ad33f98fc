"""Does the course cover the question?"""

from collections.abc import Sequence

from courses.markup.kinds import Kind
from courses.search.query import Query
from courses.search.results import Candidate, Quote, Ranked
from courses.text.terms import language_of

# These are logits of the default reranker.
THRESHOLD = -0.6
SENTENCE_HANDICAP = 2.0
# The reranker learnt on written questions after one fact, in the language of the text. Other
# questions score low even on the right passage, so there the shared words count too.
MOST_LENIENCY = 4.1
SHARES_FOR_LENIENCY = (0.2, 0.5)
# Nor did it learn on tables, so a row with this much of the question is trusted too.
ROW_SHARE = 0.6
# With no time to rerank, the best passage must hold this much of the question's words, or a
# sentence this near to it.
UNRERANKED_SHARE = 0.4
UNRERANKED_COSINE = 0.65


def confidence(query: Query, passages: Sequence[Candidate], ranked: Sequence[Ranked]) -> float:
    """Zero or more means that it does."""
    logits = [each.logit for each in passages if each.logit is not None]
    logits += [each.logit - SENTENCE_HANDICAP for each in ranked if each.logit is not None]
    if not logits:
        nearness = max(passages[0].cosines) - UNRERANKED_COSINE
        return max(_share(query, passages[:1]) - UNRERANKED_SHARE, nearness)
    is_row = bool(ranked) and _is_named_row(query, ranked[0].quote)
    return max(logits) - THRESHOLD + (MOST_LENIENCY if is_row else _leniency(query, passages[:3]))


def _is_named_row(query: Query, quote: Quote) -> bool:
    return quote.kind is Kind.ROW and query.share_in(quote.text) >= ROW_SHARE


def _leniency(query: Query, passages: Sequence[Candidate]) -> float:
    asked_in = language_of(query.question.text, default="id")
    if query.is_plain_fact and language_of(passages[0].text, default=asked_in) == asked_in:
        return 0
    least, full = SHARES_FOR_LENIENCY
    return MOST_LENIENCY * min(max((_share(query, passages) - least) / (full - least), 0), 1)


def _share(query: Query, passages: Sequence[Candidate]) -> float:
    texts = (" ".join([*each.quotes[0].headings, each.text]) for each in passages)
    return max(map(query.share_in, texts))
