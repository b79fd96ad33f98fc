"""A turn ends with an answer, whatever goes away meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import patch

import pytest
from django.db import connection
from django.utils import timezone

from assistant.runtime import turn_writer
from assistant.tasks import sweep_turns
from assistant.tools import calls
from budgets.models import InferenceMetric, LedgerEntry
from memory.models import Turn
from tests.chat import Chat, events_of, eventually, refusal, until
from tests.outages import without_redis

ROAS = "Bagaimana cara menghitung ROAS?"


def test_a_closed_tab_still_gets_its_reply_and_its_call_recorded(chat, provider):
    provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")
    response = chat.send(ROAS, "text/event-stream")
    next(iter(response.streaming_content))

    response.close()
    rest.set()

    eventually(Turn.objects.filter(status="done").exists)
    assert chat.turns()[0]["answer"] == "Dibagi biaya [1]. Lalu selesai."
    call = InferenceMetric.objects.get()
    assert (call.outcome, call.is_estimate) == ("answered", False)


def test_an_abandoned_turn_is_finished_without_a_model_by_whoever_comes_first(chat, provider):
    def abandon(number):
        fields = {"number": number, "message": ROAS, "answer": "Setengah", "status": "writing"}
        return Turn.objects.create(conversation_id=chat.id, lease_until=timezone.now(), **fields)

    abandon(1)
    sweep_turns()
    sweep_turns()
    assert [(each["status"], each["source"]) for each in chat.turns()] == [("done", "extract")]
    assert InferenceMetric.objects.count() == 1

    assert chat.ask(ROAS, id=str(abandon(2).pk))["status"] == "done"
    followed = chat.client.get(f"{chat.url}turns/{abandon(3).pk}/", HTTP_ACCEPT="text/event-stream")
    assert until(events_of(followed), "done")["source"] == "extract"
    assert provider.requests == []


def test_replies_stream_and_the_rate_limit_holds_without_redis(chat, provider, settings):
    with without_redis(settings):
        settings.PANDU_MESSAGES_PER_MINUTE = 1
        provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")

        until(events := chat.stream(ROAS), "text")
        rest.set()

        assert until(events, "done")["answer"] == "Dibagi biaya [1]. Lalu selesai."
        assert refusal(chat.send(ROAS)) == (429, "too_frequent")


@pytest.fixture
def pool_of_three(site):
    connection.close()
    connection.close_pool()
    # Undone before the next pool is made, which the `monkeypatch` fixture would not be.
    with patch.dict(connection.settings_dict["OPTIONS"]["pool"], max_size=3):
        yield
    connection.close()
    connection.close_pool()


@pytest.mark.usefixtures("pool_of_three")
def test_pages_load_while_more_replies_stream_than_the_pool_holds(chat, student, course, provider):
    chats = [Chat(student, course) for _ in range(5)]
    rest, streaming = Event(), []

    def read(each):
        provider.says("Dibagi biaya [1]. Lalu ", rest, "selesai.")
        try:
            streaming.append(until(events := each.stream(f"{ROAS} {chats.index(each)}"), "text"))
            return until(events, "done")["answer"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(chats)) as tabs:
        answers = tabs.map(read, chats)
        try:
            connection.close()
            eventually(lambda: len(streaming) == len(chats))
            assert chat.client.get("/courses/uji/lessons/01-iklan/01-metrik/").status_code == 200
            assert chat.ask("halo")["status"] == "done"
        finally:
            rest.set()
    assert connection.pool.max_size == 3
    assert set(answers) == {"Dibagi biaya [1]. Lalu selesai."}


def cut_own_connection_once(monkeypatch, owner, name, when=lambda *args: True):
    """As a restart of PostgreSQL does, just as the turn comes to `name`."""
    real = getattr(owner, name)

    def cut(*args, **kwargs):
        if when(*args):
            monkeypatch.setattr(owner, name, real)
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, cut)


def test_a_search_that_loses_the_database_is_made_again(chat, monkeypatch):
    cut_own_connection_once(monkeypatch, calls, "run_search")

    assert chat.ask(ROAS)["source"] == "extract"
    assert Turn.objects.get().attempt == 2


def test_a_reply_that_loses_the_database_is_settled_and_answered(chat, provider, monkeypatch):
    provider.says("Dibagi biaya [1]. Lalu ", Event(), "selesai.")
    cut_own_connection_once(monkeypatch, turn_writer, "save_progress", lambda turn, reply: reply)

    assert chat.ask(ROAS)["source"] == "extract"
    assert [each.outcome for each in LedgerEntry.objects.all()] == ["abandoned"]


def test_a_pool_full_of_dead_connections_serves_the_next_query(site):
    connection.ensure_connection()
    pool = connection.pool
    idle = [pool.getconn() for _ in range(8)]
    ids = [each.info.backend_pid for each in idle]
    for each in idle:
        pool.putconn(each)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(id, 9000) FROM unnest(%s) id", [ids])
    connection.close()

    assert not Turn.objects.exists()
