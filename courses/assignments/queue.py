"""A cohort's work as its staff list it, in a number of queries that doesn't grow with it."""

from dataclasses import dataclass

from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from courses.models import Assignment, Cohort, Enrolment, Mark, Role, Submission, User

_BULKY = ("text", "links", "mark__criteria", "mark__verdicts", "mark__feedback")


class Stage(models.TextChoices):
    TO_MARK = "to-mark", _("To mark")
    HELD = "held", _("Held")
    RELEASED = "released", _("Released")


_STAGES = {
    Stage.TO_MARK: Q(mark=None) | Q(mark__score=None, mark__asks_retry=False),
    Stage.HELD: Q(mark__in=Mark.objects.ready()),
    Stage.RELEASED: Q(mark__released_at__isnull=False),
}


@dataclass(frozen=True)
class StudentWork:
    enrolment: Enrolment
    latest: Submission | None
    has_extension: bool


def assignments_in(cohort: Cohort) -> QuerySet[Assignment]:
    """Those that are published, and any that was withdrawn after work came in."""
    has_work = Exists(Submission.objects.handed_in().filter(assignment=OuterRef("pk")))
    rows: QuerySet[Assignment] = Assignment.objects.filter(course=cohort.course_id)
    return rows.filter(Q(published__isnull=False) | has_work)


def students_for(marker: User, cohort: Cohort) -> QuerySet[Enrolment]:
    """The students whose work and dates are this marker's to judge: all but themselves."""
    students = cohort.enrolments.filter(role=Role.STUDENT).exclude(user=marker)
    return students.select_related("user").order_by(Lower("user__name"), "user__email")


def cohort_work(marker: User, cohort: Cohort) -> QuerySet[Submission]:
    students = students_for(marker, cohort).values("user")
    work = Submission.objects.markable_by(marker)
    return work.filter(assignment__course=cohort.course_id, user__in=students)


def with_waiting_work(cohorts: QuerySet[Cohort], marker: User) -> QuerySet[Cohort]:
    """Annotate cohorts that the marker teaches with the counts `to_mark` and `held`."""
    work = Submission.objects.handed_in().filter(
        assignment__course=OuterRef("course"),
        user__enrolments__cohort=OuterRef("pk"),
        user__enrolments__role=Role.STUDENT,
    )

    def count(stage: Stage) -> Subquery:
        rows = work.exclude(user=marker).filter(_STAGES[stage]).values("assignment__course")
        return Subquery(rows.order_by().annotate(count=Count("pk")).values("count"))

    return cohorts.annotate(to_mark=count(Stage.TO_MARK), held=count(Stage.HELD))


def stage_counts(work: QuerySet[Submission]) -> list[tuple[Stage, int]]:
    counts = work.aggregate(**{stage.name: Count("pk", filter=_STAGES[stage]) for stage in Stage})
    return [(stage, counts[stage.name]) for stage in Stage]


def at_stage(work: QuerySet[Submission], stage: Stage) -> QuerySet[Submission]:
    """What has waited longest comes first. Of released marks, the newest does."""
    order = "-mark__released_at" if stage is Stage.RELEASED else "submitted_at"
    rows = work.filter(_STAGES[stage]).select_related("user", "mark").defer(*_BULKY)
    return rows.annotate(title=F("assignment__title")).order_by(order, "pk")


def students_work(assignment: Assignment, students: list[Enrolment]) -> list[StudentWork]:
    users = [student.user_id for student in students]
    tries = assignment.submissions.latest_tries().filter(user__in=users)
    latest = {work.user_id: work for work in tries.select_related("mark").defer(*_BULKY)}
    extended = set(assignment.extensions.filter(user__in=users).values_list("user", flat=True))
    return [StudentWork(row, latest.get(row.user_id), row.user_id in extended) for row in students]
