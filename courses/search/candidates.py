"""The SQL of a search. Every query starts from the lessons that the reader may read."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Case, F, FloatField, Q, QuerySet, When
from pgvector.django import MaxInnerProduct

from courses.markup.kinds import Kind
from courses.models import Course, Lesson, Passage, Sentence, User
from courses.search.encoders import Vector
from courses.search.results import READ_ON, Candidate, Quote

K1, B = 1.2, 0.6

_FREQUENCIES = """
WITH readable AS MATERIALIZED ({readable})
SELECT NULL, count(*), avg(term_count) FROM readable
UNION ALL
SELECT term, count(*), NULL FROM courses_posting
WHERE course_id = %s AND term = ANY(%s) AND passage_id IN (SELECT id FROM readable)
GROUP BY term
"""

# A question's word counts once in a passage, through whichever of its synonyms fits best.
_BM25 = """
SELECT passage_id, sum(score) AS total FROM (
    SELECT passage_id, max(weight * count * (%s + 1) / (count + %s + %s * term_count)) AS score
    FROM unnest(%s::int[], %s::text[], %s::float[]) AS question (word, term, weight)
    JOIN courses_posting posting ON posting.term = question.term AND posting.course_id = %s
    JOIN ({readable}) readable ON readable.id = passage_id
    GROUP BY passage_id, word
) words GROUP BY passage_id ORDER BY total DESC, passage_id LIMIT %s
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
    """The part of a course's index that one person may read."""

    def __init__(self, course: Course, reader: User) -> None:
        self.course = course
        lessons = Lesson.pages.readable_by(reader).filter(course=course)
        self._passages = Passage.objects.filter(course=course, lesson__in=lessons)
        self._sentences = Sentence.objects.filter(passage__in=self._passages)

    def frequencies(self, terms: Iterable[str]) -> Frequencies:
        rows = self._query(_FREQUENCIES, after=[self.course.pk, list(terms)])
        _, passages, mean_length = next(row for row in rows if row[0] is None)
        counts = {term: count for term, count, _ in rows if term is not None}
        return Frequencies(passages, float(mean_length or 1), counts)

    def by_words(
        self, words: Sequence[Mapping[str, float]], mean_length: float, limit: int
    ) -> dict[int, float]:
        """Passages by BM25, best first."""
        shape = [K1, K1 * (1 - B), K1 * B / mean_length]
        rows = [(index, *pair) for index, word in enumerate(words) for pair in word.items()]
        columns = [[row[column] for row in rows] for column in range(3)]
        before = [*shape, *columns, self.course.pk]
        return dict(self._query(_BM25, before=before, after=[limit]))

    def by_meaning(self, vector: Vector, model: str, limit: int) -> list[int]:
        """The passages of the `limit` nearest sentences, best first. The scan is exact."""
        nearest = self._sentences.filter(embedding_model=model).order_by(
            MaxInnerProduct("embedding", vector), "pk"
        )
        return list(dict.fromkeys(nearest.values_list("passage", flat=True)[:limit]))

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
            .values_list("passage", "cosine", *_QUOTE_FIELDS)
        )
        grouped = defaultdict(list)
        for passage, cosine, *fields in rows:
            grouped[passage].append((_quote(*fields), cosine))
        return [
            Candidate([quote for quote, _ in pairs], [cosine for _, cosine in pairs], bm25[passage])
            for passage, pairs in grouped.items()
        ]

    def around(self, spans: Iterable[tuple[int, int, int]]) -> list[Quote]:
        """The pieces in each (lesson version, first position, last position)."""
        wanted = Q(pk__in=[])
        for version, first, last in spans:
            wanted |= Q(passage__version=version, position__range=(first, last))
        return _quotes(self._sentences.filter(wanted))

    def headings(self) -> set[str]:
        paths = self._passages.values_list("headings", flat=True).distinct()
        return {heading for path in paths for heading in path}

    def whole(self, lesson_ids: Iterable[int]) -> list[Quote]:
        """Every piece of these lessons, each lesson from its top down."""
        place = {pk: index for index, pk in enumerate(lesson_ids)}
        quotes = _quotes(self._sentences.filter(passage__lesson__in=place))
        return sorted(quotes, key=lambda quote: place[quote.lesson_id])

    def _query(
        self, sql: str, before: Iterable[Any] = (), after: Iterable[Any] = ()
    ) -> list[tuple[Any, ...]]:
        readable, parameters = self._passages.values("id", "term_count").query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(sql.format(readable=readable), [*before, *parameters, *after])
            return cursor.fetchall()


def _quotes(sentences: QuerySet[Sentence]) -> list[Quote]:
    return [_quote(*row) for row in sentences.order_by("position").values_list(*_QUOTE_FIELDS)]


def _quote(*row: Any) -> Quote:
    lesson, key, version, headings, position, lead_in, kind, *rest = row
    return Quote(lesson, key, version, tuple(headings), position, lead_in, Kind(kind), *rest)
