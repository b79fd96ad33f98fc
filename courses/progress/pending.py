"""The quizzes and assignments that a cohort's students have yet to pass, in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Count, Q

from courses.activities.kinds import ASSIGNMENT, QUIZ
from courses.activities.results import Activity, results_of
from courses.models import (
    Assignment,
    AssignmentExtension,
    Attempt,
    Cohort,
    Extension,
    Quiz,
    Submission,
)
from courses.progress.concerns import Pending
from courses.quizzes.limits import QuizTaker, build_limits

# Each try at an assignment has had a mentor's remarks, so fewer of them make a pattern.
TOO_MANY_ATTEMPTS, TOO_MANY_TRIES = 3, 2

_Found = Iterator[tuple[int, Pending]]


def pending_work(
    cohort: Cohort, users: Collection[int], activities: Collection[Activity]
) -> dict[int, list[Pending]]:
    """By user, in the order of `activities`. It reads no mark that is held."""
    scored = [activity for activity in activities if activity.kind.is_scored]
    results, found = results_of(users, scored), defaultdict(list)
    for kind, read in ((QUIZ, _quizzes), (ASSIGNMENT, _assignments)):
        for user, item in read(cohort, users, {a.pk: a for a in scored if a.kind is kind}):
            if not results[user][item.activity.id].passed:
                found[user].append(item)
    places = {activity.id: place for place, activity in enumerate(scored)}
    return {user: sorted(found[user], key=lambda e: places[e.activity.id]) for user in users}


def _quizzes(cohort: Cohort, users: Collection[int], activities: dict[int, Activity]) -> _Found:
    own = Q(user__in=users, quiz__in=activities)
    extensions = {(row.user_id, row.quiz_id): row for row in Extension.objects.filter(own)}
    attempts = Attempt.objects.counted().filter(own).values_list("user", "quiz")
    counts = attempts.annotate(Count("pk"), failed=Count("pk", filter=Q(passed=False)))
    tried = {(user, quiz): (used, failed) for user, quiz, used, failed in counts}
    taker = QuizTaker(cohort)
    for quiz in Quiz.objects.filter(pk__in=activities):
        usual = build_limits(quiz, taker, None)
        for user in users:
            extension = extensions.get((user, quiz.pk))
            limits = build_limits(quiz, taker, extension) if extension else usual
            used, failed = tried.get((user, quiz.pk), (0, 0))
            item = Pending(
                activity=activities[quiz.pk],
                opens_at=limits.opens_at,
                due_at=limits.closes_at,
                closes_at=limits.closes_at,
                failures=failed,
                too_many_failures=TOO_MANY_ATTEMPTS,
                has_tries_left=limits.attempts is None or used < limits.attempts,
            )
            yield user, item


def _assignments(cohort: Cohort, users: Collection[int], activities: dict[int, Activity]) -> _Found:
    own = Q(user__in=users, assignment__in=activities)
    extended = AssignmentExtension.objects.filter(own)
    extensions = {(row.user_id, row.assignment_id): row for row in extended}
    tries = Submission.objects.latest_tries().filter(own)
    rows = tries.values_list(
        "user", "assignment", "number", "mark__released_at", "mark__asks_retry"
    )
    latest = {row[:2]: row[2:] for row in rows}
    for assignment in Assignment.objects.filter(pk__in=activities).defer("body"):
        usual, opens_at = assignment.deadlines_in(cohort), assignment.release_in(cohort)
        for user in users:
            number, released_at, asks_retry = latest.get((user, assignment.pk), (0, None, False))
            if number and not released_at:
                continue
            extension = extensions.get((user, assignment.pk))
            dates = assignment.deadlines_in(cohort, extension) if extension else usual
            item = Pending(
                activity=activities[assignment.pk],
                opens_at=released_at or opens_at,
                due_at=None if number else dates.due_at,
                closes_at=None if number else dates.cutoff_at,
                failures=number,
                too_many_failures=TOO_MANY_TRIES,
                has_tries_left=asks_retry or not number,
            )
            yield user, item
