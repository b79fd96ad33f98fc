from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from content.rubrics import Rubric
from courses.assignments.marks import Verdict, save_mark
from courses.completion import record_opened, record_read
from courses.models import Attempt, Enrolment, Lesson, LessonProgress, Mark, Submission, User
from courses.progress.attention import students_in_need
from tests.chat import Chat
from tests.conftest import enrol
from tests.courses.assignments.samples import hand_in, make_assignment
from tests.courses.quizzes.samples import add_quiz, signed_in


def ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.fixture
def joined(course, cohort):
    """Enrol a student who has been in the cohort for a month."""
    cohort.starts_on = ago(30).date()
    cohort.save()
    course.quizzes.all().delete()

    def joined(name):
        user = enrol(name, course)
        user.enrolments.update(created_at=ago(30))
        return user

    return joined


def reasons(cohort):
    return {
        row.user.email.partition("@")[0]: [concern.reason for concern in row.concerns]
        for row in students_in_need(cohort)
    }


def sit(user, quiz, *scores):
    for score in scores:
        result = {"score": score, "passed": score >= 70, "finished_at": timezone.now()}
        Attempt.objects.create(user=user, quiz=quiz, **result)


def test_quiet_is_a_week_away_from_something_that_could_be_done(joined, course, cohort, mentor):
    assignment = make_assignment(course)
    *lessons, later = Lesson.objects.without_assignments()
    Lesson.objects.filter(pk=later.pk).update(release_at=ago(2))
    names = ["away", "reading", "chatting", "waiting", "retrying", "absent", "suspended"]
    away, reading, chatting, waiting, retrying, _absent, suspended = map(joined, names)
    enrol("new", course)
    suspended.enrolments.update(is_suspended=True)
    for user in (away, chatting):
        record_opened(user, lessons[0])
    for user in (waiting, retrying):
        for lesson in lessons:
            record_read(user, lesson)
        work = hand_in(user, assignment)
    save_mark(work, mentor, Verdict(asks_retry=True), 0, release=True)
    LessonProgress.objects.update(opened_at=ago(8))
    Submission.objects.update(saved_at=ago(9), submitted_at=ago(9))
    record_opened(reading, lessons[0])
    Chat(chatting, course).ask("halo")

    quiet = {"away": ["quiet"], "absent": ["not_started"]}
    assert reasons(cohort) == quiet

    # A lesson in a module that is still locked is nothing to do, and a week-old retry is.
    locked = course.modules.create(title="Lanjutan", position=99)
    locked.prerequisites.add(assignment.module)
    Lesson.objects.filter(pk=later.pk).update(release_at=None, module=locked)
    Mark.objects.update(released_at=ago(8))
    assert reasons(cohort) == quiet | {"retrying": ["quiet"]}


def test_missed_dates_and_failures_are_named_until_they_are_mended(joined, course, cohort, mentor):
    assignment = make_assignment(course, rubric=Rubric(), due_at=ago(1))
    quiz = add_quiz(assignment.module, attempt_limit=4)
    late, extended, held, twice, failed = map(
        joined, ["late", "extended", "held", "twice", "failed"]
    )
    assignment.extensions.create(user=extended, due_at=ago(-1))
    sit(late, quiz, 0, 0, 0)
    sit(extended, quiz, 0, 0, 0, 0)
    sit(held, quiz, 0, 0, 0, 100)
    low, again = Verdict(score=Decimal(10)), Verdict(asks_retry=True)
    for user, verdict in [(held, low), (failed, low), (twice, again), (twice, again)]:
        save_mark(hand_in(user, assignment), mentor, verdict, 0, release=user != held)

    assert reasons(cohort) == {
        "late": ["keeps_failing", "late"],
        "extended": ["no_tries_left"],
        "twice": ["keeps_failing"],
        "failed": ["no_tries_left"],
    }
    client, address = signed_in(mentor), reverse("cohort-attention", args=[cohort.pk])
    assert address in client.get("/").text
    page = client.get(address, {"topic": "overdue"})
    assert [row.user for row in page.context["page"]] == [late]
    assert reverse("assignment-student", args=[cohort.pk, assignment.pk, late.pk]) in page.text
    assert reverse("quiz-student", args=[cohort.pk, quiz.pk, late.pk]) in page.text

    quiz.closes_at, assignment.cutoff_at, assignment.is_required = ago(1), ago(1), False
    quiz.save()
    assignment.save()
    quiz.extensions.create(user=failed, closes_at=ago(-1))
    assert reasons(cohort) == {
        "late": ["closed"],
        "extended": ["no_tries_left"],
        "twice": ["closed", "keeps_failing"],
    }


def test_the_page_makes_as_many_queries_for_any_number_of_students(joined, course, cohort, mentor):
    assignment = make_assignment(course, due_at=ago(1))
    quiz = add_quiz(assignment.module)
    client, address = signed_in(mentor), reverse("cohort-attention", args=[cohort.pk])

    def queries_with(numbers):
        for user in User.objects.bulk_create(User(email=f"{n}@example.com") for n in numbers):
            Enrolment.objects.create(user=user, course=course, cohort=cohort)
            sit(user, quiz, 0)
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(address).context["page"]) == numbers.stop
        return len(queries)

    assert queries_with(range(3)) == queries_with(range(3, 30))
