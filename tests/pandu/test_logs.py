import io
import json
import logging
import sys

import pytest
from celery import shared_task
from django.db import IntegrityError, connection
from hypothesis import given
from hypothesis import strategies as st
from redis import ConnectionError as RedisDown

from common.tracing import request_id
from courses.people.passwords import mailed_link
from pandu.logs import JsonFormatter
from tests.chat import eventually
from tests.worker import running_worker

PRIVATE = "nomor rekening ibu saya"


@pytest.fixture
def log(caplog):
    """What the site's own formatter writes, as a function that gives the lines so far."""
    handler = logging.StreamHandler(written := io.StringIO())
    handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.INFO, "pandu")
    logging.getLogger().addHandler(handler)
    yield lambda: [json.loads(line) for line in written.getvalue().splitlines()]
    logging.getLogger().removeHandler(handler)


def line(logger, template, *arguments):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, template, arguments, sys.exc_info())
    return JsonFormatter().format(record)


def with_errors(lines):
    return [each for each in lines if "errors" in each]


def test_failed_turn_is_logged_under_its_requests_id_without_the_message(chat, log, monkeypatch):
    monkeypatch.setattr(
        "assistant.runtime.runner.answer", lambda turn, use_model: int(turn.message)
    )

    response = chat.send(PRIVATE)

    [failure] = with_errors(log())
    assert failure["request_id"] == log()[-1]["request_id"] == response["X-Request-ID"]
    assert failure["errors"][0]["error"] == "ValueError"
    assert "runner.py" in failure["errors"][0]["frames"][0]
    assert log()[-1]["route"] == "/api/v1/conversations/<uuid:conversation>/turns/"
    assert PRIVATE not in str(log())


def test_token_in_an_address_is_not_logged_even_when_the_page_fails(
    student, client, log, monkeypatch
):
    path = "/" + mailed_link(student).split("/", 3)[3]
    monkeypatch.setattr("courses.people.views.render", lambda request, *a, **k: int(request.path))
    client.raise_request_exception = False

    response = client.get(f"{path}?q={PRIVATE}")

    assert response.status_code == 500
    assert {each["request_id"] for each in log()} == {response["X-Request-ID"]}
    assert with_errors(log())
    assert log()[-1]["route"] == "/accounts/password/set/<str:token>/"
    assert path.split("/")[-2] not in str(log())
    assert "rekening" not in str(log())


@shared_task
def fail_on(text):
    return int(text)


def test_failed_task_is_logged_under_the_id_of_the_request_that_queued_it(site, request):
    with running_worker("logs"):
        log = request.getfixturevalue("log")  # a starting worker sets logging up again
        before = request_id.set("from-the-web")
        fail_on.apply_async([PRIVATE], queue="logs")
        request_id.reset(before)
        [failure] = eventually(lambda: with_errors(log()))

    assert (failure["request_id"], failure["task"]) == ("from-the-web", fail_on.name)
    assert failure["errors"][0]["error"] == "ValueError"
    assert failure["errors"][0]["frames"][-1].endswith("in fail_on")
    assert "raised unexpected" in failure["message"]
    assert PRIVATE not in str(log())


def test_database_error_gives_its_code_and_not_the_row(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE said (text text CHECK (text = ''))")
        try:
            cursor.execute("INSERT INTO said VALUES (%s)", [PRIVATE])
        except IntegrityError as error:
            quoted, written = str(error), line("assistant", "Failed: %s", error)

    assert PRIVATE in quoted
    assert "SQLSTATE 23514" in written
    assert PRIVATE not in written


def test_harmless_error_keeps_its_words_but_no_secret(monkeypatch):
    monkeypatch.setenv("PANDU_PROVIDER_KEY_B", "kunci-rahasia")
    error = RedisDown("redis://:sandi@host refused kunci-rahasia, Bearer abc and sk-12345678")

    assert json.loads(line("courses", "%s", error))["message"] == (
        "redis.exceptions.ConnectionError: "
        "redis://[hidden]@host refused [hidden], Bearer [hidden] and [hidden]"
    )


@given(st.text())
def test_what_a_library_quotes_is_left_out(text):
    text = f"{PRIVATE}{text}"
    lines = [
        line("library", "Can't read %s at %d", text, 3),
        line("library", "Can't read %(what)r", {"what": text}),
        line("library", "Can't read %d", text),
        line("library", ValueError(text)),
        line("gunicorn.error", f"Invalid request from ip=127.0.0.1: {text}"),
        line("django.security.DisallowedHost", text),
        line("py.warnings", "%s", f"/a/b.py:3: UserWarning: {text}"),
    ]

    assert json.loads(lines[0])["message"] == "Can't read [hidden] at 3"
    assert not [each for each in lines if PRIVATE in each or "\n" in each]
