"""Past its limits a web process asks students to come back, and takes them again by itself."""

from threading import Event
from unittest.mock import Mock

import pytest

from assistant.llm import model_round
from assistant.runtime import overload, runner
from assistant.runtime.overload import Backlog
from common.headcount import ThreadCounter
from courses.search.slots import search_slot
from tests.chat import Chat, events_of, refusal, until

ROAS = "Bagaimana cara menghitung ROAS?"


@pytest.mark.parametrize(
    ("seen", "refused_at"),
    [
        pytest.param({0: 0, 1: 50, 2: 100}, [], id="a whole class at once"),
        pytest.param({0: 0, 5: 30, 11: 60, 15: 24, 16: 23}, [11, 15], id="a lasting overload"),
        pytest.param({0: 0, 11: 60, 20: 12, 21: 24}, [11, 21], id="a dip is no recovery"),
        pytest.param({0: 0, 11: 60, 30: 0, 31: 100}, [11], id="a class after a recovery"),
    ],
)
def test_only_a_backlog_that_lasts_turns_students_away(seen, refused_at, monkeypatch):
    monkeypatch.setattr(overload, "BURST_SECONDS", 10)
    backlog = Backlog(cleared_at=-100)

    assert [at for at, searches in seen.items() if backlog.is_sustained(searches, at)] == refused_at


def test_a_message_refused_for_the_backlog_is_taken_once_that_has_cleared(chat, monkeypatch):
    for name, value in {"MOST_BACKLOG": 1, "CLEARED_BACKLOG": 1, "BURST_SECONDS": 0}.items():
        monkeypatch.setattr(overload, name, value)
    same = {"id": "0b9c0d5e-5f0b-4a53-9a52-1f6f4f6c0001"}

    with search_slot():
        response = chat.send(ROAS, **same)

    assert (*refusal(response), response["Retry-After"]) == (503, "overloaded", "5")
    assert chat.turns() == []
    assert chat.ask(ROAS, **same)["source"] == "extract"


def test_a_process_full_of_turns_asks_to_come_back_and_stores_nothing(chat, monkeypatch):
    monkeypatch.setattr(runner, "MAX_TURNS", 0)

    assert refusal(chat.send(ROAS)) == (503, "overloaded")
    assert chat.turns() == []


def test_streams_leave_threads_for_pages(chat, classmate, course, provider, monkeypatch):
    # A stream that an earlier test left unread is counted until it is collected.
    monkeypatch.setattr(overload, "_followers", ThreadCounter())
    monkeypatch.setattr(overload, "MOST_FOLLOWERS", 1)
    provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")
    until(first := chat.stream(ROAS), "text")
    address, other = f"{chat.url}turns/{chat.turns()[0]['id']}/", Chat(classmate, course)

    second = dict(events_of(chat.client.get(address, HTTP_ACCEPT="text/event-stream")))
    assert list(second) == ["status", "citation", "text"]
    assert refusal(other.send("halo")) == (503, "overloaded")

    rest.set()
    assert list(first)[-1][0] == "done"
    assert other.ask("halo")["status"] == "done"


@pytest.mark.parametrize(("most_a_second", "drafts"), [(1e9, 3), (1e-3, 1)])
def test_a_busy_process_shows_replies_in_larger_pieces(
    most_a_second, drafts, chat, provider, monkeypatch
):
    monkeypatch.setattr(model_round, "SECONDS_BETWEEN_DRAFTS", 0)
    monkeypatch.setattr(model_round, "MOST_DRAFTS_A_SECOND", most_a_second)
    monkeypatch.setattr(model_round, "Draft", drafted := Mock(wraps=model_round.Draft))
    provider.says(whole := "Ambil omzet [1]. Ambil biaya [1]. Lalu bagi [1]. Itulah ROAS [1].")

    assert chat.ask(ROAS)["answer"] == whole
    assert drafted.call_count == drafts


def test_every_turn_can_be_followed_with_threads_to_spare():
    from pandu.gunicorn import threads

    assert 100 < runner.MAX_TURNS < overload.MOST_FOLLOWERS < threads - 10
