"""What the fitted models see of a passage and of its pieces."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from content.markup.kinds import PieceKind
from courses.search.candidates import Candidate, CandidatePool, QueryMatches
from courses.search.fields import Field, defined_term
from courses.search.fitted import Signals
from courses.search.index import FieldMatch
from courses.search.query import Query
from courses.search.results import Quote, size_of
from text.terms import terms

_HOW_MUCH_OR_WHEN = re.compile(r"\b(?:berapa|kapan|when|how (?:many|much|long))", re.IGNORECASE)
_WHEN = re.compile(r"\b(?:kapan|when|tahun|year|tanggal|date)", re.IGNORECASE)
_DATE = re.compile(r"\b\d{4}\b|\b\d{1,2} [A-Z]")
_LESSON_SIGNALS = ("words", "asked_words", "asked_meaning")
_CONTEXT_SIGNALS = (
    *("heading_words", "meaning_throughout", "asked_words", "asked_meaning"),
    *(f"lesson_{name}" for name in _LESSON_SIGNALS),
)
_FOLLOW_UP_SIGNALS = ("asked_share", "heading_share", "meaning", "lesson_asked_words")


def passage_signals(pool: CandidatePool) -> list[Signals]:
    """Each candidate's signals. Those of the conversation count as much as it is followed up."""
    question, unknown = pool.question, pool.own.query.unknown
    fits = _fits(pool, pool.own, 0)
    in_context = _fits(pool, pool.context, 1) if pool.context else fits
    cited_lessons = {lesson for lesson, _headings in question.cited}
    lessons = {candidate.section[0] for candidate in pool.candidates}
    elsewhere = {lesson: _best_elsewhere(pool, fits, lesson) for lesson in lessons}
    signals: list[Signals] = []
    for candidate, fit, context in zip(pool.candidates, fits, in_context, strict=True):
        conversation = {
            **{f"context_{name}": context[name] for name in _CONTEXT_SIGNALS},
            **{f"follow_up_{name}": fit[name] for name in _FOLLOW_UP_SIGNALS},
            # What a message itself singles out is a new subject, however much it sounds like more.
            "singled_out": max(fit["share"] - elsewhere[candidate.section[0]], 0),
            "named_in_full": fit["share_in_a_sentence"] ** 2 * (len(pool.own.query.words) > 1),
            "was_cited": candidate.section in question.cited,
            "follows_cited": pool.in_use.get(candidate.id - 1) in question.cited,
            "lesson_was_cited": candidate.section[0] in cited_lessons,
        }
        signals.append(
            {
                **fit,
                "meaning_of_unknown_words": unknown * fit["meaning_throughout"],
                **_shape_signals(candidate),
                **{name: question.follows * value for name, value in conversation.items()},
            }
        )
    return signals


def piece_signals(candidate: Candidate, pool: CandidatePool) -> list[Signals]:
    """The signals of each of a candidate's pieces."""
    query, follows = pool.own.query, pool.question.follows
    in_headings = set(terms(" ".join(candidate.section[1])))
    rows = fmean(quote.kind is PieceKind.ROW for quote in candidate.quotes)
    wants_figure = bool(_HOW_MUCH_OR_WHEN.search(query.text))
    # Who asks how much or when isn't asking what it is, unless they bring a sum to be done.
    wants_definition = not wants_figure or any(map(str.isdecimal, query.text))
    wants_date = bool(_WHEN.search(query.text))
    signals: list[Signals] = []
    for place, piece in enumerate(candidate.pieces):
        quote, before = piece.quote, candidate.pieces[max(place - 1, 0)]
        share = query.share_of(piece.terms)
        is_prose, is_row = quote.kind is not PieceKind.CODE, quote.kind is PieceKind.ROW
        defined = defined_term(quote.text) if is_prose else ""
        defines = wants_definition * query.share_of(set(terms(defined)))
        signals.append(
            {
                "meaning": piece.cosines[0],
                "share": share,
                "share_beyond_headings": query.share_of(piece.terms - in_headings),
                "share_of_row": share * is_row * rows,
                "gives_figure": wants_figure and any(map(str.isdecimal, quote.text)),
                "gives_date": wants_date and bool(_DATE.search(quote.text)),
                "share_before": query.share_of(before.terms - piece.terms),
                "defines": defines / max(len(query.words), 1),
                "defines_just_that": defines and _defines_just(query, [quote]),
                "is_row": is_row,
                "context_meaning": follows * piece.cosines[-1],
                "is_first": place == 0,
                "is_code": not is_prose,
                "is_signpost": quote.is_signpost,
                "leads_in": quote.text.endswith((":", "?")),
                "length": math.log(min(len(quote.text), 300)),
            }
        )
    return signals


