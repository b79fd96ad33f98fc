"""Grades go back, to a platform that others wrote."""

from datetime import timedelta
from decimal import Decimal

import pytest
import time_machine
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone
from lti1p3platform.exceptions import LtiServiceException

from common.connections import redis_client
from courses.completion import record_read, record_result
from courses.models import Assignment, Attempt, Lesson, Mark, MarkAction, Submission, User
from courses.publication import publish
from courses.quizzes.overrides import override_attempt
from lms.lti.grades.delivery import send_scores
from lms.lti.grades.gradebook import CANVAS_SUBMISSION
from lms.lti.refresh import refresh_context
from lms.models import LinkedContext, Problem, Score
from lms.retries import FAILURES_BEFORE_NOTICE, MOST_FAILURES
from pandu.celery import app
from tests.chat import eventually
from tests.courses.quizzes.samples import Taker, add_quiz, signed_in
from tests.lms.platform import Reply
from tests.lms.services import Gradebook
from tests.worker import running_worker


@pytest.fixture
def book(lms, teacher):
    lms.fetch_tool_keys()
    return Gradebook(lms)


@pytest.fixture
def quiz(course):
    return add_quiz(course.modules.first(), is_graded=True)


def person(sub):
    return User.objects.get(lms_identity__sub=sub)


def takes(lms, book, quiz, sub="siswa", choice="CPC"):
    """A student opens the quiz's link, and answers."""
    link = {"link": "kuis", "custom": {"target": f"quiz:{quiz.pk}"}, "line_item": book.add("kuis")}
    lms.launch(Client(), sub=sub, **link)
    Taker(person(sub)).take(quiz, choice)


def correct(score, action=MarkAction.OVERRIDDEN):
    attempt = Attempt.objects.get(user=person("siswa"))
    with transaction.atomic():
        override_attempt(attempt.pk, action, score and Decimal(score), person("guru"), "Keliru")


def send():
    send_scores(LinkedContext.objects.get().pk)


def page_of(client):
    return client.get(f"/cohorts/{LinkedContext.objects.get().cohort_id}/lms/")


def send_again(client):
    client.post(f"/cohorts/{LinkedContext.objects.get().cohort_id}/lms/grades/")
    send()


def test_a_grade_follows_corrections_and_a_void_but_spares_a_teachers(
    lms, book, quiz, teacher, mentor
):
    takes(lms, book, quiz)
    key = "kuis", "siswa"
    send()
    assert book.grades == {key: 30}

    with transaction.atomic():
        correct("10")
        transaction.set_rollback(True)
    assert Score.objects.values_list("value", "due_at").get() == (100, None)

    for score, expected in (("66.67", 20.001), ("0", 0)):
        correct(score)
        send()
        assert book.grades == {key: expected}
    correct(None, MarkAction.VOIDED)
    send()
    assert book.grades == {}
    assert not any(post[CANVAS_SUBMISSION]["new_submission"] for post in book.posts)

    book.grades[key] = 27
    for score in ("90", "50"):
        correct(score)
        send()
    assert (book.grades, len(book.posts)) == ({key: 27}, 4)
    assert [score.problem for score in page_of(teacher).context["page"]] == [Problem.OTHER_GRADE]
    assert page_of(signed_in(mentor)).status_code == 404

    del book.grades[key]
    send_again(teacher)
    assert (book.grades, page_of(teacher).context["arrived"]) == ({key: 15}, 1)


def test_failures_are_retried_in_order_and_shown_to_staff(lms, book, quiz, teacher):
    for sub in ("tamu", "terkunci", "siswa", "teman"):
        takes(lms, book, quiz, sub)
    # Canvas for someone who is no student, and Moodle for a grade that it can't save.
    book.ungradable = {"tamu": 422, "terkunci": 500}
    token, lms.routes["/token"] = lms.routes["/token"], lambda call: Reply("", 503)
    lms.calls.clear()
    with time_machine.travel(timezone.now()) as clock:
        for failures in range(1, MOST_FAILURES + 1):
            send()
            send()
            assert len(lms.calls) == failures
            assert person("guru").notifications.exists() == (failures >= FAILURES_BEFORE_NOTICE)
            clock.shift(timedelta(minutes=2**failures))
    assert set(Score.objects.values_list("problem", "due_at")) == {(Problem.UNREACHABLE, None)}

    lms.routes["/token"] = token
    send_again(teacher)

    assert [post["userId"] for post in book.posts] == ["siswa", "teman"]
    assert [(s.user, s.problem, s.detail) for s in page_of(teacher).context["page"]] == [
        (person("tamu"), Problem.REFUSED, "HTTP 422"),
        (person("terkunci"), Problem.REFUSED, "HTTP 500"),
    ]


