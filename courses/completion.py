"""Record students' work, and with it perhaps that they finished a module or the course.

A module is finished for as long as the student owes nothing in it, so a corrected mark or a quiz
that is published again can reopen it. What is added after they earned it is not owed.
"""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection, transaction
from django.db.models import BooleanField, Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.expressions import RawSQL
from django.utils import timezone

from courses.activities.kinds import KINDS, LESSON, kind_of
from courses.events import Event, EventKind, emit
from courses.models import (
    CourseCompletion,
    Enrolment,
    Lesson,
    LessonProgress,
    Module,
    ModuleProgress,
    Quiz,
    Requirement,
    Role,
    User,
)

# A requirement's module, and its activity's kind and row.
_Item = tuple[int, str, int]


def record_opened(user: User, lesson: Lesson) -> None:
    LessonProgress.objects.bulk_create(
        [LessonProgress(user=user, lesson=lesson)],
        update_conflicts=True,
        unique_fields=["user", "lesson"],
        update_fields=["opened_at"],
    )
    _begin_module([user.pk], lesson.module_id)


@transaction.atomic
def record_read(user: User, lesson: Lesson) -> None:
    """Finish a lesson. No other kind of activity is finished by reading it."""
    if kind_of(lesson) is not LESSON:
        return
    record_opened(user, lesson)
    unfinished = user.lesson_progress.filter(lesson=lesson, finished_at=None)
    if unfinished.update(finished_at=timezone.now()):
        record_result(user, lesson)
    else:
        record_work(user, lesson)


def record_work(user: User, activity: Lesson | Quiz) -> None:
    """Begin the activity's module. Call it when a student starts an attempt, or hands work in."""
    _begin_module([user.pk], activity.module_id)
    complete_modules(user.module_progress.filter(module__course=activity.course_id))


def record_result(user: User, activity: Lesson | Quiz) -> None:
    """Update progress and emit the events. Call it in the transaction that changes a result."""
    record_results([user.pk], activity)


@transaction.atomic
def record_results(users: Collection[int], activity: Lesson | Quiz) -> None:
    """`record_result` for many students, in a fixed number of queries."""
    course, module = activity.course_id, activity.module_id
    _begin_module(users, module)
    _record_requirements(Module.objects.filter(course=course))
    progress = ModuleProgress.objects.filter(user__in=users, module__course=course)
    # Or a student's last two results, saved at once, would each miss the other.
    list(_locked(progress).values_list("pk"))
    name = kind_of(activity).id_of(activity.pk)
    _settle(progress, [Event(EventKind.RESULT_CHANGED, e, course, module, name) for e in users])


def complete_modules(progress: QuerySet[ModuleProgress]) -> None:
    """Finish the modules in which the student has nothing left to do, and reopen the others."""
    _record_requirements(Module.objects.filter(course__in=progress.values("module__course")))
    _recheck(progress)


def complete_modules_in(courses: Iterable[int]) -> None:
    """Recheck all progress in these courses. Call it when staff change what a module asks for."""
    modules = Module.objects.filter(course__in=set(courses))
    _record_requirements(modules)
    # A simulated student's progress is made up, with no work behind it.
    _recheck(ModuleProgress.objects.filter(module__in=modules, user__is_simulated=False))


def _recheck(progress: QuerySet[ModuleProgress]) -> None:
    if _stale_modules(progress).exists() or _stale_courses(progress).exists():
        with transaction.atomic():
            _settle(progress, [])


def _settle(progress: QuerySet[ModuleProgress], events: list[Event]) -> None:
    events = [*events, *_settle_modules(progress), *_settle_courses(progress)]
    students = Enrolment.objects.filter(role=Role.STUDENT, user__in={e.user_id for e in events})
    enrolled = set(students.values_list("user", "course"))
    emit([event for event in events if (event.user_id, event.course_id) in enrolled])


def _settle_modules(progress: QuerySet[ModuleProgress]) -> list[Event]:
    stale = _locked(_stale_modules(progress))
    rows = list(stale.values_list("pk", "finished_at", "user", "module__course", "module"))
    finished = {row[0]: row[2:] for row in rows if row[1] is None}
    reopened = [row[0] for row in rows if row[0] not in finished]
    ModuleProgress.objects.filter(pk__in=finished).update(finished_at=timezone.now())
    ModuleProgress.objects.filter(pk__in=reopened).update(finished_at=None)
    return [Event(EventKind.MODULE_FINISHED, *ids) for ids in finished.values()]


def _settle_courses(progress: QuerySet[ModuleProgress]) -> list[Event]:
    # The second reading sees what whoever had the lock has stored.
    if not list(_locked(_stale_courses(progress)).values_list("pk")):
        return []
    own = ModuleProgress.objects.filter(
        user=OuterRef("user"), module__course=OuterRef("module__course")
    )
    last = Subquery(
        own.exclude(finished_at=None).order_by("-finished_at").values("finished_at")[:1]
    )
    stored = Subquery(_completion().values("pk"))
    rows = set(_stale_courses(progress).values_list("user", "module__course", stored, last))
    CourseCompletion.objects.filter(pk__in=[pk for _, _, pk, _ in rows if pk]).delete()
    CourseCompletion.objects.bulk_create(
        CourseCompletion(user_id=user, course_id=course, finished_at=at)
        for user, course, pk, at in rows
        if not pk
    )
    return [
        Event(EventKind.COURSE_REOPENED if pk else EventKind.COURSE_FINISHED, user, course)
        for user, course, pk, _at in rows
    ]


