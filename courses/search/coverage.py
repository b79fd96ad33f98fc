"""Decide whether the course covers a question, with a logistic regression."""

import math
import re
from collections.abc import Iterable, Sequence

from content.markup.kinds import PieceKind
from courses.search.fitted import Signals, score, weights
from courses.search.ranking import LEAST_LOGIT, RankedPassage
from courses.search.results import Coverage
from text.terms import language_of, terms

_BEST_PASSAGE_SIGNALS = (
    "defines_just_that",
    "heading_named",
    "heading_words",
    "context_lesson_asked_meaning",
)


def coverage_of(ranked: Sequence[RankedPassage]) -> Coverage:
    signals = coverage_signals(ranked)
    if signals["names_no_row"] and _asks_for_an_absent_number(ranked):
        return Coverage.NONE
    covered = score(weights().coverage, signals)
    return Coverage(sum(covered >= least for least in weights().thresholds))


def coverage_signals(ranked: Sequence[RankedPassage]) -> Signals:
    best, pool = ranked[0], ranked[0].pool
    query, follows = pool.own.query, pool.question.follows
    logit = max((hit.logit for hit in ranked if hit.logit is not None), default=LEAST_LOGIT)
    asked_in = language_of(query.text, default="id")
    same_language = language_of(" ".join(q.text for q in best.passage.quotes), asked_in) == asked_in
    # The cross-encoder is a good judge only of a whole question in the lessons' own words.
    plainness = (1 - query.unknown) * same_language * (1 - follows)
    piece = next(piece for piece in best.passage.pieces if piece.quote == best.best)
    has_questions = best.passage.id in pool.own.by_likely_questions
    size = math.log(pool.passages)
    return {
        "bias": 1,
        **{name: best.signals[name] for name in _BEST_PASSAGE_SIGNALS},
        "score": best.score,
        "chance": best.chance,
        "follows": follows,
        "chance_of_follow_up": best.chance * follows,
        "logit": logit,
        "logit_squared": (logit - LEAST_LOGIT) ** 2 / 16,
        "logit_by_share": logit * best.signals["share"],
        "plainness": plainness,
        "logit_by_plainness": logit * plainness,
        "nearest": max(hit.signals["asked_meaning"] for hit in ranked),
        "has_likely_questions": has_questions,
        "asked_share": best.signals["asked_share"] * has_questions,
        "course_size": size,
        # A word that no lesson has says more in a short question, and in a large course.
        "unknown_by_brevity": query.unknown / math.log(1 + max(len(query.words), 1)),
        "unknown_by_size": query.unknown * same_language * size,
        "names_missing": _names_missing(best),
        "missing_from_row": (1 - query.share_of(piece.terms)) * (piece.quote.kind is PieceKind.ROW),
        "names_no_row": bool(_missing_from_table(ranked)),
    }


def _names_missing(best: RankedPassage) -> float:
    """The share of the question's proper names that the best section doesn't mention."""
    _first, *words = best.pool.own.query.text.split() or [""]
    names = set(terms(" ".join(word for word in words if word[0].isupper())))
    mentioned = best.passage.terms.union(terms(" ".join(best.passage.section[1])))
    return len(names - mentioned) / (len(names) or 1)


def _missing_from_table(ranked: Sequence[RankedPassage]) -> list[str]:
    """The question's terms that no candidate has, if the best is a table and no row stands out."""
    best, query = ranked[0], ranked[0].pool.own.query
    rows = [query.share_of(e.terms) for e in best.passage.pieces if e.quote.kind is PieceKind.ROW]
    if best.best.kind is not PieceKind.ROW or rows.count(max(rows)) <= 2:
        return []
    found = frozenset().union(*(hit.passage.terms for hit in ranked))
    return [term for word in query.words if found.isdisjoint(word) for term in word]


def _asks_for_an_absent_number(ranked: Sequence[RankedPassage]) -> bool:
    """Whether it names a number of the form that a table's rows have, and no row has that one."""

    def forms(texts: Iterable[str]) -> set[str]:
        return {form for text in texts if "000" in (form := re.sub(r"\d", "0", text))}

    return not forms(_missing_from_table(ranked)).isdisjoint(forms(terms(ranked[0].best.text)))
