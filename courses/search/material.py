"""What one person may read of a course at this moment, in a form that is cheap to search by."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Avg, BooleanField, Count, F, Func, QuerySet, Value

from common.precompiled import precompiled
from common.versions import state_digest
from content.markup.kinds import PieceKind
from courses.models import Assignment, Course, Lesson, Passage, Sentence, User
from text.terms import language_of

# Students who have reached the same point of a course share an entry.
CACHE_SIZE = 256
SAMPLED = 100  # sentences

_RUNS = (
    "SELECT range_agg(int8range(id, id, '[]'))::text, sum(index_format)"
    " FROM ({}) AS versions (id, index_format)"
)


@dataclass(frozen=True)
class Material:
    course_id: int
    # The ids of the published versions, as a PostgreSQL multirange: "{[1,40),[44,45)}".
    versions: str
    # The course's way of extracting evidence.
    settings: tuple[object, ...] = field(compare=False)
    # It rises as an upgrade cuts the lessons again, which ends what was kept of their old text.
    index_formats: int

    @property
    def version(self) -> str:
        """A digest that changes with anything readable. Those who may read the same share it."""
        return state_digest([self.course_id, self.versions, self.index_formats, *self.settings])

    def holds(self, column: str) -> Func:
        """A filter for rows that name a lesson's version."""
        return _within(column, self.versions)

    def within(self, lessons: QuerySet[Lesson]) -> "Material":
        """The part of it that these lessons are."""
        rows = (
            lessons.filter(self.holds("published")).order_by().values("published", "index_format")
        )
        sql, params = rows.query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(_RUNS.format(sql), params)
            versions, formats = cursor.fetchone()
        return replace(self, versions=versions or "{}", index_formats=formats or 0)


def _within(column: str, versions: str) -> Func:
    return Func(
        F(column),
        Value(versions),
        template="(%(expressions)s::int8multirange)",
        arg_joiner=" <@ ",
        output_field=BooleanField(),
    )


def material_of(reader: User, course: Course) -> Material:
    pages = Lesson.pages.readable_by(reader).filter(course=course).order_by()
    sql, params = pages.values("published", "index_format").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_RUNS.format(sql), params)
        versions, formats = cursor.fetchone()
    settings = course.extraction_mode, course.cosine_cutoff
    return Material(course.pk, versions or "{}", settings, formats or 0)


def titles_in(material: Material) -> tuple[list[str], list[str]]:
    """The titles of its lessons and of their modules, in the course's order."""
    rows = _titles(material.course_id, material.versions)
    return [title for title, _ in rows], list(dict.fromkeys(module for _, module in rows if module))


@lru_cache(CACHE_SIZE)
def assignments_in(material: Material) -> list[str]:
    """The titles of its assignments."""
    rows = Assignment.objects.filter(material.holds("published"), course=material.course_id)
    return list(rows.values_list("published__title", flat=True))


@lru_cache(CACHE_SIZE)
def language_of_lessons(material: Material) -> str:
    """Detect the lessons' language, or "". The course's setting is its students' language."""
    sentences = Sentence.objects.filter(material.holds("version"), course=material.course_id)
    spread = sentences.filter(kind=PieceKind.PROSE).order_by("position", "version")
    return language_of(" ".join(spread.values_list("text", flat=True)[:SAMPLED]), default="")


@lru_cache(CACHE_SIZE)
def passage_sizes(material: Material) -> tuple[int, float]:
    """How many passages there are, and their mean length in terms."""
    passages = Passage.objects.filter(material.holds("version"), course=material.course_id)
    sizes = passages.aggregate(count=Count("pk"), mean=Avg("term_count"))
    return sizes["count"], float(sizes["mean"] or 1)


@precompiled
def _titles(course_id: int, versions: str) -> QuerySet[Lesson, tuple[str, Any]]:
    lessons = Lesson.objects.filter(_within("published", versions), course=course_id)
    return lessons.values_list("published__title", "module__title")
