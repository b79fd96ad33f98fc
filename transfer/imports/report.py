"""What an import did or would do. The command prints it, and the admin shows it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from common import times
from courses.models import Assignment, Course, Lesson
from formats.base.errors import KeptNote, LeftOutNote
from transfer.imports.counts import Count


class LessonOutcome(models.TextChoices):
    UNPUBLISHED = "unpublished", pgettext_lazy("imported lesson", "Unpublished")
    KEPT = "kept", pgettext_lazy("imported lesson", "Kept as edited")
    CHANGED = "changed", pgettext_lazy("imported row", "Changed")
    NEW = "new", pgettext_lazy("imported row", "New")
    UNCHANGED = "unchanged", pgettext_lazy("imported row", "Unchanged")


@dataclass(frozen=True)
class LessonSnapshot:
    """What a report compares of a lesson."""

    title: str = ""
    body: str = ""
    # Its module, its dates and whether it is a draft, one on each line.
    settings: str = ""

    @classmethod
    def of(cls, lesson: Lesson, course: Course, module: str) -> "LessonSnapshot":
        lines = [
            _("Module: %(title)s") % {"title": module},
            _("Published") if lesson.published_id else _("Draft"),
            times.when(lesson.release_at, course.zone) if lesson.release_at else "",
            _("Day %(day)d") % {"day": lesson.release_day} if lesson.release_day else "",
            *(_assignment_lines(lesson.assignment, course) if lesson.is_assignment else ()),
        ]
        return cls(lesson.title, lesson.body, "\n".join(filter(None, lines)))


def _assignment_lines(assignment: Assignment, course: Course) -> Iterator[str]:
    for column in Assignment._meta.local_fields:
        value = (
            assignment.rubric if column.name == "criteria" else getattr(assignment, column.attname)
        )
        if isinstance(value, datetime):
            value = times.when(value, course.zone)
        elif isinstance(value, bool):
            value = _("Yes") if value else _("No")
        if not column.primary_key and value is not None and str(value):
            yield f"{capfirst(column.verbose_name)}: {value}"


@dataclass(frozen=True)
class LessonChange:
    fate: LessonOutcome
    key: str
    before: LessonSnapshot
    # For a lesson that is kept, what overwriting would make of it.
    after: LessonSnapshot


@dataclass
class ImportReport:
    course: Course
    notes: list[str]
    lessons: list[LessonChange] = field(default_factory=list)
    # Of everything but lessons.
    counts: list[Count] = field(default_factory=list)
    # The names of all that students could see before, and can't now.
    withdrawn: list[str] = field(default_factory=list)

    @property
    def created(self) -> list[str]:
        return self._keys(LessonOutcome.NEW)

    @property
    def updated(self) -> list[str]:
        return self._keys(LessonOutcome.CHANGED)

    @property
    def unchanged(self) -> list[str]:
        return self._keys(LessonOutcome.UNCHANGED, LessonOutcome.KEPT)

    @property
    def unpublished(self) -> list[str]:
        return self._keys(LessonOutcome.UNPUBLISHED)

    @property
    def left_out(self) -> list[str]:
        return [note for note in self.notes if isinstance(note, LeftOutNote)]

    @property
    def kept(self) -> list[str]:
        return [note for note in self.notes if isinstance(note, KeptNote)]

    @property
    def remarks(self) -> list[str]:
        return [note for note in self.notes if not isinstance(note, LeftOutNote | KeptNote)]

    @property
    def summary(self) -> str:
        return ngettext(
            "%(title)s (%(slug)s): %(created)d lesson created, %(updated)d updated, "
            "%(unchanged)d unchanged, %(unpublished)d unpublished.",
            "%(title)s (%(slug)s): %(created)d lessons created, %(updated)d updated, "
            "%(unchanged)d unchanged, %(unpublished)d unpublished.",
            len(self.created),
        ) % {
            "title": self.course.title,
            "slug": self.course.slug,
            "created": len(self.created),
            "updated": len(self.updated),
            "unchanged": len(self.unchanged),
            "unpublished": len(self.unpublished),
        }

    def _keys(self, *outcomes: LessonOutcome) -> list[str]:
        return [lesson.key for lesson in self.lessons if lesson.fate in outcomes]
