"""Find the sample question that asks the same as a student's message.

Words decide. The embedder puts "bisa ditawar?" nearer to "bisa dicicil?" than "bisa nyicil?", so
the models only confirm a word or two that one question adds, when all else agrees.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings

from text.canonical import canonical
from text.encoding.encoders import Vector, embedder, reranker
from text.gist import Gist, gists
from text.spelling import normalise
from text.terms import language_of
from text.word_order import to_written_order

# The scores, best first.
SAME_FORM = 1.0
SAME_WORDS = 0.95
NEAR_KIND = 0.9
CONFIRMED = 0.8

LONGEST_QUESTION = 600
MOST_LEFT_OVER = 2
MOST_EMBEDDED = 8
LEAST_COSINE = 0.85
# Of the default reranker, which scores a question low even against its own rewording.
LEAST_LOGIT = -4.5
CACHE_SIZE = 8192


@dataclass(frozen=True, order=True)
class _Fit:
    """How well a sample fits the question. The smallest fits best."""

    left_over: int
    is_other_kind: bool
    is_other_language: bool
    other_words: int
    index: int


def best_match(question: str, samples: Sequence[str]) -> tuple[int, float] | None:
    """The index of the sample that clearly fits, and a score up to 1. The earlier wins a tie.

    It costs one reranker call at most, and most questions cost no model call at all.
    """
    if not samples or len(question) > LONGEST_QUESTION:
        return None
    form = canonical(question)
    for index, sample in enumerate(samples):
        if _canonical(sample) == form:
            return index, SAME_FORM
    fits = sorted(_fits(question, samples))
    if fits and not fits[0].left_over:
        return fits[0].index, NEAR_KIND if fits[0].is_other_kind else SAME_WORDS
    near = list(dict.fromkeys(fit.index for fit in fits))[:MOST_EMBEDDED]
    return _confirm(question, samples, near) if near else None


def _fits(question: str, samples: Sequence[str]) -> Iterator[_Fit]:
    readings, language = gists(question), language_of(question, default="id")
    for index, sample in enumerate(samples):
        for own, other in ((own, other) for own in readings for other in _gists(sample)):
            if own.agrees_with(other) and (left_over := _left_over(own, other)) is not None:
                other_words = len(own.words.keys() ^ other.words.keys())
                is_foreign = language_of(sample, default=language) != language
                yield _Fit(left_over, own.asks != other.asks, is_foreign, other_words, index)


def _left_over(own: Gist, other: Gist) -> int | None:
    """How many words only one of them has. None if that is too many."""
    extra, lacking = len(own.missing_from(other)), len(other.missing_from(own))
    shared = min(len(own.words) - extra, len(other.words) - lacking)
    # One word in another's place may be its opposite, and the models would confirm that too.
    is_near = shared and not (extra and lacking) and extra + lacking <= min(shared, MOST_LEFT_OVER)
    return extra + lacking if is_near else None


def _confirm(question: str, samples: Sequence[str], near: list[int]) -> tuple[int, float] | None:
    asked = _standardise(question)
    vector, model = embedder().question(asked), settings.PANDU_EMBEDDING_MODEL
    cosines = {index: float(vector @ _vector(model, samples[index])) for index in near}
    best = max(near, key=cosines.__getitem__)
    if cosines[best] < LEAST_COSINE:
        return None
    is_confirmed = reranker().score(asked, _standardise(samples[best])) >= LEAST_LOGIT
    return (best, CONFIRMED * cosines[best]) if is_confirmed else None


def _standardise(text: str) -> str:
    return to_written_order(normalise(text))


# Only samples are cached: a student's words don't stay in the process.
_canonical = lru_cache(CACHE_SIZE)(canonical)
_gists = lru_cache(CACHE_SIZE)(gists)


@lru_cache(CACHE_SIZE)
def _vector(model: str, sample: str) -> Vector:
    return embedder().question(_standardise(sample))