def _stale_modules(progress: QuerySet[ModuleProgress]) -> QuerySet[ModuleProgress]:
    return progress.filter(_is_module_stale())


def _stale_courses(progress: QuerySet[ModuleProgress]) -> QuerySet[ModuleProgress]:
    """The progress of the students who have a `CourseCompletion` and shouldn't, or the reverse."""
    return progress.filter(_is_course_stale())


# These conditions name no student and no time, and are slower to build than to run.
@cache
def _is_module_stale() -> RawSQL:
    """As finished SQL, which names the table itself and so can't go in a subquery."""
    asked = Requirement.objects.filter(module=OuterRef("module"), withdrawn_at=None)
    owes = Exists(_undone().filter(withdrawn_at=None))
    is_stale = Q(Exists(asked), ~owes, finished_at=None) | Q(owes, finished_at__isnull=False)
    query = ModuleProgress.objects.filter(is_stale).query
    sql, params = query.get_compiler(connection=connection).compile(query.where)
    return RawSQL(sql, params, BooleanField())


@cache
def _is_course_stale() -> Q:
    asked = Requirement.objects.filter(module__course=OuterRef("module__course"), withdrawn_at=None)
    finished = ModuleProgress.objects.filter(
        user=OuterRef(OuterRef("user")), module=OuterRef("module"), finished_at__isnull=False
    )
    owes, is_stored = Exists(asked.filter(~Exists(finished))), Exists(_completion())
    is_new = Q(~is_stored, Exists(asked), ~owes, finished_at__isnull=False)
    return is_new | Q(is_stored, owes)


def _completion() -> QuerySet[CourseCompletion]:
    return CourseCompletion.objects.filter(user=OuterRef("user"), course=OuterRef("module__course"))


def _locked(progress: QuerySet[ModuleProgress]) -> QuerySet[ModuleProgress]:
    return progress.select_for_update(of=["self"], no_key=True).order_by("pk")


def _undone() -> QuerySet[Requirement]:
    """A subquery of progress: the requirements that its student has not met, and is held to."""
    user = OuterRef(OuterRef("user"))
    excuses = ModuleProgress.excused.through.objects.filter(moduleprogress=OuterRef(OuterRef("pk")))
    return Requirement.objects.filter(
        *(~Exists(kind.finished(user, OuterRef(kind.name))) for kind in KINDS),
        ~Exists(excuses.filter(requirement=OuterRef("pk"))),
        module=OuterRef("module"),
    )


def _record_requirements(modules: QuerySet[Module]) -> None:
    """Bring the modules' requirements in line with what is published in them."""
    first, *others = (
        kind.required()
        .filter(module__in=modules)
        .order_by()
        .values_list("module", Value(kind.name), "pk")
        for kind in KINDS
    )
    asked: set[_Item] = set(first.union(*others, all=True))
    known = {_item(row): row for row in Requirement.objects.filter(module__in=modules)}
    if gone := [row.pk for item, row in known.items() if not (item in asked or row.withdrawn_at)]:
        Requirement.objects.filter(pk__in=gone).update(withdrawn_at=timezone.now())
    if back := [row.pk for item, row in known.items() if item in asked and row.withdrawn_at]:
        Requirement.objects.filter(pk__in=back).update(withdrawn_at=None)
    for module, items in groupby(sorted(asked - known.keys()), itemgetter(0)):
        _add_requirements(module, items)


def _item(row: Requirement) -> _Item:
    ids = ((kind.name, getattr(row, f"{kind.name}_id")) for kind in KINDS)
    return next((row.module_id, name, pk) for name, pk in ids if pk)


@transaction.atomic
def _add_requirements(module: int, items: Iterable[_Item]) -> None:
    """Add requirements, and excuse from them the students who have earned the module.

    A student who finished it only because something was withdrawn has not.
    """
    spared = _undone().filter(Q(withdrawn_at=None) | Q(withdrawn_at__gte=OuterRef("began_at")))
    finished = ModuleProgress.objects.filter(module=module, finished_at__isnull=False)
    earned = list(finished.filter(~Exists(spared)).values_list("pk", flat=True))
    for _module, kind, pk in items:
        activity: dict[str, Any] = {f"{kind}_id": pk}
        row, is_new = Requirement.objects.get_or_create(module_id=module, **activity)
        if is_new:
            row.excused.add(*earned)


def _begin_module(users: Collection[int], module_id: int | None) -> None:
    if module_id:
        rows = [ModuleProgress(user_id=user, module_id=module_id) for user in sorted(users)]
        ModuleProgress.objects.bulk_create(rows, ignore_conflicts=True)
