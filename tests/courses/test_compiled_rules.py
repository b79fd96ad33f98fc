"""A compiled access rule gives what its source does, to everyone and after every change."""

from copy import copy
from datetime import timedelta

from django.utils import timezone

from courses.models import Cohort, Course, Lesson, Module, Quiz, Slot, User
from tests.conftest import enrol
from tests.courses.mentoring.planning import make_slot
from tests.courses.quizzes.samples import add_quiz

TABLES = [Cohort.objects, Course.objects, Lesson.pages, Module.objects, Quiz.objects, Slot.objects]


def test_every_kind_of_user_gets_the_same_rows(
    course, cohort, student, mentor, editor, outsider, monkeypatch
):
    later = course.cohorts.create(name="Nanti", starts_on=cohort.starts_on + timedelta(days=30))
    first, *_, last = course.modules.all()
    last.prerequisites.add(first)
    Lesson.objects.filter(pk=first.lessons.first().pk).update(release_day=1)
    add_quiz(first, is_published=False)
    make_slot(cohort, mentor)
    viewing, launched = copy(editor), copy(student)
    viewing.viewing_as, launched.launched_cohort_id = later, later.pk
    owner = User.objects.create_superuser("owner@example.com")
    people = [student, enrol("later", course, cohort=later), mentor, editor, outsider, owner]
    people += [viewing, launched, User.objects.preview_student()]
    rules = [
        (table.all(), name, method.__wrapped__)
        for table in TABLES
        for name, method in vars(type(table.all())).items()
        if hasattr(method, "__wrapped__")
    ]

    def granted():
        return [{*getattr(rows, name)(user)} for rows, name, _source in rules for user in people]

    when_compiled = granted()
    for rows, name, source in rules:
        monkeypatch.setattr(type(rows), name, source)

    assert len(rules) >= len(TABLES)
    assert when_compiled == granted()


def test_the_time_is_that_of_each_call(course, student):
    lesson = Lesson.objects.readable_by(student).first()

    student.enrolments.update(ends_at=timezone.now())

    assert lesson is not None
    assert not Lesson.objects.readable_by(student).exists()
