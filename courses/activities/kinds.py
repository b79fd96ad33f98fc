"""The kinds of activity. Progress, completion and the gradebook know them only by `KINDS`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from courses.activities.grades import Grade, quiz_grade
from courses.models import Assignment, Attempt, Lesson, LessonProgress, Mark, Quiz

# The ids of a user and of an activity's row, and the result.
Results = Iterator[tuple[int, int, Grade]]


class ActivityKind(ABC):
    # Also its field in `Requirement`.
    name: str
    # The lookup of the title that students read.
    title = "published__title"
    # Whether it has a score, and so a `weight` and a column in the gradebook.
    is_scored = True
    # The route of a cohort's results in one, given the ids of both.
    results_route = ""
    # The route of one student's tries, given also the student's id.
    student_route = ""

    @abstractmethod
    def published(self) -> QuerySet[Any]:
        """The rows that give students a result."""

    def required(self) -> QuerySet[Any]:
        """The rows that a student must finish to finish their module."""
        return self.published().filter(is_required=True)

    @abstractmethod
    def drafts(self) -> QuerySet[Any]:
        """The rows that would be required if they were published, and are not archived."""

    @abstractmethod
    def finished(self, user: OuterRef, row: OuterRef) -> QuerySet[Any]:
        """A subquery that has a row if the user has finished the activity. It names no time."""

    @abstractmethod
    def results(self, users: Collection[int], rows: Collection[int]) -> Results:
        """The results that these users have, in a fixed number of queries."""

    def id_of(self, pk: int) -> str:
        return f"{self.name}:{pk}"


class _Lessons(ActivityKind):
    name = "lesson"
    is_scored = False

    def published(self) -> QuerySet[Any]:
        return Lesson.objects.without_assignments().exclude(published=None)

    def required(self) -> QuerySet[Any]:
        return self.published()

    def drafts(self) -> QuerySet[Any]:
        return Lesson.objects.without_assignments().filter(published=None, is_archived=False)

    def finished(self, user: OuterRef, row: OuterRef) -> QuerySet[Any]:
        return self._read(Q(user=user, lesson=row))

    def results(self, users: Collection[int], rows: Collection[int]) -> Results:
        read = self._read(Q(user__in=users, lesson__in=rows)).values_list("user", "lesson")
        return ((user, lesson, Grade(passed=True)) for user, lesson in read)

    def _read(self, which: Q) -> QuerySet[LessonProgress]:
        return LessonProgress.objects.filter(which, finished_at__isnull=False)


class _Quizzes(ActivityKind):
    name = "quiz"
    title = "title"
    results_route = "quiz-results"
    student_route = "quiz-student"

    def published(self) -> QuerySet[Any]:
        return Quiz.objects.graded()

    def drafts(self) -> QuerySet[Any]:
        hidden = Quiz.objects.filter(is_published=False, is_archived=False)
        return hidden.filter(is_graded=True, is_required=True)

    def finished(self, user: OuterRef, row: OuterRef) -> QuerySet[Any]:
        return Attempt.objects.passing().filter(user=user, quiz=row)

    def results(self, users: Collection[int], rows: Collection[int]) -> Results:
        methods = dict(Quiz.objects.filter(pk__in=rows).values_list("pk", "grade_method"))
        counted = Attempt.objects.counted().filter(user__in=users, quiz__in=rows)
        # A cohort has tens of thousands, and plain rows are several times cheaper than models.
        fields = "user_id", "quiz_id", "score", "passed", "pass_mark", "void_reason"
        attempts = defaultdict[tuple[int, int], list[Any]](list)
        for attempt in counted.order_by("pk").values_list(*fields, named=True):
            attempts[attempt.user_id, attempt.quiz_id].append(attempt)
        for (user, quiz), own in attempts.items():
            yield user, quiz, quiz_grade(methods[quiz], own)


class _Assignments(ActivityKind):
    name = "assignment"
    results_route = "assignment-results"
    student_route = "assignment-student"

    def published(self) -> QuerySet[Any]:
        return Assignment.objects.exclude(published=None)

    def drafts(self) -> QuerySet[Any]:
        return Assignment.objects.filter(published=None, is_archived=False, is_required=True)

    def finished(self, user: OuterRef, row: OuterRef) -> QuerySet[Any]:
        passed = Mark.objects.counted().filter(
            passed=True, submission__user=user, submission__assignment=row
        )
        read = self._read_as_lesson().filter(user=user, lesson=row)
        return passed.values("pk").union(read.values("pk"), all=True)

    def results(self, users: Collection[int], rows: Collection[int]) -> Results:
        marks = Mark.objects.counted().filter(
            submission__user__in=users, submission__assignment__in=rows
        )
        found = marks.values_list("submission__user", "submission__assignment", "score", "passed")
        yield from ((user, row, Grade(score, passed)) for user, row, score, passed in found)
        read = self._read_as_lesson().filter(user__in=users, lesson__in=rows)
        yield from ((*ids, Grade(passed=True)) for ids in read.values_list("user", "lesson"))

    def _read_as_lesson(self) -> QuerySet[LessonProgress]:
        """Who finished one while it was still a lesson. That stands until they have a mark."""
        marks = Mark.objects.released().filter(
            submission__user=OuterRef("user"), submission__assignment=OuterRef("lesson")
        )
        return LessonProgress.objects.filter(~Exists(marks), finished_at__isnull=False)


LESSON, QUIZ, ASSIGNMENT = KINDS = (_Lessons(), _Quizzes(), _Assignments())


def kind_of(row: Lesson | Quiz) -> ActivityKind:
    if isinstance(row, Quiz):
        return QUIZ
    return ASSIGNMENT if row.is_assignment else LESSON
