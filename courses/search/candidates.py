"""The SQL of a search. Every query starts from the lessons that the reader may read."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Case, F, FloatField, Q, QuerySet, When
from pgvector.django import MaxInnerProduct

from courses.markup.kinds import Kind
from courses.models import Course, Passage, Sentence, User
from courses.search.encoders import Vector, as_literal
from courses.search.material import material_of, passage_sizes
from courses.search.results import READ_ON, Candidate, Quote

K1, B = 1.2, 0.6

# How many sentences, nearest by their sketches, are then compared exactly.
SHORTLIST = 400

_READABLE = "course_id = %(course)s AND version_id <@ %(versions)s::int8multirange"

_FREQUENCIES = f"""
SELECT term, count(*) FROM courses_posting
WHERE course_id = %(course)s AND term = ANY(%(terms)s)
    AND passage_id IN (SELECT id FROM courses_passage WHERE {_READABLE})
GROUP BY term
"""

# A question's word counts once in a passage, through whichever of its synonyms fits best.
_BM25 = f"""
SELECT passage_id, sum(score) AS total FROM (
    SELECT passage_id,
        max(weight * count * (%(k1)s + 1) / (count + %(flat)s + %(slope)s * term_count)) AS score
    FROM unnest(%(words)s::int[], %(terms)s::text[], %(weights)s::float[])
        AS question (word, term, weight)
    JOIN courses_posting posting ON posting.term = question.term AND posting.course_id = %(course)s
    JOIN (SELECT id, term_count FROM courses_passage WHERE {_READABLE}) readable
        ON readable.id = passage_id
    GROUP BY passage_id, word
) words GROUP BY passage_id ORDER BY total DESC, passage_id LIMIT %(limit)s
"""

_NEAREST = f"""
SELECT passage_id FROM courses_sentence WHERE id = ANY(ARRAY(
    SELECT id FROM courses_sentence WHERE {_READABLE} AND embedding_model = %(model)s
    ORDER BY sketch <~> binary_quantize(%(vector)s::vector), id LIMIT {SHORTLIST}
)) ORDER BY embedding <#> %(vector)s::vector, id LIMIT %(limit)s
"""

_QUOTE_FIELDS = [
    "passage__lesson", "passage__lesson__key", "passage__version", "passage__headings",
    "position", "lead_in", "kind", "text", "marker", "anchor", "is_signpost", "location",
]  # fmt: skip


@dataclass(frozen=True)
class Frequencies:
    passages: int
    mean_length: float
    with_term: Mapping[str, int]

    def rarity(self, term: str) -> float:
        count = self.with_term.get(term, 0)
        return math.log(1 + (self.passages - count + 0.5) / (count + 0.5))


class Shelf:
    """The part of a course's index that one person may read, as it was when first asked for."""

    def __init__(self, course: Course, reader: User) -> None:
        self.course, self.material = course, material_of(reader, course)

    @property
    def _sentences(self) -> QuerySet[Sentence]:
        return Sentence.objects.filter(self.material.holds("version"))

    def frequencies(self, terms: Iterable[str]) -> Frequencies:
        counts = dict(self._query(_FREQUENCIES, terms=list(terms)))
        return Frequencies(*passage_sizes(self.material), counts)

    def by_words(
        self, words: Sequence[Mapping[str, float]], mean_length: float, limit: int
    ) -> dict[int, float]:
        """Passages by BM25, best first."""
        shape = {"k1": K1, "flat": K1 * (1 - B), "slope": K1 * B / mean_length}
        rows = [(index, *pair) for index, word in enumerate(words) for pair in word.items()]
        names = ("words", "terms", "weights")
        columns = {name: [row[column] for row in rows] for column, name in enumerate(names)}
        return dict(self._query(_BM25, **shape, **columns, limit=limit))

    def by_meaning(self, vector: Vector, model: str, limit: int) -> list[int]:
        """The passages of the `limit` nearest sentences, best first."""
        rows = self._query(_NEAREST, vector=as_literal(vector), model=model, limit=limit)
        return list(dict.fromkeys(passage for (passage,) in rows))

    def reading_on(self, lesson_id: int, position: int) -> list[int]:
        """The passages that come next after a place in a lesson."""
        below = self._sentences.filter(
            passage__lesson=lesson_id, position__range=(position + 1, position + READ_ON)
        )
        return list(below.values_list("passage", flat=True))

    def load(self, bm25: Mapping[int, float], vector: Vector, model: str) -> list[Candidate]:
        """The passages with these ids. A vector of another model is never compared."""
        same_model = When(embedding_model=model, then=-MaxInnerProduct("embedding", vector))
        rows = (
            self._sentences.filter(passage__in=list(bm25))
            .annotate(cosine=Case(same_model, default=0.0, output_field=FloatField()))
            .order_by(F("passage_id"), "position")
            .values_list("passage", "cosine", "terms", *_QUOTE_FIELDS)
        )
        candidates = {pk: Candidate(score) for pk, score in bm25.items()}
        for passage, cosine, terms, *fields in rows:
            candidates[passage].add(_quote(*fields), cosine, terms.split())
        return [candidates[pk] for pk in sorted(candidates) if candidates[pk].quotes]

    def around(self, spans: Iterable[tuple[int, int, int]]) -> list[Quote]:
        """The pieces in each (lesson version, first position, last position)."""
        wanted = Q(pk__in=[])
        for version, first, last in spans:
            wanted |= Q(version=version, position__range=(first, last))
        return _quotes(self._sentences.filter(wanted))

    def headings(self) -> set[str]:
        passages = Passage.objects.filter(self.material.holds("version"), course=self.course)
        paths = passages.values_list("headings", flat=True).distinct()
        return {heading for path in paths for heading in path}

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
    return Quote(lesson, key, version, tuple(headings), position, lead_in, Kind(kind), *rest)
