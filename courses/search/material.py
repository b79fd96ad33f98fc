"""What one person may read of a course at this moment, in a form that is cheap to search by."""

from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import Aggregate, Avg, BooleanField, Count, F, Func, TextField, Value
from django.db.models.functions import Cast

from courses.models import Course, Lesson, LessonVersion, Passage, User
from courses.text.terms import split_words
from courses.versions import digest

# Students who have reached the same point of a course share an entry.
REMEMBERED = 256


@dataclass(frozen=True)
class Material:
    course_id: int
    # The ids of the published versions, as a PostgreSQL multirange: "{[1,40),[44,45)}".
    versions: str
    # The course's way of extracting evidence.
    settings: tuple[object, ...] = field(compare=False)

    @property
    def version(self) -> str:
        """Changes with anything that may be read. Those who may read the same share it."""
        return digest([self.course_id, self.versions, *self.settings])

    def holds(self, column: str) -> Func:
        """A filter for rows that name a lesson's version."""
        return Func(
            F(column),
            Value(self.versions),
            template="(%(expressions)s::int8multirange)",
            arg_joiner=" <@ ",
            output_field=BooleanField(),
        )


def material_of(reader: User, course: Course) -> Material:
    pages = Lesson.pages.readable_by(reader).filter(course=course)
    runs = Aggregate(
        "published",
        template="range_agg(int8range(%(expressions)s, %(expressions)s, '[]'))",
        output_field=TextField(),
    )
    versions = pages.aggregate(runs=Cast(runs, TextField()))["runs"] or "{}"
    return Material(course.pk, versions, (course.extraction_mode, course.cosine_cutoff))


@lru_cache(REMEMBERED)
def title_words(material: Material) -> frozenset[str]:
    """A version never changes, so neither does this."""
    versions = LessonVersion.objects.filter(material.holds("pk"), lesson__course=material.course_id)
    return frozenset(split_words(" ".join(versions.order_by().values_list("title", flat=True))))


@lru_cache(REMEMBERED)
def passage_sizes(material: Material) -> tuple[int, float]:
    """How many passages there are, and their mean length in terms."""
    passages = Passage.objects.filter(material.holds("version"), course=material.course_id)
    sizes = passages.aggregate(count=Count("pk"), mean=Avg("term_count"))
    return sizes["count"], float(sizes["mean"] or 1)