def test_nothing_is_lost_to_a_lost_reply_or_a_mark_made_meanwhile(lms, book, quiz, teacher):
    def lose_reply():
        raise LtiServiceException("Gateway timeout", 504)

    takes(lms, book, quiz)
    book.after_post = lose_reply
    send()
    assert (book.grades["kuis", "siswa"], Score.objects.get().failures) == (30, 1)

    meanwhile = [lambda: None, lambda: (correct("20"), send())]
    book.after_post = lambda: meanwhile.pop()()
    correct("50")
    send()
    assert [post["scoreGiven"] for post in book.posts] == [100, 50, 20]

    # With no leave to read the grade, nobody can tell whose it is.
    correct("70")
    for reply, problem in ((Reply("", 401), "not_allowed"), ("<p>Maintenance</p>", "malformed")):
        lms.routes["/kelas-a/lineitems/kuis/results"] = lambda call, reply=reply: reply
        send_again(teacher)
        assert (Score.objects.get().problem, len(book.posts)) == (problem, 3)


def test_a_class_gets_no_grade_of_a_student_who_has_moved_on(lms, book, quiz, course, teacher):
    takes(lms, book, quiz)
    correct("40")
    send()
    first = LinkedContext.objects.get()
    lms.link(course, context="kelas-b", sub="guru-b")
    lms.launch(Client(), context="kelas-b")
    correct("90")

    teacher.post(f"/cohorts/{first.cohort_id}/lms/grades/")
    send_scores(first.pk)
    assert book.grades == {("kuis", "siswa"): 12}

    lms.launch(Client())
    send_scores(first.pk)
    assert book.grades == {("kuis", "siswa"): 27}


def test_earlier_results_reach_links_that_nobody_has_opened(lms, book, quiz, course, student):
    lms.launch(Client())
    siswa, context = person("siswa"), LinkedContext.objects.get()
    task = Assignment.objects.create(
        course=course, module=quiz.module, key="tugas", title="Tugas", body="Susun rencana."
    )
    publish(task)
    Taker(siswa).take(quiz, "CPC")
    with transaction.atomic():
        work = Submission.objects.create(user=siswa, assignment=task, submitted_at=timezone.now())
        Mark.objects.create(
            submission=work, pass_mark=70, score=80, passed=True, released_at=timezone.now()
        )
        record_result(siswa, task)
    for lesson in (
        Lesson.objects.without_assignments().filter(course=course).exclude(published=None)
    ):
        record_read(siswa, lesson)
    student.enrolments.update(cohort=context.cohort)
    Taker(student).take(quiz, "CPC")
    for name in (f"quiz:{quiz.pk}", f"assignment:{task.pk}", "course", "quiz:0"):
        book.add(name.partition(":")[0], resourceId=name, resourceLinkId=name)

    refresh_context(context.pk)
    redis_client().flushall()
    with running_worker("default", pool="threads"):
        app.send_task(settings.CELERY_BEAT_SCHEDULE["lms-scores"]["task"])
        eventually(lambda: not Score.objects.exclude(due_at=None).exists())

    grades = {("quiz", "siswa"): 30, ("assignment", "siswa"): 24, ("course", "siswa"): 30}
    assert book.grades == grades

    correct("0")
    send()
    assert book.grades == {("quiz", "siswa"): 0, ("assignment", "siswa"): 24}

    correct("100")
    context.platform.courses.clear()
    send()
    assert book.grades["quiz", "siswa"] == 0


def test_a_teacher_may_put_back_the_grade_from_before_a_lost_reply(lms, book, quiz, teacher):
    def lose_reply():
        raise LtiServiceException("Gateway timeout", 504)

    takes(lms, book, quiz)
    send()
    book.after_post = lose_reply
    correct("50")
    send()
    book.after_post = lambda: None
    send_again(teacher)

    book.grades["kuis", "siswa"] = 30
    correct("20")
    send()
    assert (book.grades["kuis", "siswa"], Score.objects.get().problem) == (30, Problem.OTHER_GRADE)
