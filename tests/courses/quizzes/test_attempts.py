from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from threading import Barrier

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.completion import record_read
from courses.models import Attempt, Cohort, Enrolment, Extension, User
from courses.quizzes import attempts
from courses.quizzes.status import QuizState, quiz_statuses
from courses.quizzes.tasks import finish_overdue_attempts
from tests.courses.quizzes.samples import (
    EVERY_KIND,
    MATCHING,
    MULTIPLE,
    NUMERIC,
    SHORT,
    SINGLE,
    TRUE_FALSE,
    Taker,
    add_quiz,
    form_with,
    signed_in,
)
from tests.courses.responses import message_levels

DAY = timedelta(days=1)


def began(attempt, **ago):
    Attempt.objects.filter(pk=attempt.pk).update(started_at=timezone.now() - timedelta(**ago))


def post_together(user, url, form=None):
    clients, barrier = [signed_in(user) for _ in range(6)], Barrier(6)

    def post(client):
        barrier.wait()
        try:
            return client.post(url, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        return set(pool.map(post, clients))


def test_passing_a_shuffled_quiz_of_every_kind_finishes_the_module(taker, student, ads):
    quiz = add_quiz(ads, EVERY_KIND, shuffles_questions=True)
    taker.start(quiz)
    assert student.module_progress.get().finished_at is None
    for lesson in ads.lessons.all():
        record_read(student, lesson)

    taker.save({SINGLE: "CPC", MULTIPLE: "Awareness", TRUE_FALSE: "false"})
    pairs = {"`list`": "Urut", "`set`": "Unik"}
    page = taker.submit({SHORT: "Call to Action", NUMERIC: "Rp 1.500.000", MATCHING: pairs})

    assert (taker.attempt.score, taker.attempt.passed) == (Decimal("91.67"), True)
    assert "91.67" in page.text
    assert student.module_progress.get().finished_at


def test_the_page_of_an_attempt_holds_no_key(taker, ads):
    page = taker.start(add_quiz(ads, EVERY_KIND))

    assert "<strong>biaya per klik</strong>" in page.text
    for secret in ("call to action", "1500000", "Tepat sekali", "zamrud", "01-metrik"):
        assert secret not in page.text
    assert "no-store" in page["Cache-Control"]


def test_starting_and_submitting_many_times_at_once_makes_one_attempt(student, ads):
    quiz = add_quiz(ads)

    [url] = post_together(student, quiz.get_absolute_url())
    form = form_with(Attempt.objects.get(), {SINGLE: "CPC"}) | {"finish": ""}
    assert post_together(student, url, form) == {url}

    assert Attempt.objects.get().score == 100
    Attempt.objects.create(user=student, quiz=quiz)
    with pytest.raises(IntegrityError, match="one_running_attempt"):
        Attempt.objects.create(user=student, quiz=quiz)


def test_a_second_submission_changes_nothing(taker, ads):
    taker.take(add_quiz(ads), "CPM")
    first = Attempt.objects.values().get()

    assert message_levels(taker.submit({SINGLE: "CPM"})) == []
    assert message_levels(taker.submit({SINGLE: "CPC"})) == ["warning"]
    assert taker.save({SINGLE: "CPC"}).json()["was_late"]
    assert Attempt.objects.values().get() == first


def test_a_page_left_open_elsewhere_erases_no_answer(taker, ads):
    taker.start(add_quiz(ads, [SHORT]))
    taker.save({SHORT: "call to action"})

    stale = {"shown-1": "[]", "answer-1": "", "finish": ""}
    taker.client.post(taker.attempt.get_absolute_url(), stale)

    assert taker.attempt.score == 100


def test_a_bad_answer_is_refused_and_nothing_of_its_form_is_saved(taker, ads):
    taker.start(add_quiz(ads, [SHORT, SINGLE, MATCHING, NUMERIC], attempt_limit=1))
    url = f"{taker.attempt.get_absolute_url()}answers/"
    for n, values in [(2, ["7"]), (2, ["0", "1"]), (3, ["0"]), (3, ["x", "0"]), (4, ["9" * 1001])]:
        form = {"shown-1": "", "answer-1": "baik", f"shown-{n}": "", f"answer-{n}": values}
        refusal = taker.client.post(url, form)
        assert refusal.status_code == 400
        assert f"question {n}" in refusal.json()["error"]
    assert taker.attempt.responses == {}

    assert "not read as a number" in taker.save({NUMERIC: "banyak"}).json()["warnings"]["4"]
    assert "&lt;i&gt;ab" in taker.submit({SHORT: "<i>a\x00b"}).text


def test_the_server_keeps_the_clock(taker, ads):
    taker.start(add_quiz(ads, [SINGLE, SHORT], time_limit=10))
    assert 500 < taker.save({}).json()["seconds_left"] <= 600

    began(taker.attempt, minutes=10, seconds=1)
    assert not taker.save({SINGLE: "CPC"}).json()["is_finished"]
    began(taker.attempt, minutes=11)
    page = taker.submit({SHORT: "call to action"})

    attempt = taker.attempt
    assert (attempt.score, attempt.ran_out) == (50, True)
    assert attempt.finished_at == attempt.started_at + timedelta(minutes=10)
    assert message_levels(page) == ["warning"]


def test_the_sweep_finishes_only_what_is_over(taker, student, cohort, ads):
    soon, past = timezone.now() + DAY, timezone.now() - timedelta(minutes=3)
    settings = {
        "timed": {"time_limit": 10},
        "dated": {"closes_at": soon},
        "by day": {"closes_day": 2},
        "long": {"time_limit": 60},
        "extended": {"time_limit": 10},
        "free": {},
    }
    quizzes = {title: add_quiz(ads, title=title, **each) for title, each in settings.items()}
    for quiz in quizzes.values():
        began(attempts.start_attempt(student, quiz), minutes=20)
    Extension.objects.create(user=student, quiz=quizzes["extended"], minutes=15)
    ads.quizzes.filter(title="dated").update(closes_at=past)
    Cohort.objects.update(starts_on=cohort.starts_on - 5 * DAY)
    # Suspended, and with a newer cohort in which the quiz is still open.
    Enrolment.objects.update(is_suspended=True)
    Cohort.objects.create(course=cohort.course, name="Baru", starts_on=cohort.starts_on)

    finish_overdue_attempts()

    finished = Attempt.objects.filter(ran_out=True, score=0).values_list("quiz__title", flat=True)
    assert set(finished) == {"timed", "dated", "by day"}


def test_dates_and_the_attempt_limit_keep_a_student_out(taker, student, cohort, ads):
    now = timezone.now()
    once = add_quiz(ads, attempt_limit=1)
    taker.take(once, "CPM")
    refused = {
        once: "used all your attempts",
        add_quiz(ads, opens_at=now + DAY, description="Rahasia"): "opens on",
        add_quiz(ads, opens_at=now - DAY, opens_day=3): "opens on",
        add_quiz(ads, closes_at=now - DAY, closes_day=9): "closed on",
        add_quiz(ads, []): "no questions",
    }

    for quiz, cause in refused.items():
        page = taker.start(quiz).text
        assert cause in page
        assert "Rahasia" not in page

    assert Attempt.objects.count() == 1
    states = [
        QuizState.USED_UP,
        QuizState.UPCOMING,
        QuizState.UPCOMING,
        QuizState.CLOSED,
        QuizState.OPEN,
    ]
    assert [each.state for each in quiz_statuses(student, cohort)] == states


def test_starts_are_limited_by_the_hour(taker, student, ads):
    quiz, done = add_quiz(ads), {"finished_at": timezone.now(), "score": 0}
    Attempt.objects.bulk_create(Attempt(user=student, quiz=quiz, **done) for _ in range(30))

    assert message_levels(taker.start(quiz)) == ["error"]
    assert Attempt.objects.count() == 30


def test_a_prerequisite_locks_a_quiz_except_for_staff_in_their_own_view(
    taker, mentor, cohort, course, ads
):
    ads.prerequisites.add(course.modules.get(key="02-python"))
    quiz, staff = add_quiz(ads, attempt_limit=1, review="never"), Taker(mentor)

    assert taker.start(quiz).context["standing"].state is QuizState.LOCKED
    staff.take(quiz, "CPM")
    assert "Tepat sekali" in staff.take(quiz, "CPC").text

    User.objects.filter(pk=mentor.pk).update(viewing_as=cohort)
    assert staff.start(quiz).context["standing"].state is QuizState.LOCKED
    ads.prerequisites.clear()
    assert "only your score" in staff.take(quiz, "CPC").text
    assert [each.user for each in Attempt.objects.all()] == [mentor] * 3


def test_a_quiz_and_an_attempt_are_only_for_their_own_people(
    taker, classmate, outsider, mentor, editor, ads
):
    quiz, draft = add_quiz(ads), add_quiz(ads, is_published=False)
    taker.start(quiz)
    url = taker.attempt.get_absolute_url()

    for client in map(signed_in, (classmate, outsider, mentor)):
        for address in (url, f"{url}answers/", draft.get_absolute_url()):
            assert client.post(address, {"finish": ""}).status_code == 404
    assert Taker(outsider).start(quiz).status_code == 404
    assert "biaya per klik" in Taker(editor).start(draft).text
    Enrolment.objects.filter(user=taker.user).update(is_suspended=True)
    assert taker.submit().status_code == 404
    assert taker.attempt.finished_at is None


def test_standings_take_a_fixed_number_of_queries(student, cohort, ads):
    def count():
        attempts.start_attempt(student, add_quiz(ads, closes_day=9, time_limit=5))
        with CaptureQueriesContext(connection) as queries:
            quiz_statuses(student, cohort)
        return len(queries)

    assert count() == count() == count()
