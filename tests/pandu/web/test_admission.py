"""A request waits for a place, or gets a 503 that loses nothing."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Thread
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.urls import get_resolver, reverse
from django.utils import timezone
from psycopg_pool import PoolTimeout

from common.admission import Gate, Priority, Ticket, queueing_as
from common.connections import hold_connection, release_connection
from courses.models import Announcement, Attempt, QuizImage
from courses.quizzes.attempts import GRACE, start_attempt
from courses.quizzes.tasks import finish_overdue_attempts
from pandu.backends.s3 import PrivateBucket
from pandu.web import admission
from tests.chat import eventually, refusal
from tests.conftest import PASSWORD
from tests.courses.assignments.samples import make_assignment
from tests.courses.quizzes.samples import SINGLE, Taker, add_quiz, form_with, signed_in
from tests.courses.quizzes.test_pictures import add_quiz as add_pictured_quiz
from tests.pandu.test_submissions import browser, opened

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def gate(site, monkeypatch):
    """It has one place, and whoever may be refused won't wait for it."""
    gate = Gate(1, 1)
    monkeypatch.setattr("pandu.postgres.base.gate_for", lambda size: gate)
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 0)
    return gate


@pytest.fixture
def quiz(course):
    return add_quiz(course.modules.get(key="01-iklan"), time_limit=10)


def post(client, url, fields, **more):
    return client.post(url, urlencode(fields, doseq=True), content_type=FORM, **more)


def page_of(response):
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "no-store" in response["Cache-Control"]
    return BeautifulSoup(response.content, "html.parser")


def copied(response):
    return {field["name"]: field["value"] for field in page_of(response).select("form input")}


def move_start(seconds):
    Attempt.objects.update(started_at=timezone.now() - timedelta(seconds=seconds))


def test_a_full_site_refuses_without_a_query_and_a_retry_keeps_the_form(
    gate, mentor, cohort, chat, django_assert_num_queries
):
    client, url = browser(mentor), reverse("cohort-announcements", args=[cohort.pk])
    form = opened(client, url) | {"title": '"><b>Libur', "body": "Besok\nlibur."}
    secret = {"login": mentor.email, "password": PASSWORD}
    taken = gate.enter(Ticket(Priority.PAGE))

    with django_assert_num_queries(0):
        for language in ("id", "en"):
            page = page_of(client.get("/", headers={"Accept-Language": language}))
            assert page.html["lang"] == language
        assert "frame-ancestors *" in client.post("/lti/login/")["Content-Security-Policy"]
        assert refusal(chat.send("halo")) == (503, "overloaded")
        assert copied(post(client, url, form)) == form
        assert not copied(post(client, url, form, headers={"Origin": "https://example.org"}))
        assert PASSWORD not in str(page_of(post(client, reverse("account_login"), secret)))
    assert client.get("/healthz").status_code == 200
    assert client.get(page.select_one("script[src*=retry]")["src"]).status_code == 200

    with ThreadPoolExecutor() as tab:
        launch = tab.submit(client.post, "/lti/launch/")
        eventually(lambda: gate.waiting)
        gate.leave(taken)
    assert launch.result().status_code == 403
    assert not Announcement.objects.exists()
    assert post(client, url, form).status_code == 302
    assert Announcement.objects.get().page.title == form["title"]


@pytest.mark.parametrize("granted", [0, 1], ids=["at once", "halfway"])
def test_a_pool_that_times_out_gives_a_503(granted, student, monkeypatch):
    client, url = browser(student), reverse("account_change_password")
    form, getconn = opened(client, url), connection.pool.getconn
    client.raise_request_exception = False
    connections = [*(getconn() for _ in range(granted)), *[PoolTimeout()] * 9]

    with monkeypatch.context() as patch:
        patch.setattr(connection.pool, "getconn", Mock(side_effect=connections))
        assert copied(post(client, url, form)) == form

    assert client.get(url).status_code == 200


def test_a_submission_waits_when_pages_are_refused_and_counts_from_its_arrival(
    gate, student, quiz, monkeypatch
):
    taker = Taker(student)
    taker.start(quiz)
    url, form = taker.attempt.get_absolute_url(), form_with(taker.attempt, {SINGLE: "CPM"})
    move_start(9 * 60)
    taken = gate.enter(Ticket(Priority.PAGE))
    assert taker.client.get("/").status_code == 503

    with ThreadPoolExecutor() as tab:
        sent = tab.submit(post, taker.client, url, form | {"finish": ""})
        eventually(lambda: gate.waiting)
        # It has now waited for two minutes, and the quiz ended a minute ago.
        gate._waiting[0].ticket.arrived -= 120
        move_start(11 * 60)
        finish_overdue_attempts()
        gate.leave(taken)

    assert sent.result().status_code == 302
    attempt = taker.attempt
    assert (bool(attempt.responses), attempt.ran_out) == (True, False)
    assert attempt.finished_at < timezone.now() - timedelta(seconds=119)


