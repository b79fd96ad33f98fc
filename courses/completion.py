"""Record that a student began or finished a lesson, and with it perhaps a module.

A module is finished for as long as the student owes nothing in it, so a corrected mark or a quiz
that is published again can reopen it. What is added after they earned it is not owed.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import (
    Attempt,
    Lesson,
    LessonProgress,
    Module,
    ModuleProgress,
    Quiz,
    Requirement,
    User,
)

# The ids of a requirement's module, and of its lesson or its quiz.
_Item = tuple[int, int | None, int | None]


def record_opened(user: User, lesson: Lesson) -> None:
    LessonProgress.objects.bulk_create(
        [LessonProgress(user=user, lesson=lesson)],
        update_conflicts=True,
        unique_fields=["user", "lesson"],
        update_fields=["opened_at"],
    )
    _begin_module(user, lesson.module_id)


def record_read(user: User, lesson: Lesson) -> None:
    record_opened(user, lesson)
    unfinished = user.lesson_progress.filter(lesson=lesson, finished_at=None)
    unfinished.update(finished_at=timezone.now())
    complete_modules(user.module_progress.all())


def record_quiz_work(user: User, module_id: int) -> None:
    """Update module progress. Call it when a quiz attempt starts, and after it is marked."""
    _begin_module(user, module_id)
    complete_modules(user.module_progress.all())


def complete_modules(progress: QuerySet[ModuleProgress]) -> None:
    """Finish the modules in which the student has nothing left to do, and reopen the others."""
    _record_requirements(Module.objects.filter(pk__in=progress.values("module")))
    _settle(progress)


def complete_modules_in(courses: Iterable[int]) -> None:
    """Recheck all progress in these courses. Call it when staff change what a module asks for."""
    modules = Module.objects.filter(course__in=set(courses))
    _record_requirements(modules)
    _settle(ModuleProgress.objects.filter(module__in=modules))


def _settle(progress: QuerySet[ModuleProgress]) -> None:
    asked = Requirement.objects.filter(module=OuterRef("module"), withdrawn_at=None)
    owes = Exists(_undone().filter(withdrawn_at=None))
    progress.filter(Exists(asked), ~owes, finished_at=None).update(finished_at=timezone.now())
    progress.filter(owes, finished_at__isnull=False).update(finished_at=None)


def _undone() -> QuerySet[Requirement]:
    """A subquery of progress: the requirements that its student has not met, and is held to."""
    user = OuterRef(OuterRef("user"))
    read = LessonProgress.objects.filter(user=user, finished_at__isnull=False)
    passed = Attempt.objects.passing().filter(user=user)
    excuses = ModuleProgress.excused.through.objects.filter(moduleprogress=OuterRef(OuterRef("pk")))
    return Requirement.objects.filter(
        ~Exists(read.filter(lesson=OuterRef("lesson"))),
        ~Exists(passed.filter(quiz=OuterRef("quiz"))),
        ~Exists(excuses.filter(requirement=OuterRef("pk"))),
        module=OuterRef("module"),
    )


def _record_requirements(modules: QuerySet[Module]) -> None:
    """Bring the modules' requirements in line with what is published in them."""
    lessons = Lesson.objects.filter(module__in=modules, published__isnull=False).order_by()
    quizzes = Quiz.objects.required().filter(module__in=modules).order_by()
    asked: set[_Item] = {(module, pk, None) for module, pk in lessons.values_list("module", "pk")}
    asked |= {(module, None, pk) for module, pk in quizzes.values_list("module", "pk")}
    rows = Requirement.objects.filter(module__in=modules)
    known = {(row.module_id, row.lesson_id, row.quiz_id): row for row in rows}
    if gone := [row.pk for item, row in known.items() if not (item in asked or row.withdrawn_at)]:
        Requirement.objects.filter(pk__in=gone).update(withdrawn_at=timezone.now())
    if back := [row.pk for item, row in known.items() if item in asked and row.withdrawn_at]:
        Requirement.objects.filter(pk__in=back).update(withdrawn_at=None)
    for module, items in groupby(sorted(asked - known.keys(), key=str), itemgetter(0)):
        _add_requirements(module, items)


@transaction.atomic
def _add_requirements(module: int, items: Iterable[_Item]) -> None:
    """Add requirements, and excuse from them the students who have earned the module.

    A student who finished it only because something was withdrawn has not.
    """
    spared = _undone().filter(Q(withdrawn_at=None) | Q(withdrawn_at__gte=OuterRef("began_at")))
    finished = ModuleProgress.objects.filter(module=module, finished_at__isnull=False)
    earned = list(finished.filter(~Exists(spared)).values_list("pk", flat=True))
    for _module, lesson, quiz in items:
        ids: dict[str, Any] = {"lesson_id": lesson, "quiz_id": quiz}
        row, is_new = Requirement.objects.get_or_create(module_id=module, **ids)
        if is_new:
            row.excused.add(*earned)


def _begin_module(user: User, module_id: int | None) -> None:
    if module_id:
        row = ModuleProgress(user=user, module_id=module_id)
        ModuleProgress.objects.bulk_create([row], ignore_conflicts=True)
