"""An answer is written once for everyone who asks the same of the same material."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from budgets.models import ReusedAnswer
from budgets.reuse import sweep_answers
from courses.publication import publish, unpublish
from memory.models import Turn
from tests.chat import Chat, eventually

ROAS = "Bagaimana cara menghitung ROAS?"


@pytest.fixture
def ask(student, course, provider):
    """Ask in a new conversation. Each answer that the model writes has a number of its own."""
    provider.always(lambda body: f"Jawaban ke-{len(provider.requests)} [1].")
    return lambda question=ROAS, user=student, **fields: Chat(user, course).ask(question, **fields)


def test_a_repeat_in_other_spelling_costs_nothing_and_keeps_its_citations(ask, classmate, provider):
    first, second = ask(), ask("halo kak, gmn cara ngitung roas", classmate)

    assert (first["source"], second["source"], len(provider.requests)) == ("model", "reused", 1)
    assert (second["answer"], second["citations"]) == (first["answer"], first["citations"])
    assert len({str(each.evidence) for each in Turn.objects.all()}) == 1
    assert "roas" not in str(ReusedAnswer.objects.values("key", "course", "turn_id")).lower()
    assert ROAS not in str(ReusedAnswer.objects.values())


def test_near_misses_and_another_language_are_answered_apart(ask):
    questions = [
        "Apa itu CPC?",
        "Apa itu CPM?",
        "Bagaimana mengubah list ke tuple?",
        "Bagaimana mengubah tuple ke list?",
        "What is CPC?",
    ]

    assert "reused" not in [ask(each)["source"] for each in questions]


def test_an_edit_a_withdrawal_or_a_release_makes_a_new_answer(ask, course):
    funnel, email = (course.lessons.get(key=f"01-iklan/{k}") for k in ("02-funnel", "03-email"))
    email.release_at = timezone.now() + timedelta(hours=1)
    email.save()
    answers = [ask()["answer"]]

    funnel.body += "\n\nTambahan."
    funnel.save()
    assert ask()["source"] == "reused"
    publish(funnel)
    answers.append(ask()["answer"])
    unpublish(funnel)
    answers.append(ask()["answer"])
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        answers.append(ask()["answer"])

    assert len(set(answers)) == 4


def test_what_staff_read_ahead_never_reaches_a_student(ask, course, mentor):
    course.lessons.filter(key="01-iklan/01-metrik").update(release_day=30)

    assert ask(user=mentor)["citations"][0]["lesson"] == "01-iklan/01-metrik"
    assert "01-metrik" not in str(ask())


def test_another_model_writes_its_own(ask, settings):
    ask()
    settings.PANDU_MODEL = "newer"

    assert ask()["source"] == "model"


def test_nothing_that_rests_on_the_student_or_the_date_is_kept(ask, chat, provider):
    provider.calls(("my_progress", {}))
    chat.ask("Apa itu CPC?")
    chat.ask(ROAS)
    chat.ask("jelaskan lagi")
    ask("Apakah iklan besok memakai ROAS?")

    assert len(provider.requests) == 5
    assert not ReusedAnswer.objects.exists()


def test_a_follow_up_is_never_served_what_the_same_words_got_alone(ask, chat):
    ask("jelaskan lagi")
    chat.ask(ROAS)

    assert chat.ask("jelaskan lagi")["citations"][0]["lesson"] == "01-iklan/01-metrik"
    assert Turn.objects.filter(origin__startswith="reused").count() == 0


def test_the_open_lesson_counts_only_if_it_was_used(ask):
    ask(lesson="01-iklan/01-metrik")
    assert ask(lesson="01-iklan/01-metrik")["source"] == "reused"
    assert ask(lesson="02-python/01-list")["source"] == "model"
    assert ask()["source"] == "reused"


def test_a_thumbs_down_removes_it_and_answering_again_bypasses_it(ask, chat):
    ask()
    served = chat.ask(ROAS)

    chat.client.put(f"{chat.url}turns/{served['id']}/rating/", {"rating": "down"}, format="json")
    assert ask()["answer"] == "Jawaban ke-2 [1]."
    assert chat.act(served["id"], "retry").json()["answer"] == "Jawaban ke-3 [1]."


def test_a_dead_mark_or_half_an_answer_is_not_kept(ask, provider):
    provider.says("Dibagi biaya [1]. Karangan [77].")
    provider.says("Dibagi biaya [1]. Lalu kamu bi", finish="length")

    assert [ask()["source"] for _ in range(4)] == ["model", "model", "model", "reused"]


def test_it_lasts_seven_days(ask):
    ask()

    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert ask()["source"] == "model"
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        sweep_answers()
    assert not ReusedAnswer.objects.exists()


def test_identical_questions_arriving_together_cause_one_call(student, course, provider):
    chats = [Chat(student, course) for _ in range(6)]
    provider.says(all_asked := Event(), "Dibagi biaya [1].")

    def ask(chat):
        try:
            return chat.ask(ROAS)["source"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(chats)) as tabs:
        sources = tabs.map(ask, chats)
        eventually(lambda: Turn.objects.filter(status="writing").count() == len(chats))
        all_asked.set()

    assert sorted(sources) == ["model"] + ["reused"] * 5
    assert len(provider.requests) == 1
