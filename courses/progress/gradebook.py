"""A cohort's progress and marks, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.completion import complete_modules
from courses.models import (
    Attempt,
    Cohort,
    Enrolment,
    LessonProgress,
    ModuleProgress,
    Quiz,
    Role,
)
from courses.quizzes.grades import BULKY_FIELDS, Grade, quiz_grade

_PUBLISHED = Q(lessons__published__isnull=False)


@dataclass(frozen=True)
class ModuleColumn:
    id: int
    title: str
    lessons: int


@dataclass(frozen=True)
class ModuleCell:
    read: int
    lessons: int
    began_at: datetime | None
    finished_at: datetime | None


@dataclass(frozen=True)
class GradebookRow:
    enrolment: Enrolment
    modules: list[ModuleCell]
    quizzes: list[Grade]

    @property
    def average(self) -> Decimal | None:
        """The mean over the graded quizzes, with 0 for one that wasn't taken."""
        total = sum((quiz.score or Decimal(0) for quiz in self.quizzes), Decimal(0))
        return round(total / len(self.quizzes), 2) if self.quizzes else None


@dataclass(frozen=True)
class Gradebook:
    modules: list[ModuleColumn]
    quizzes: list[Quiz]
    rows: list[GradebookRow]


def students_of(cohort: Cohort) -> QuerySet[Enrolment]:
    students = cohort.enrolments.filter(role=Role.STUDENT).select_related("user")
    return students.order_by(Lower("user__name"), "user__email")


def gradebook(cohort: Cohort, students: Iterable[Enrolment]) -> Gradebook:
    course, students = cohort.course, list(students)
    users = [student.user_id for student in students]
    quizzes = list(course.quizzes.graded())
    counted = course.modules.annotate(count=Count("lessons", filter=_PUBLISHED))
    modules = [
        ModuleColumn(module.pk, module.title, module.count)
        for module in counted.order_by("position", "pk")
        if module.count or any(quiz.module_id == module.pk and quiz.is_required for quiz in quizzes)
    ]
    progress = ModuleProgress.objects.filter(user__in=users, module__course=course)
    complete_modules(progress)
    times = {(p.user_id, p.module_id): (p.began_at, p.finished_at) for p in progress}
    read, marks = _lessons_read(cohort, users), _grades(quizzes, users)

    def row(student: Enrolment) -> GradebookRow:
        user = student.user_id
        cells = [
            ModuleCell(read.get((user, m.id), 0), m.lessons, *times.get((user, m.id), (None, None)))
            for m in modules
        ]
        return GradebookRow(
            student, cells, [marks.get((user, quiz.pk), Grade()) for quiz in quizzes]
        )

    return Gradebook(modules, quizzes, [row(student) for student in students])


def gradebook_table(book: Gradebook) -> Iterator[list[object]]:
    """The header and the rows of the CSV file. Times are in the reader's zone, which it names."""
    zone = timezone.localtime().tzname()
    parts = [_("lessons read"), f"{_('began')} ({zone})", f"{_('finished')} ({zone})"]
    yield [
        *(_("Name"), _("E-mail"), _("Active")),
        *(f"{module.title}: {part}" for module in book.modules for part in parts),
        *(f"{quiz.title}: {part}" for quiz in book.quizzes for part in (_("score"), _("passed"))),
        _("Average"),
    ]
    for row in book.rows:
        user = row.enrolment.user
        cells: list[object] = [user.name, user.email, _yes_or_no(row.enrolment.is_active)]
        for module in row.modules:
            cells += [module.read, _format_time(module.began_at), _format_time(module.finished_at)]
        for quiz in row.quizzes:
            cells += ["" if quiz.score is None else quiz.score, _yes_or_no(quiz.passed)]
        yield [*cells, "" if row.average is None else row.average]


def _lessons_read(cohort: Cohort, users: list[int]) -> dict[tuple[int, int], int]:
    rows = LessonProgress.objects.filter(
        user__in=users,
        lesson__course=cohort.course,
        lesson__published__isnull=False,
        finished_at__isnull=False,
    )
    counts = rows.values_list("user", "lesson__module").annotate(Count("pk"))
    return {(user, module): count for user, module, count in counts}


def _grades(quizzes: list[Quiz], users: list[int]) -> dict[tuple[int, int], Grade]:
    rows = Attempt.objects.counted().filter(user__in=users, quiz__in=quizzes)
    attempts, methods = defaultdict(list), {quiz.pk: quiz.grade_method for quiz in quizzes}
    for attempt in rows.defer(*BULKY_FIELDS).order_by("pk"):
        attempts[attempt.user_id, attempt.quiz_id].append(attempt)
    return {pair: quiz_grade(methods[pair[1]], own) for pair, own in attempts.items()}


def _format_time(moment: datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}" if moment else ""


def _yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")