@pytest.mark.parametrize("by_mentor", [False, True], ids=["a reload", "the mentor's page"])
def test_a_page_that_overtakes_a_submission_leaves_the_attempt_open(
    by_mentor, gate, student, mentor, cohort, quiz, monkeypatch
):
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 20)
    taker, reader = Taker(student), signed_in(mentor if by_mentor else student)
    taker.start(quiz)
    url, form = taker.attempt.get_absolute_url(), form_with(taker.attempt, {SINGLE: "CPM"})
    page = reverse("quiz-student", args=[cohort.pk, quiz.pk, student.pk]) if by_mentor else url
    move_start(11 * 60)
    taken = gate.enter(Ticket(Priority.PAGE))

    with ThreadPoolExecutor() as tab:
        tab.submit(post, taker.client, url, form | {"finish": ""})
        eventually(lambda: gate.waiting)
        gate._waiting[0].ticket.arrived -= 120
        seen = tab.submit(reader.get, page)
        eventually(lambda: gate.waiting == 2)
        gate.leave(taken)

    assert seen.result().status_code == 200
    assert taker.attempt.responses
    assert taker.attempt.finished_at


def test_a_hand_in_waits_too_and_is_judged_by_its_arrival(gate, student, course):
    closed = timezone.now() - timedelta(minutes=1)
    assignment = make_assignment(course, due_at=closed, cutoff_at=closed)
    client, url = signed_in(student), reverse("save-work", args=[assignment.pk])
    taken = gate.enter(Ticket(Priority.PAGE))

    with ThreadPoolExecutor() as tab:
        sent = tab.submit(post, client, url, {"version": 0, "text": "Rencanaku", "hand_in": ""})
        eventually(lambda: gate.waiting)
        gate._waiting[0].ticket.arrived -= 600
        gate.leave(taken)

    assert sent.result().status_code == 302
    work = student.submissions.get()
    assert work.submitted_at < closed
    assert not work.is_late


def test_a_slow_form_holds_no_place_and_arrives_with_its_last_byte(gate, student, quiz):
    taker = Taker(student)
    taker.start(quiz)
    form = form_with(taker.attempt, {SINGLE: "CPM"})

    class Slow(BytesIO):
        def read(self, size):
            gate.leave(gate.enter(Ticket(Priority.PAGE, gives_up=0)))
            time.sleep(0.6)
            return super().read(size)

    url = f"{taker.attempt.get_absolute_url()}answers/"
    body = Slow(urlencode(form, doseq=True).encode())
    move_start(10 * 60 + GRACE.total_seconds() - 0.5)

    assert post(taker.client, url, form, **{"wsgi.input": body}).json()["was_late"]


def test_waiting_for_the_bucket_holds_no_place(gate):
    class Bucket(BaseHTTPRequestHandler):
        def do_HEAD(self):
            gate.leave(gate.enter(Ticket(Priority.PAGE, gives_up=0)))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Bucket) as server, queueing_as(Ticket(Priority.PAGE)):
        Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        bucket = PrivateBucket(endpoint_url=url, bucket_name="b", access_key="a", secret_key="s")
        release_connection()
        hold_connection()

        assert bucket.exists("logo.png")


def test_the_clock_starts_when_the_questions_are_first_shown(student, quiz):
    taker = Taker(student)
    url = taker.client.post(quiz.get_absolute_url()).url
    move_start(60)
    asked = timezone.now()

    assert taker.client.get(url).status_code == 200
    assert taker.attempt.started_at > asked

    move_start(60)
    assert taker.client.get(url).context["seconds_left"] <= 9 * 60


def test_the_picture_of_a_question_waits_when_pages_are_refused(gate, student, course, tmp_path):
    attempt = start_attempt(student, add_pictured_quiz(tmp_path, course, ""))
    url = QuizImage.address_of(attempt.quiz.images.get(name__startswith="soal").name)
    client, taken = signed_in(student), gate.enter(Ticket(Priority.PAGE))

    with ThreadPoolExecutor() as tab:
        asked = tab.submit(client.get, url)
        eventually(lambda: gate.waiting or asked.done())
        time.sleep(0.1)
        gate.leave(taken)

    assert asked.result().status_code == 200


def test_every_route_with_a_priority_exists():
    routes = {route for _method, route in admission._PRIORITIES}

    assert routes <= set(get_resolver().reverse_dict)
