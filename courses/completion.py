"""Record that a student began or finished a lesson, and with it perhaps a module."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Attempt, Lesson, LessonProgress, ModuleProgress, Quiz, User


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
    """Mark as finished the modules in which the student has nothing left to do."""
    user, module = OuterRef(OuterRef("user")), OuterRef("module")
    read = LessonProgress.objects.filter(user=user, finished_at__isnull=False).values("lesson")
    passed = Attempt.objects.filter(user=user, passed=True).values("quiz")
    lessons = Lesson.objects.filter(module=module, published__isnull=False)
    quizzes = Quiz.objects.required().filter(module=module)
    progress.filter(
        Q(Exists(lessons)) | Q(Exists(quizzes)),
        ~Exists(lessons.exclude(pk__in=read)),
        ~Exists(quizzes.exclude(pk__in=passed)),
        finished_at=None,
    ).update(finished_at=timezone.now())


def complete_modules_in(courses: Iterable[int]) -> None:
    """Recheck all progress in these courses: staff may have removed a student's last activity."""
    complete_modules(ModuleProgress.objects.filter(module__course__in=set(courses)))


def _begin_module(user: User, module_id: int | None) -> None:
    if module_id:
        row = ModuleProgress(user=user, module_id=module_id)
        ModuleProgress.objects.bulk_create([row], ignore_conflicts=True)
