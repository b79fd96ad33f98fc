"""The SQL of a search. Every query starts from the lessons that the reader may read."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Case, FloatField, Q, QuerySet, When
from pgvector.django import MaxInnerProduct

from content.markup.kinds import PieceKind
from courses.models import Course, Lesson, Passage, Sentence, User
from courses.search.fields import Field
from courses.search.material import material_of, passage_sizes
from courses.search.results import Quote, Section
from text.encoding.encoders import Vector, embedder, vector_literal

K1, B = 1.2, 0.6
# How many sentences and likely questions, nearest by their sketches, are then compared exactly.
SHORTLIST, QUESTION_SHORTLIST = 400, 200
# For each field. Far more than are candidates, so that those found by meaning have scores too.
MOST_MATCHES = 200

_READABLE = "course_id = %(course)s AND version_id <@ %(versions)s::int8multirange"
# The planner takes `<@` to keep few rows, and would then read every posting of each passage.
_MANY_READABLE = (
    "course_id = %(course)s AND coalesce(version_id <@ %(versions)s::int8multirange, false)"
)

_FREQUENCIES = f"""
SELECT term, count(*) FROM courses_posting
WHERE course_id = %(course)s AND term = ANY(%(terms)s)
    AND passage_id IN (SELECT id FROM courses_passage WHERE {_MANY_READABLE})
