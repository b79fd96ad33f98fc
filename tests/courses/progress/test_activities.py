"""Lessons, quizzes and assignments count alike, and every change of a result is told once."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses import events
from courses.activities.results import activities_of, results_of
from courses.completion import complete_modules_in, record_result
from courses.events import EventKind
from courses.models import (
    Assignment,
    Enrolment,
    Mark,
    MarkAction,
    Module,
    ModuleProgress,
    Submission,
    User,
)
from courses.publication import publish
from courses.quizzes.overrides import override_attempt
from tests.conftest import enrol
from tests.courses.progress.test_progress import add_quiz, browser_of, read_all, take


@pytest.fixture
def told(monkeypatch):
    """Gives the kinds of the events since it was last called."""
    heard = []

    def hook(batch):
        assert connection.in_atomic_block
        heard.extend(batch)

    def told():
        kinds = [event.kind for event in heard]
        heard.clear()
        return kinds

    monkeypatch.setattr(events, "_hooks", [hook])
    return told


def add_assignment(module, key="tugas", **fields):
    row = Assignment.objects.create(
        course=module.course, module=module, key=key, title=key, position=50, **fields
    )
    publish(row)
    return row


def mark(user, assignment, score, is_released=True, **fields):
    now, number = timezone.now(), assignment.submissions.filter(user=user).count() + 1
    work = user.submissions.create(assignment=assignment, number=number, submitted_at=now)
    fields |= {"score": score, "passed": score >= 70, "released_at": now if is_released else None}
    Mark.objects.create(submission=work, pass_mark=70, **fields)
    record_result(user, assignment)


def test_a_course_is_finished_by_all_three_kinds_and_reopened_by_a_correction(course, mentor, told):
    ads, python = course.modules.all()
    python.prerequisites.add(ads)
    quiz, assignment = add_quiz(python), add_assignment(ads)
    add_assignment(ads, "bebas", is_required=False)
    student = enrol("new", course)
    assert told() == [EventKind.ENROLLED]

    read_all(student, ads)
    read_all(student, ads)
    assert told() == [EventKind.RESULT_CHANGED] * 3
    assert browser_of(student).post(f"/lessons/{assignment.pk}/finish/").status_code == 404
    mark(student, assignment, 40, asks_retry=True)
    mark(student, assignment, 90, is_released=False)
    assert list(Module.objects.locked_for(student)) == [python]
    assert EventKind.MODULE_FINISHED not in told()

    Mark.objects.update(released_at=timezone.now())
    record_result(student, assignment)
    assert told() == [EventKind.RESULT_CHANGED, EventKind.MODULE_FINISHED]
    read_all(student, python)
    take(student, quiz, 80)
    assert told()[-2:] == [EventKind.MODULE_FINISHED, EventKind.COURSE_FINISHED]
    last = student.module_progress.get(module=python)
    assert student.completions.get().finished_at == last.finished_at
    results = results_of([student.pk], activities := activities_of(course.pk))[student.pk]
    assert [e.key for e in activities if not results[e.id].passed] == ["bebas"]

    read_all(mentor, python)
    complete_modules_in([course.pk])
    assert told() == []

    override_attempt(student.attempts.get().pk, MarkAction.VOIDED, None, mentor, "Menyontek")
    assert told() == [EventKind.RESULT_CHANGED, EventKind.COURSE_REOPENED]
    quiz.delete()
    complete_modules_in([course.pk])
    assert told() == [EventKind.MODULE_FINISHED, EventKind.COURSE_FINISHED]


def test_the_course_page_follows_an_assignment_but_no_held_mark(student, course):
    ads, client = course.modules.first(), browser_of(student)
    assignment = add_assignment(ads, due_at=timezone.now() + timedelta(days=2))
    read_all(student, ads)

    def seen():
        page = client.get(course.get_absolute_url())
        found = page.context["desk"].overview
        links = page.content.decode().count(f'class="row" href="{assignment.get_absolute_url()}"')
        return links, found.resume.title == assignment.title, found.modules[0].done

    assert seen() == (2, True, 3)
    mark(student, assignment, 40, asks_retry=True)
    assert seen() == (2, True, 3)
    mark(student, assignment, 90, is_released=False)
    assert seen() == (1, False, 3)
    Mark.objects.update(released_at=timezone.now())
    assert seen() == (1, False, 4)


def test_an_optional_assignment_holds_up_no_module(student, course):
    alone = Module.objects.create(course=course, key="tugas")
    course.modules.get(key="02-python").prerequisites.add(alone)
    assignment = add_assignment(alone, is_required=False)
    assert not Module.objects.locked_for(student).exists()

    Assignment.objects.filter(pk=assignment.pk).update(is_required=True)
    assert Module.objects.locked_for(student).exists()


def test_the_gradebook_weighs_released_marks_in_as_many_queries_for_300_as_for_3000(
    student, mentor, course, cohort
):
    ads = course.modules.first()
    quiz, assignment = add_quiz(ads), add_assignment(ads, weight=3)
    held, unweighted = add_assignment(ads, "ditahan"), add_assignment(ads, "nol", weight=0)
    take(student, quiz, 50)
    mark(student, assignment, 90)
    mark(student, held, 100, is_released=False)
    mark(student, unweighted, 10)
    client, now = browser_of(mentor), timezone.now()

    def download(numbers):
        users = User.objects.bulk_create(User(email=f"{n}@example.com") for n in numbers)
        Enrolment.objects.bulk_create(
            Enrolment(user=e, course=course, cohort=cohort) for e in users
        )
        ModuleProgress.objects.bulk_create(ModuleProgress(user=e, module=ads) for e in users)
        work = [Submission(user=e, assignment=assignment, submitted_at=now) for e in users]
        Mark.objects.bulk_create(
            Mark(submission=e, pass_mark=70, score=60, released_at=now)
            for e in Submission.objects.bulk_create(work)
        )
        client.get(f"/cohorts/{cohort.pk}/")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/cohorts/{cohort.pk}/").status_code == 200
            text = client.get(f"/cohorts/{cohort.pk}/gradebook.csv").content.decode("utf-8-sig")
        return len(queries), {row["E-mail"]: row for row in csv.DictReader(io.StringIO(text))}

    (few, _), (many, rows) = download(range(1, 300)), download(range(300, 3000))

    assert (few, len(rows)) == (many, 3000)
    row = rows[student.email]
    assert (row["tugas: passed"], row["ditahan: score"], row["nol: score"]) == ("yes", "", "10.00")
    assert float(row["Average"]) == (50 + 3 * 90 + 0) / 5
