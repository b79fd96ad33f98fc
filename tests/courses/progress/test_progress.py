import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.completion import record_opened, record_read, record_result
from courses.models import Attempt, Lesson, Module, Quiz, User
from courses.notices import announce
from courses.progress.overview import overview, refreshed_overview
from courses.publication import publish, unpublish
from tests.conftest import enrol


def browser_of(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


@pytest.fixture
def ads(course):
    return Module.objects.get(key="01-iklan")


@pytest.fixture
def python(course):
    return Module.objects.get(key="02-python")


def add_quiz(module, key="kuis", **fields):
    values = {"title": key, "is_published": True, **fields}
    return Quiz.objects.create(course=module.course, module=module, key=key, **values)


def take(user, quiz, score):
    now = timezone.now()
    Attempt.objects.create(user=user, quiz=quiz, finished_at=now, score=score, passed=score >= 70)
    record_result(user, quiz)


def read_all(user, module):
    for lesson in module.lessons.without_assignments():
        record_read(user, lesson)


def test_opening_a_lesson_begins_its_module_and_finishing_leads_on(student, ads):
    first, second, _ = ads.lessons.all()
    client = browser_of(student)
    client.get(first.get_absolute_url())
    assert student.module_progress.get().finished_at is None

    assert client.post(f"/lessons/{first.pk}/finish/").url == second.get_absolute_url()
    finished_at = student.lesson_progress.get().finished_at
    client.post(f"/lessons/{first.pk}/finish/")
    assert student.lesson_progress.get().finished_at == finished_at is not None


def test_a_module_needs_its_lessons_read_and_its_graded_quizzes_passed(student, classmate, ads):
    quiz = add_quiz(ads)
    add_quiz(ads, "latihan", is_graded=False)
    add_quiz(ads, "draf", is_published=False)
    read_all(student, ads)
    take(classmate, quiz, 100)
    take(student, quiz, 50)
    assert student.module_progress.get().finished_at is None

    take(student, quiz, 80)

    progress = student.module_progress.get()
    assert progress.began_at < progress.finished_at
    assert classmate.module_progress.get().finished_at is None


def test_a_prerequisite_shuts_a_module_until_it_is_finished(student, mentor, cohort, ads, python):
    python.prerequisites.add(ads, Module.objects.create(course=ads.course, key="kosong"))
    lesson = python.lessons.first()
    client = browser_of(student)
    assert client.get(lesson.get_absolute_url()).status_code == 404
    assert client.post(f"/lessons/{lesson.pk}/finish/").status_code == 404
    assert lesson.key not in client.get("/courses/uji/search/?q=list").text
    assert [each.entry.waits_for for each in overview(student, cohort).modules] == [[], [ads.title]]
    assert browser_of(mentor).get(lesson.get_absolute_url()).status_code == 200

    read_all(student, ads)
    add_quiz(ads)  # what is added later takes nothing back

    assert client.get(lesson.get_absolute_url()).status_code == 200


def test_withdrawing_the_last_unread_lesson_finishes_the_module(student, cohort, python):
    first, last = python.lessons.all()
    record_read(student, first)
    unpublish(last)

    assert refreshed_overview(student, cohort).modules[1].entry.finished_at


def test_continue_leads_to_the_lesson_left_open_and_then_to_the_next(student, cohort, ads, python):
    assert overview(student, cohort).resume.url == ads.lessons.first().get_absolute_url()
    first, last = python.lessons.all()
    record_opened(student, first)
    assert overview(student, cohort).resume.url == first.get_absolute_url()
    record_read(student, first)
    assert overview(student, cohort).resume.url == last.get_absolute_url()
    record_read(student, last)
    assert overview(student, cohort).resume.url == ads.lessons.first().get_absolute_url()


def test_due_lists_unpassed_quizzes_by_their_closing(student, cohort, ads):
    quizzes = {
        days: add_quiz(ads, str(days), closes_at=timezone.now() + timedelta(days))
        for days in (9, -1, 2, 5)
    }
    take(student, quizzes[5], 90)

    assert [each.quiz for each in overview(student, cohort).due] == [quizzes[2], quizzes[9]]


def test_the_gradebook_file_has_a_cohorts_best_scores_as_text(student, mentor, cohort, ads, python):
    first, second = add_quiz(ads, "satu"), add_quiz(python, "dua")
    User.objects.filter(pk=student.pk).update(name="=1+1")
    other = cohort.course.cohorts.create(name="Lain", starts_on=cohort.starts_on)
    take(enrol("elsewhere", cohort.course, cohort=other), second, 100)
    read_all(student, ads)
    for score in (40, 90, 60):
        take(student, first, score)

    text = browser_of(mentor).get(f"/cohorts/{cohort.pk}/gradebook.csv").content.decode("utf-8-sig")

    [row] = csv.DictReader(io.StringIO(text))
    assert row["Name"] == "'=1+1"
    assert (row[f"{ads}: lessons read"], row[f"{python}: began (WIB)"]) == ("3", "")
    assert row[f"{ads}: finished (WIB)"].startswith(str(timezone.localdate()))
    assert (float(row["satu: score"]), row["satu: passed"], row["dua: score"]) == (90, "yes", "")
    assert float(row["Average"]) == 45
    assert browser_of(mentor).get(f"/cohorts/{other.pk}/").status_code == 404


def test_query_counts_do_not_grow_with_students_or_lessons(student, mentor, course, cohort):
    pages = [(student, "/"), (student, "/courses/uji/"), (mentor, f"/cohorts/{cohort.pk}/")]
    pages = [(browser_of(user), address) for user, address in pages]

    def grow(numbers):
        for n in numbers:
            module = Module.objects.create(course=course, key=f"m{n}", title="M", position=n)
            module.prerequisites.add(course.modules.get(key="01-iklan"))
            lesson = Lesson.objects.create(course=course, module=module, key=f"l{n}", release_day=n)
            publish(lesson)
            quiz = add_quiz(module, f"k{n}", closes_at=timezone.now() + timedelta(n))
            announce(course, cohort, mentor, "Halo", "Halo")
            for user in (student, enrol(f"student{n}", course)):
                record_read(user, lesson)
                take(user, quiz, 50)

    def counts():
        for client, address in pages:
            client.get(address)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            yield len(queries)

    grow([3])
    few = list(counts())
    grow(range(4, 12))
    assert list(counts()) == few
