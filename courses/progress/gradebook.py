"""A cohort's progress and marks, in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import Count, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.activities.grades import Grade
from courses.activities.kinds import LESSON
from courses.activities.results import Activity, activities_of, results_of, weighted_average
from courses.completion import complete_modules
from courses.models import Cohort, Enrolment, LessonProgress, ModuleProgress, Role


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
    grades: list[Grade]
    average: Decimal | None


@dataclass(frozen=True)
class Gradebook:
    modules: list[ModuleColumn]
    # Those that have a score.
    activities: list[Activity]
    rows: list[GradebookRow]

    @property
    def is_weighted(self) -> bool:
        return any(activity.weight != 1 for activity in self.activities)


def students_of(cohort: Cohort) -> QuerySet[Enrolment]:
    students = cohort.enrolments.filter(role=Role.STUDENT).select_related("user")
    return students.order_by(Lower("user__name"), "user__email")


def gradebook(cohort: Cohort, students: Iterable[Enrolment]) -> Gradebook:
    course, students = cohort.course, list(students)
    users = [student.user_id for student in students]
    activities = activities_of(course.pk)
    scored = [activity for activity in activities if activity.kind.is_scored]
    lessons = Counter(activity.module_id for activity in activities if activity.kind is LESSON)
    asking = course.modules.filter(
        pk__in={each.module_id for each in activities if each.is_required}
    )
    modules = [ModuleColumn(module.pk, module.title, lessons[module.pk]) for module in asking]
    progress = ModuleProgress.objects.filter(user__in=users, module__course=course)
    complete_modules(progress)
    times = {(p.user_id, p.module_id): (p.began_at, p.finished_at) for p in progress}
    read, marks = _lessons_read(cohort, users), results_of(users, scored)

    def row(student: Enrolment) -> GradebookRow:
        user = student.user_id
        cells = [
            ModuleCell(read.get((user, m.id), 0), m.lessons, *times.get((user, m.id), (None, None)))
            for m in modules
        ]
        grades = [marks[user][activity.id] for activity in scored]
        return GradebookRow(student, cells, grades, weighted_average(scored, marks[user]))

    return Gradebook(modules, scored, [row(student) for student in students])


def gradebook_table(book: Gradebook) -> Iterator[list[object]]:
    """The header and the rows of the CSV file. Times are in the reader's zone, which it names."""
    zone = timezone.localtime().tzname()
    parts = [_("lessons read"), f"{_('began')} ({zone})", f"{_('finished')} ({zone})"]
    yield [
        *(_("Name"), _("E-mail"), _("Active")),
        *(f"{module.title}: {part}" for module in book.modules for part in parts),
        *(
            f"{each.title}: {part}"
            for each in book.activities
            for part in (_("score"), _("passed"))
        ),
        _("Average"),
    ]
    for row in book.rows:
        user = row.enrolment.user
        name = user.name if user.email else user.display_name
        cells: list[object] = [name, user.address, _yes_or_no(row.enrolment.is_active)]
        for module in row.modules:
            cells += [module.read, _format_time(module.began_at), _format_time(module.finished_at)]
        for grade in row.grades:
            cells += ["" if grade.score is None else grade.score, _yes_or_no(grade.passed)]
        yield [*cells, "" if row.average is None else row.average]


def _lessons_read(cohort: Cohort, users: list[int]) -> dict[tuple[int, int], int]:
    rows = LessonProgress.objects.filter(
        user__in=users,
        lesson__in=LESSON.published().filter(course=cohort.course_id),
        finished_at__isnull=False,
    )
    counts = rows.values_list("user", "lesson__module").annotate(Count("pk"))
    return {(user, module): count for user, module, count in counts}


def _format_time(moment: datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}" if moment else ""


def _yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")
