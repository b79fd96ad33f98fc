"""A course's modules, with their lessons and assignments, as one person sees them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from courses.activities.grades import Grade
from courses.activities.kinds import KINDS, ActivityKind
from courses.models import Cohort, Course, Lesson, Mark, Module, User


@dataclass(frozen=True)
class LessonEntry:
    """A page of a module."""

    id: int
    key: str
    title: str
    course_slug: str
    release_at: datetime | None
    kind: ActivityKind
    grade: Grade
    is_required: bool
    is_readable: bool
    opened_at: datetime | None
    finished_at: datetime | None

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.course_slug, self.key])

    @property
    def is_coming(self) -> bool:
        return self.release_at is not None and self.release_at > timezone.now()


@dataclass(frozen=True)
class ModuleEntry:
    id: int
    title: str
    lessons: list[LessonEntry]
    # The titles of the prerequisites that keep it shut.
    waits_for: list[str]
    began_at: datetime | None
    finished_at: datetime | None


def outline(user: User, cohort: Cohort) -> list[ModuleEntry]:
    """List the modules and their published lessons. One not yet open shows its title and date."""
    lessons, waits_for = _lessons(user, cohort), _waits_for(user, cohort.course)
    progress = user.module_progress.filter(module=OuterRef("pk"))
    modules = cohort.course.modules.annotate(
        has_quiz=Exists(cohort.course.quizzes.filter(module=OuterRef("pk"), is_published=True)),
        began=Subquery(progress.values("began_at")),
        finished=Subquery(progress.values("finished_at")),
    )
    return [
        ModuleEntry(row.pk, row.title, lessons[row.pk], waits_for[row.pk], row.began, row.finished)
        for row in modules
        if lessons[row.pk] or row.has_quiz
    ]


def _lessons(user: User, cohort: Cohort) -> dict[int | None, list[LessonEntry]]:
    progress = user.lesson_progress.filter(lesson=OuterRef("pk"))
    passed = Mark.objects.counted().filter(
        passed=True, submission__user=user, submission__assignment=OuterRef("pk")
    )
    readable = Lesson.objects.readable_by(user).filter(course=cohort.course)
    lessons = cohort.course.lessons.announced_to(user).annotate(
        readable=Q(pk__in=readable.values("pk")),
        opened=Subquery(progress.values("opened_at")),
        finished=Coalesce(
            Subquery(passed.values("released_at")[:1]), Subquery(progress.values("finished_at"))
        ),
        required=Coalesce("assignment__is_required", True),
    )
    # Every lesson's page reads them all, and plain rows are several times cheaper than models.
    rows = lessons.values_list(
        *("module", "pk", "key", "published__title", "release_at", "release_day"),
        *("kind", "required", "readable", "opened", "finished"),
        named=True,
    )
    kinds, grades = {kind.name: kind for kind in KINDS}, defaultdict[int, Grade](Grade)
    for name in {row.kind for row in rows}:
        ids = [row.pk for row in rows if row.kind == name]
        grades |= {pk: grade for _user, pk, grade in kinds[name].results([user.pk], ids)}
    by_module, slug = defaultdict(list), cohort.course.slug
    for module, pk, key, title, date, day, kind, *state in rows:
        release_at = cohort.release_of(date, day)
        by_module[module].append(
            LessonEntry(pk, key, title, slug, release_at, kinds[kind], grades[pk], *state)
        )
    return by_module


def _waits_for(user: User, course: Course) -> dict[int, list[str]]:
    titles: dict[int, list[str]] = defaultdict(list)
    if user.is_preview:
        return titles
    unmet = Module.objects.unmet_prerequisites(user).filter(from_module__course=course)
    unmet = unmet.exclude(from_module__course__in=Course.objects.open_to(user))
    rows = unmet.order_by("to_module__position").values_list("from_module", "to_module__title")
    for module, title in rows.distinct():
        titles[module].append(title)
    return titles
