"""A backup that ab12403 made is restored by today's code, and nothing in it is lost."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from io import StringIO
from zipfile import ZipFile

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from psycopg.sql import SQL, Identifier

from courses.models import Attachment, Attempt, Booking, LessonImage, User
from courses.quizzes.review import full_review
from tests import tables
from tests.compatibility.release import BACKUP, COURSE, MADE_AT, MANIFEST, recorded

SEARCH_INDEX = {"courses_passage", "courses_posting", "courses_sentence", "courses_word"}
RESPONSES = recorded("responses.json")
SPEND = [
    *("turns", "conversations", "turns_by_source", "model_calls", "tokens_input", "tokens_output"),
    *("cost_idr", "cost_usd", "reserved_idr", "spend_by_purpose", "spend_by_model"),
]


@contextmanager
def empty_database(name):
    """A restore replaces tables and sequences, so it can't share those of the other tests."""

    def switch_to(database):
        connection.close()
        connection.close_pool()
        connection.settings_dict["NAME"] = database
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    switch_to(name)
    try:
        yield
    finally:
        switch_to(usual)
        with connection.cursor() as cursor:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def restored(django_db_setup, django_db_blocker, static_files, tmp_path_factory):
    with (
        django_db_blocker.unblock(),
        empty_database("restored"),
        override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("uploads")),
    ):
        call_command("restore", BACKUP, stdout=StringIO())
        tables.keep_copy()
        yield


@pytest.fixture(autouse=True)
def as_at_the_backup(restored):
    cache.clear()
    with time_machine.travel(MADE_AT):
        yield
    tables.empty()
    tables.restore_copy()


def with_token(name):
    return Client(headers={"Authorization": f"Bearer pandu_example-token-of-{name}"})


def signed_in(name):
    client = Client()
    client.force_login(User.objects.get(email=f"{name}@example.com"))
    return client


def page(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return BeautifulSoup(response.content, "html.parser").main


def words(client, address):
    return " ".join(page(client, address).stripped_strings)


def trimmed(value, like):
    """`value` without the fields that `like` lacks, since a later release may add some."""
    if isinstance(value, dict) and isinstance(like, dict):
        return {key: trimmed(item, like[key]) for key, item in value.items() if key in like}
    if isinstance(value, list) and isinstance(like, list) and len(value) == len(like):
        return list(map(trimmed, value, like))
    return value


def field_paths(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from field_paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from field_paths(item, f"{path}[]")


def rows_now(table):
    """In the backup's own notation, and with only the columns that the table had then."""
    columns = SQL(", ").join(map(Identifier, table["columns"]))
    query = SQL("COPY (SELECT {} FROM {}) TO STDOUT").format(columns, Identifier(table["name"]))
    with connection.cursor() as cursor, cursor.copy(query) as rows:
        return b"".join(rows).splitlines()


def test_every_row_keeps_its_values():
    with ZipFile(BACKUP) as backup:
        lost = {
            table["name"]: Counter(backup.read(f"tables/{table['name']}").splitlines())
            - Counter(rows_now(table))
            for table in MANIFEST["tables"]
            if table["name"] not in SEARCH_INDEX
        }

    assert "memory_turn" in lost
    assert {name: list(rows) for name, rows in lost.items() if rows} == {}


def test_every_upload_keeps_its_bytes():
    with ZipFile(BACKUP) as backup:
        for upload in MANIFEST["uploads"]:
            with default_storage.open(upload["name"]) as file:
                assert file.read() == backup.read(f"uploads/{upload['name']}")


def test_student_signs_in_and_downloads_the_picture_and_the_attachment(client):
    form = {"login": "student@example.com", "password": "example-password"}
    assert client.post("/accounts/login/", form).status_code == 302

    for model, name in [(LessonImage, "grafik.png"), (Attachment, "anggaran.txt")]:
        response = client.get(model.objects.get().get_absolute_url())
        assert response.getvalue() == (COURSE / "01-dasar" / name).read_bytes()


@pytest.mark.parametrize("name", ["student", "mentor"])
def test_token_reads_the_same_progress_conversations_and_citations(name):
    client, before = with_token(name), RESPONSES[name]

    now = {path: client.get(path).json() for path in before}

    assert trimmed(now, like=before) == before


def test_citations_still_lead_to_their_sentences():
    client, responses = signed_in("student"), RESPONSES["student"].items()
    turns = [turn for path, found in responses if "/turns/" in path for turn in found["results"]]
    citations = [citation for turn in turns for citation in turn["citations"]]

    assert len(citations) == 2
    for citation in citations:
        address, anchor = citation["url"].split("#")
        assert citation["quote"] in page(client, address).find(id=anchor).get_text()


def test_summarised_conversation_goes_on_with_a_cited_answer():
    path = next(
        path
        for path, found in RESPONSES["student"].items()
        if "/turns/" in path and found["count"] == 6
    )

    turn = with_token("student").post(path, {"message": "Apa itu ROAS?"}, "application/json").json()

    assert turn["number"] == 7
    assert turn["citations"][0]["lesson"] == "01-dasar/01-roas"


def test_student_sees_the_scores_and_the_typed_answers():
    client = signed_in("student")
    failed, passed = Attempt.objects.filter(user__email="student@example.com").order_by("pk")

    for attempt, score, typed in [(failed, 35, "laba kotor"), (passed, 90, "Omzet")]:
        shown = words(client, attempt.get_absolute_url())
        assert re.search(rf"\b{score}\b", shown)
        assert typed in shown


def test_each_question_keeps_the_mark_that_it_was_given():
    for attempt in Attempt.objects.exclude(finished_at=None):
        questions = full_review(attempt, attempt.user).questions
        earned, points = sum(q.earned for q in questions), sum(q.points for q in questions)
        assert 100 * earned / points == attempt.score


def test_running_attempt_is_marked_with_the_answers_that_it_had():
    attempt = Attempt.objects.get(finished_at=None)

    signed_in("classmate").post(attempt.get_absolute_url(), {"finish": ""})

    attempt.refresh_from_db()
    assert (attempt.score, attempt.passed) == (60, True)


def test_student_sees_both_bookings():
    client, noted = signed_in("student"), Booking.objects.exclude(note="").get()

    calendar = client.get("/courses/contoh/schedule.ics").text

    assert "Tanya jawab" in calendar
    assert "Konsultasi" in calendar
    assert "Soal anggaran iklan" in words(client, noted.slot.get_absolute_url())


def test_student_sees_what_is_remembered():
    assert "aku jualan keripik di lampung" in words(signed_in("student"), "/memory/")


def report_of_the_command():
    call_command("report", "--month", "2026-12", "--json", stdout=(printed := StringIO()))
    return json.loads(printed.getvalue())


def report_of_the_api():
    return with_token("ops").get("/api/v1/report/").json()


@pytest.mark.parametrize("report", [report_of_the_command, report_of_the_api])
def test_months_report_has_the_same_spend_and_every_field(report):
    before, now = recorded("report.json"), report()
    spend = {field: before[field] for field in SPEND}

    assert trimmed(now, like=spend) == spend
    assert set(field_paths(before)) - set(field_paths(now)) == set()
