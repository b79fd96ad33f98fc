"""Past its limits a web process asks students to come back, and takes them again by itself."""

from threading import Event
from unittest.mock import Mock

import pytest

from assistant.llm import model_round
from assistant.runtime import runner
from common.admission import Gate, Priority
from common.headcount import ThreadCounter
from pandu import gunicorn
from pandu.web import admission
from tests.chat import Chat, refusal, until

ROAS = "Bagaimana cara menghitung ROAS?"


def test_a_process_full_of_turns_asks_to_come_back_and_stores_nothing(chat, monkeypatch):
    same = {"id": "0b9c0d5e-5f0b-4a53-9a52-1f6f4f6c0001"}
    with monkeypatch.context() as full:
        full.setattr(runner, "MAX_TURNS", 0)
        response = chat.send(ROAS, **same)

    assert (*refusal(response), response["Retry-After"]) == (503, "overloaded", "5")
    assert chat.turns() == []
    assert chat.ask(ROAS, **same)["source"] == "extract"


def test_a_stream_counts_until_it_ends_and_holds_no_place(
    chat, classmate, course, provider, monkeypatch
):
    # A stream that an earlier test left unread is counted until it is collected.
    monkeypatch.setitem(admission._open, Priority.CHAT, ThreadCounter())
    monkeypatch.setitem(admission.MOST_OPEN, Priority.CHAT, 1)
    gate = Gate(1, 1)
    monkeypatch.setattr("pandu.postgres.base.gate_for", lambda size: gate)
    provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")
    until(first := chat.stream(ROAS), "text")
    other = Chat(classmate, course)

    assert refusal(other.send("halo")) == (503, "overloaded")
    assert other.turns() == []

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


def test_every_turn_can_be_followed_with_threads_to_spare_for_quizzes():
    assert admission.MOST_OPEN[Priority.CHAT] > runner.MAX_TURNS
    assert gunicorn.threads - sum(admission.MOST_OPEN.values()) >= 200