def _best_elsewhere(pool: CandidatePool, fits: Sequence[Signals], lesson: int) -> float:
    pairs = zip(pool.candidates, fits, strict=True)
    return max((fit["share"] for other, fit in pairs if other.section[0] != lesson), default=0)


def _fits(pool: CandidatePool, matches: QueryMatches, vector: int) -> list[Signals]:
    """How each candidate fits one query, and how the best of its lesson does."""
    fits = [(passage.section[0], _fit(passage, matches, vector)) for passage in pool.candidates]

    def of_lesson(lesson: int, name: str) -> float:
        return max(fit[name] for other, fit in fits if other == lesson)

    def defines_first(place: int) -> float:
        """How much it defines that no earlier candidate of its lesson does. They are in order."""
        lesson, fit = fits[place]
        before = (own["defines_just_that"] for other, own in fits[:place] if other == lesson)
        return max(fit["defines_just_that"] - max(before, default=0), 0)

    return [
        {
            **fit,
            **{f"lesson_{name}": of_lesson(lesson, name) for name in _LESSON_SIGNALS},
            "defines_first": defines_first(place),
        }
        for place, (lesson, fit) in enumerate(fits)
    ]


def _fit(candidate: Candidate, matches: QueryMatches, vector: int) -> Signals:
    """Signals of a candidate's fit to a query. Its text stands in for missing likely questions."""
    query, pk = matches.query, candidate.id
    by_field = {field: found.get(pk, FieldMatch()) for field, found in matches.by_words.items()}
    cosines = sorted((piece.cosines[vector] for piece in candidate.pieces), reverse=True)
    asked = by_field[Field.ASKED if pk in matches.by_likely_questions else Field.TEXT]
    return {
        "words": by_field[Field.TEXT].score,
        "share": by_field[Field.TEXT].share,
        "share_in_a_sentence": max(query.share_of(piece.terms) for piece in candidate.pieces),
        "heading_words": by_field[Field.HEADING].score,
        "heading_share": by_field[Field.HEADING].share,
        "heading_named": query.covers(candidate.section[1][-1]),
        "defines": by_field[Field.DEFINED].share ** 2,
        "defines_just_that": by_field[Field.DEFINED].share
        and _defines_just(query, candidate.quotes),
        "meaning": cosines[0],
        "meaning_throughout": fmean(cosines[:4]),
        "asked_words": asked.score,
        "asked_share": asked.share,
        "asked_meaning": matches.by_likely_questions.get(pk, cosines[0]),
    }


def _defines_just(query: Query, quotes: Sequence[Quote]) -> float:
    """The share of the query that one of them defines, if it defines no narrower term.

    Who asks for "laba" (profit) doesn't mean "laba kotor" (gross profit).
    """
    subjects = (defined_term(quote.text).partition("(")[0] for quote in quotes)
    named = (subject for subject in subjects if subject and query.covers(subject) == 1)
    return max((query.share_of(set(terms(subject))) for subject in named), default=0)


def _shape_signals(candidate: Candidate) -> Signals:
    quotes = candidate.quotes
    return {
        "length": math.log(size_of(quotes)),
        "is_opening": quotes[0].position == 0,
        "signposts": fmean(quote.is_signpost for quote in quotes),
    }