GROUP BY term
"""

# A question's word counts once in a passage, through whichever of its synonyms fits best.
_BM25 = f"""
SELECT field, passage_id, total, matched FROM (
    SELECT field, passage_id, sum(score) AS total, sum(weight) AS matched,
        row_number() OVER (PARTITION BY field ORDER BY sum(score) DESC, passage_id) AS place
    FROM (
        SELECT field, passage_id, max(weight) AS weight, max(
            weight * count * {K1 + 1} / (count + {K1} * (1 - b + b * term_count / %(length)s))
        ) AS score
        FROM unnest(%(fields)s::text[], %(words)s::int[], %(terms)s::text[], %(weights)s::float[],
            %(b)s::float[]) AS question (field, word, term, weight, b)
        JOIN courses_posting posting
            ON posting.term = question.term AND posting.course_id = %(course)s
        JOIN (SELECT id, term_count FROM courses_passage WHERE {_MANY_READABLE}) readable
            ON readable.id = passage_id
        GROUP BY field, passage_id, word
    ) words GROUP BY field, passage_id
) ranked WHERE place <= {MOST_MATCHES} ORDER BY place
"""

_NEAREST = f"""
SELECT passage_id FROM courses_sentence WHERE id = ANY(ARRAY(
    SELECT id FROM courses_sentence WHERE {_READABLE} AND embedding_model = %(model)s
    ORDER BY sketch <~> binary_quantize(%(vector)s::vector), id LIMIT {SHORTLIST}
)) ORDER BY embedding <#> %(vector)s::vector, id LIMIT %(limit)s
"""

_QUESTION_COSINES = """
SELECT passage_id, max(-(embedding <#> %(vector)s::vector)) AS cosine
FROM courses_passage_likely_questions
JOIN courses_likelyquestion question ON question.id = likelyquestion_id
WHERE {} GROUP BY passage_id ORDER BY cosine DESC, passage_id
"""

_NEAREST_QUESTIONS = _QUESTION_COSINES.format(f"""question.id = ANY(ARRAY(
    SELECT id FROM courses_likelyquestion WHERE embedding_model = %(model)s AND lesson_id IN (
        SELECT id FROM courses_lesson
        WHERE course_id = %(course)s AND published_id <@ %(versions)s::int8multirange
    ) ORDER BY sketch <~> binary_quantize(%(vector)s::vector), id LIMIT {QUESTION_SHORTLIST}
))""")

_QUESTIONS_OF = _QUESTION_COSINES.format(
    "embedding_model = %(model)s AND passage_id = ANY(%(passages)s)"
)

_QUOTE_FIELDS = [
    "passage__lesson", "passage__lesson__key", "passage__version", "passage__headings",
    "position", "lead_in", "kind", "text", "marker", "anchor", "is_signpost", "location",
    "depth", "opens_paragraph", "markdown",
]  # fmt: skip


@dataclass(frozen=True)
class Frequencies:
    passages: int
    with_term: Mapping[str, int]

    def rarity(self, term: str) -> float:
        count = self.with_term.get(term, 0)
        return math.log(1 + (self.passages - count + 0.5) / (count + 0.5))


@dataclass(frozen=True)
class FieldMatch:
    """How one field of a passage fits a query's words. Both are from 0 to 1."""

    # Its BM25, as a share of the best passage's.
    score: float = 0
    # The share of the query, by weight, that it holds.
    share: float = 0


@dataclass(frozen=True)
class IndexedPiece:
    """A piece of a passage, with what the index knows of it."""

    passage: int
    quote: Quote
    terms: frozenset[str]
    # To each of the vectors that it was loaded with.
    cosines: tuple[float, ...]


class CourseIndex:
    """The part of a course's index that one person may read, as it was when first asked for."""

    def __init__(self, course: Course, reader: User) -> None:
        self.course, self.material = course, material_of(reader, course)

    def within(self, lessons: QuerySet[Lesson]) -> "CourseIndex":
        """The part of this index that these lessons are."""
        narrower = copy(self)
        narrower.material = self.material.within(lessons)
        return narrower

    @property
    def _sentences(self) -> QuerySet[Sentence]:
        return Sentence.objects.filter(self.material.holds("version"))

    def frequencies(self, terms: Iterable[str]) -> Frequencies:
        counts = dict(self._query(_FREQUENCIES, terms=list(terms)))
        return Frequencies(passage_sizes(self.material)[0], counts)

    def by_words(
        self, fields: Mapping[Field, Sequence[Mapping[str, float]]]
    ) -> dict[Field, dict[int, FieldMatch]]:
        """For each field, the passages by BM25, best first. Only the text's length varies."""
        rows = [
            (field.value, index, field + term, weight, B * (field is Field.TEXT))
            for field, words in fields.items()
            for index, word in enumerate(words)
            for term, weight in word.items()
        ]
        names = ("fields", "words", "terms", "weights", "b")
        columns = {name: [row[column] for row in rows] for column, name in enumerate(names)}
        totals = {field: sum(max(word.values()) for word in part) for field, part in fields.items()}
        matches: dict[Field, dict[int, FieldMatch]] = {field: {} for field in fields}
        best: dict[str, float] = {}
        length = passage_sizes(self.material)[1]
        for field, passage, score, weight in self._query(_BM25, **columns, length=length):
            relative = score / best.setdefault(field, score)
            matches[field][passage] = FieldMatch(relative, weight / totals[field])
        return matches

    def by_meaning(self, vector: Vector, limit: int) -> list[int]:
        """The passages of the `limit` nearest sentences, best first."""
        rows = self._query(
            _NEAREST, vector=vector_literal(vector), model=embedder().name, limit=limit
        )
        return list(dict.fromkeys(passage for (passage,) in rows))

    def by_likely_questions(self, vector: Vector) -> list[int]:
        """The passages of the nearest likely questions, best first."""
        values = {"vector": vector_literal(vector), "model": embedder().name}
        return [passage for passage, _cosine in self._query(_NEAREST_QUESTIONS, **values)]

    def question_cosines(self, passages: Collection[int], vector: Vector) -> dict[int, float]:
        """Of each of these passages that has likely questions, the cosine of its nearest one."""
        values = {"vector": vector_literal(vector), "model": embedder().name}
        return dict(self._query(_QUESTIONS_OF, passages=list(passages), **values))

    def outline(self, lesson_ids: Collection[int]) -> dict[int, Section]:
        """The passages of these lessons, from the top down."""
        passages = Passage.objects.filter(self.material.holds("version"), lesson__in=lesson_ids)
        rows = passages.order_by("pk").values_list("pk", "lesson", "headings")
        return {pk: (lesson, tuple(headings)) for pk, lesson, headings in rows}

    def load(self, passages: Collection[int], vectors: Sequence[Vector]) -> Iterator[IndexedPiece]:
        """Load passages' pieces in order, with their cosines: 0 for a vector of another model."""
        cosines = [
            Case(
                When(embedding_model=embedder().name, then=-MaxInnerProduct("embedding", vector)),
                default=0.0,
                output_field=FloatField(),
            )
            for vector in vectors
        ]
        rows = self._sentences.filter(passage__in=passages).order_by("passage", "position")
        for passage, terms, *rest in rows.values_list("passage", "terms", *_QUOTE_FIELDS, *cosines):
            quote, scores = _quote(*rest[: len(_QUOTE_FIELDS)]), rest[len(_QUOTE_FIELDS) :]
            yield IndexedPiece(passage, quote, frozenset(terms.split()), tuple(scores))

    def at(self, places: Iterable[tuple[int, int]]) -> list[Quote]:
        """The piece at each (lesson version, position)."""
        wanted = Q(pk__in=[])
        for version, position in places:
            wanted |= Q(version=version, position=position)
        return _quotes(self._sentences.filter(wanted))

    def under(self, section: Section) -> list[Quote]:
        """A section with its subsections."""
        lesson_id, headings = section
        is_below = {f"passage__headings__0_{len(headings)}": list(headings)}
        return _quotes(self._sentences.filter(passage__lesson=lesson_id, **is_below))

    def whole(self, lesson_ids: Iterable[int]) -> list[Quote]:
        """Every piece of these lessons, each lesson from its top down."""
        place = {pk: index for index, pk in enumerate(lesson_ids)}
        quotes = _quotes(self._sentences.filter(passage__lesson__in=place))
        return sorted(quotes, key=lambda quote: place[quote.lesson_id])

    def _query(self, sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
        readable: dict[str, Any] = {"course": self.course.pk, "versions": self.material.versions}
        with connection.cursor() as cursor:
            cursor.execute(sql, readable | parameters)
            return cursor.fetchall()


def _quotes(sentences: QuerySet[Sentence]) -> list[Quote]:
    return [_quote(*row) for row in sentences.order_by("position").values_list(*_QUOTE_FIELDS)]


def _quote(*row: Any) -> Quote:
    lesson, key, version, headings, position, lead_in, kind, *rest = row
    return Quote(lesson, key, version, tuple(headings), position, lead_in, PieceKind(kind), *rest)
