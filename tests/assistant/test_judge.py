"""Answers are judged in the background, and the result reaches the metrics, reuse and staff."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from celery.signals import task_postrun
from django.conf import settings
from django.db import connections
from django.urls import reverse
from django.utils import timezone

from assistant.models import Judgement
from assistant.quality.judge import backlog
from assistant.quality.judge.backlog import judge_queued, verdicts_of
from budgets.models import InferenceMetric, ReusedAnswer
from memory.models import Conversation, Turn
from pandu.celery import app
from tests.chat import eventually
from tests.worker import running_worker

QUESTION = "Apa itu CPM?"
RIGHT = "CPM itu ongkos untuk tiap 1.000 kali iklan tampil [N]."
WRONG = "CPM adalah biaya untuk 500 tayangan iklan [N]."


@pytest.fixture(autouse=True)
def load(monkeypatch):
    averages = [0.0, 0.0, 0.0]
    monkeypatch.setattr("os.getloadavg", lambda: averages)
    return averages


def citing_cpm(provider, text):
    """[N] becomes the number that the prompt gave to the sentence on CPM."""
    number = re.search(r'\[(\d+)\] "CPM adalah', provider.prompt)[1]
    return text.replace("[N]", f"[{number}]")


@pytest.fixture
def answer(chat, provider):
    def ask(text):
        provider.always(lambda body: citing_cpm(provider, text))
        return Turn.objects.get(pk=chat.ask(QUESTION)["id"])

    return ask


def qualities():
    return list(InferenceMetric.objects.order_by("pk").values_list("citation_quality", flat=True))


def later(time):
    return time_machine.travel(timezone.now() + time + timedelta(seconds=1))


def test_the_worker_judges_the_call_that_wrote_the_answer(answer, provider):
    provider.calls(("search_modules", {"query": "tahap funnel"}))
    answer(f"Halo! {RIGHT} Mau contoh?")
    assert qualities() == [None, None]

    def close(**details):
        connections.close_all()

    task_postrun.connect(close)
    with running_worker("index"):
        app.send_task(settings.CELERY_BEAT_SCHEDULE["judge"]["task"])
        eventually(lambda: qualities() == [None, 1.0])

    assert ReusedAnswer.objects.count() == 1


def test_a_poorly_supported_answer_is_no_longer_reused_and_staff_see_why(answer, mentor, client):
    turn = answer(f"{RIGHT} {WRONG}\n\nIklan video selalu lebih murah. Kopi itu enak. {RIGHT}")
    assert ReusedAnswer.objects.count() == 1

    judge_queued()

    verdicts = [each.verdict for each in verdicts_of(turn)]
    assert verdicts == ["supported", "other_number", "uncited", "uncited", "supported"]
    assert (qualities(), ReusedAnswer.objects.count()) == ([0.4], 0)
    client.force_login(mentor)
    page = client.get(reverse("turn-why", args=[turn.pk]), headers={"Accept-Language": "en"})
    assert "number not in the source</span> 500" in page.text


def test_an_answer_with_no_statement_has_no_quality(answer):
    answer(f"> {WRONG}\n\nSemoga membantu!")

    judge_queued()

    assert Judgement.objects.get().judged_at
    assert (qualities(), ReusedAnswer.objects.count()) == ([None], 1)


def test_the_extract_under_an_uncited_answer_earns_it_nothing(answer):
    turn = answer("CPM adalah biaya seribu tayangan.")

    judge_queued()

    assert turn.citations
    assert ([each.verdict for each in verdicts_of(turn)], qualities()) == (["uncited"], [0.0])


def test_extracts_and_answers_from_records_are_left_out(chat, provider):
    provider.refuses(400, code="content_filter")
    assert chat.ask(QUESTION)["source"] == "extract"
    provider.calls(("my_progress", {}))
    provider.says("Kamu belum menyelesaikan pelajaran apa pun.")
    assert chat.ask("progres belajarku sudah sampai mana?")["source"] == "model"

    judge_queued()

    assert set(qualities()) == {None}
    assert Judgement.objects.exclude(judged_at=None).get().statements == []


def test_a_busy_machine_judges_only_what_has_waited_long(answer, load):
    answer(RIGHT)
    load[0] = 1000

    judge_queued()
    assert qualities() == [None]
    with later(backlog.LONGEST_WAIT):
        judge_queued()
    assert qualities() == [1.0]


def test_running_turns_keep_the_judge_waiting_but_dead_ones_do_not(student, course):
    for _ in range(backlog.MOST_RUNNING_TURNS + 1):
        conversation = Conversation.objects.create(student=student, course=course)
        until = timezone.now() + timedelta(minutes=1)
        conversation.turns.create(id=uuid4(), number=1, message="?", lease_until=until)

    assert not backlog.is_idle()
    with later(timedelta(minutes=1)):
        assert backlog.is_idle()


def meanwhile(monkeypatch, happen):
    """Let something happen while an answer is being judged, and count how often one is."""
    judged, judge = [], backlog.judge_answer

    def interrupted(turn):
        judged.append(turn.pk)
        if len(judged) == 1:
            happen()
        return judge(turn)

    monkeypatch.setattr(backlog, "judge_answer", interrupted)
    return judged


def test_two_runs_judge_an_answer_once(answer, monkeypatch):
    turn, judged = answer(RIGHT), meanwhile(monkeypatch, judge_queued)

    judge_queued()
    with later(backlog.RETRY_AFTER):
        judge_queued()

    assert (judged, qualities()) == ([turn.pk], [1.0])


def test_an_answer_whose_run_died_is_judged_later(answer, monkeypatch):
    answer(RIGHT)
    meanwhile(monkeypatch, lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        judge_queued()
    with later(backlog.RETRY_AFTER):
        judge_queued()

    assert qualities() == [1.0]


def test_a_verdict_on_a_replaced_answer_is_not_given_to_the_new_one(
    answer, chat, provider, monkeypatch
):
    turn = answer(WRONG)
    provider.always(lambda body: citing_cpm(provider, RIGHT))

    def answer_again():
        chat.act(turn.pk, "retry")
        eventually(Judgement.objects.filter(attempt=2).exists)

    meanwhile(monkeypatch, answer_again)
    judge_queued()
    assert qualities() == [None, None]
    judge_queued()
    assert qualities() == [None, 1.0]


def test_a_conversation_deleted_meanwhile_leaves_no_text_behind(answer, chat, monkeypatch):
    answer(RIGHT)
    meanwhile(monkeypatch, lambda: chat.client.delete(chat.url))

    judge_queued()

    assert not Judgement.objects.exists()
