"""Gather the passages that may answer: by words, meaning, likely questions and the conversation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from courses.search.fields import Field
from courses.search.index import CourseIndex, FieldMatch, IndexedPiece
from courses.search.material import passage_sizes
from courses.search.query import Query, query_for
from courses.search.results import Quote, SearchRequest, Section

# How many passages each way of searching puts forward.
BY_WORDS = {Field.TEXT: 12, Field.HEADING: 3, Field.DEFINED: 6, Field.ASKED: 6}
BY_MEANING, BY_LIKELY_QUESTIONS = 8, 6
# Of the lessons that are open or were just cited.
IN_USE = 12


@dataclass(frozen=True, eq=False)
class Candidate:
    id: int
    pieces: Sequence[IndexedPiece]

    @cached_property
    def quotes(self) -> tuple[Quote, ...]:
        return tuple(piece.quote for piece in self.pieces)

    @property
    def section(self) -> Section:
        return self.quotes[0].section

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(piece.terms for piece in self.pieces))


@dataclass(frozen=True, eq=False)
class QueryMatches:
    """How the passages fit one query, best first."""

    query: Query
    by_words: Mapping[Field, Mapping[int, FieldMatch]]
    nearest_asked: Sequence[int]
    # For each candidate with likely questions, the cosine of its nearest one.
    by_likely_questions: Mapping[int, float]


@dataclass(frozen=True, eq=False)
class CandidatePool:
    """The candidates for a question. Their cosines are to `own`, and then to `context`."""

    question: SearchRequest
    own: QueryMatches
    # Of a follow-up together with what it follows.
    context: QueryMatches | None
    candidates: Sequence[Candidate]
    # The passages of the lessons that are open or were just cited.
    in_use: Mapping[int, Section]
    # How many the reader's material has.
    passages: int


def gather_candidates(index: CourseIndex, question: SearchRequest) -> CandidatePool:
    own = _matches(index, question.text)
    in_context = f"{question.context} {question.text}"
    context = _matches(index, in_context) if question.follows else None
    vectors = [matches.query.vector for matches in (own, context) if matches]
    ids = {*_top_ids(own), *index.by_meaning(vectors[0], 4 * BY_MEANING)[:BY_MEANING]}
    in_use: Mapping[int, Section] = {}
    if context:
        ids.update(_top_ids(context), index.by_meaning(vectors[1], BY_MEANING * 2)[:BY_MEANING])
        lessons = {lesson for lesson, _headings in question.cited} | {question.open_lesson or 0}
        in_use = index.outline(lessons)
        ids.update(_near_cited(question, in_use))
    passages = groupby(index.load(ids, vectors), lambda piece: piece.passage)
    candidates = [Candidate(pk, list(pieces)) for pk, pieces in passages]
    total = passage_sizes(index.material)[0]
    own, context = _with_cosines(index, own, ids), context and _with_cosines(index, context, ids)
    return CandidatePool(question, own, context, candidates, in_use, total)


def _matches(index: CourseIndex, text: str) -> QueryMatches:
    query = query_for(text, index)
    return QueryMatches(
        query, index.by_words(query.fields()), index.by_likely_questions(query.vector), {}
    )


def _with_cosines(index: CourseIndex, matches: QueryMatches, ids: set[int]) -> QueryMatches:
    cosines = index.question_cosines(ids, matches.query.vector) if matches.nearest_asked else {}
    return replace(matches, by_likely_questions=cosines)


def _top_ids(matches: QueryMatches) -> Iterator[int]:
    for field, most in BY_WORDS.items():
        yield from islice(matches.by_words[field], most)
    yield from matches.nearest_asked[:BY_LIKELY_QUESTIONS]


def _near_cited(question: SearchRequest, in_use: Mapping[int, Section]) -> list[int]:
    """The passages nearest to those that were cited. A lesson's passages have ids in a row."""
    cited = [pk for pk, section in in_use.items() if section in question.cited]
    return sorted(in_use, key=lambda pk: min((abs(pk - at) for at in cited), default=0))[:IN_USE]
