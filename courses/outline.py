"""A course's modules and lessons as one person sees them."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import Exists, OuterRef
from django.urls import reverse

from courses.models import Course, Lesson, User


@dataclass(frozen=True)
class LessonEntry:
    key: str
    title: str
    url: str
    release_at: datetime | None
    is_readable: bool


@dataclass(frozen=True)
class ModuleEntry:
    title: str
    lessons: list[LessonEntry]


def outline(course: Course, user: User) -> list[ModuleEntry]:
    """A lesson that isn't released yet shows its title and date. A draft doesn't show."""
    rows = (
        Lesson.objects.announced_to(user)
        .filter(course=course)
        .annotate(readable=Exists(Lesson.objects.readable_by(user).filter(pk=OuterRef("pk"))))
        .values_list("module", "module__title", "key", "published__title", "release_at", "readable")
    )
    return [
        ModuleEntry(
            module_title,
            [
                LessonEntry(key, title, reverse("lesson", args=[course.slug, key]), at, readable)
                for _, _, key, title, at, readable in lessons
            ],
        )
        for (_, module_title), lessons in groupby(rows, lambda row: row[:2])
    ]
