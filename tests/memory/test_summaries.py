"""Every six turns, all but the newest are folded into one paragraph."""

from datetime import timedelta
from threading import Event, Thread

import pytest
import time_machine
from django.db import connection
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from budgets.models import LedgerEntry, SiteBudget
from common.connections import redis_client
from memory.api import Source, delete_conversation
from memory.history import Exchange
from memory.models import Conversation, Summary, Turn
from memory.summaries import schedule
from memory.summaries.extractive import render_points, update_points
from memory.summaries.schedule import rebuild_summary
from memory.summaries.update import update_summary
from memory.tasks import sweep_summaries
from tests.chat import eventually
from tests.memory.dialogue import chatter, say
from tests.worker import running_worker
from text.tokens import estimate_tokens

COFFEE = "Saya jualan kopi."


@pytest.fixture
def conversation(student, course):
    return Conversation.objects.create(student=student, course=course)


def folded(conversation):
    update_summary(conversation.pk)
    return Summary.objects.get()


def later(**duration):
    return time_machine.travel(timezone.now() + timedelta(**duration))


def test_the_cheap_model_folds_five_turns_and_then_six_and_is_paid_once(
    conversation, provider, settings
):
    settings.PANDU_CHEAP_MODEL = "cheap"
    provider.always(lambda body: f"Ringkasan {len(provider.requests)}.")
    through = []
    for _ in range(13):
        chatter(conversation, 1)
        folded(conversation)
        through.append(folded(conversation).through)

    assert through == [0] * 5 + [5] * 6 + [11] * 2
    assert [each["model"] for each in provider.requests] == ["cheap"] * 2
    assert [n for n in range(14) if f"topik{n}?" in provider.prompt] == [6, 7, 8, 9, 10, 11]
    assert "Ringkasan 1." in provider.prompt
    assert list(LedgerEntry.objects.values_list("purpose", flat=True)) == ["summary"] * 2
    assert Summary.objects.longest_wait() is None


def test_names_are_masked_and_a_long_summary_is_cut(conversation, provider, mentor):
    chatter(conversation, 6, f"Temui {mentor.name}.")
    provider.says("Siswa akan menemui PERSON1. " + "Ia belajar iklan. " * 90)

    text = folded(conversation).text

    assert mentor.name not in provider.prompt
    assert text.startswith(f"Siswa akan menemui {mentor.name}.")
    assert 280 < estimate_tokens(text) <= 300


def test_a_failed_empty_or_refusing_call_changes_nothing_and_is_tried_again(conversation, provider):
    chatter(conversation, 6)
    provider.says("Yang lama.")
    folded(conversation)
    chatter(conversation, 6)
    provider.says("Maaf, saya tidak bisa membantu.")
    provider.says("I’m unable to summarise this.")
    provider.says(" … ")
    provider.refuses(400, code="content_filter")

    for hours in range(4):
        with later(hours=hours):
            folded(conversation)
            summary = folded(conversation)
            assert (summary.text, summary.through, summary.failures) == ("Yang lama.", 5, hours + 1)
            assert not Summary.objects.ready().exists()
    provider.says("Yang baru.")
    with later(hours=5):
        assert Summary.objects.longest_wait() > timedelta(hours=4)
        assert Summary.objects.ready().exists()
        assert folded(conversation).text == "Yang baru."


@pytest.mark.parametrize("lack", ["money", "price", "willingness"])
def test_it_is_extractive_for_lack_of(lack, conversation, provider, settings):
    say(conversation, COFFEE)
    chatter(conversation, 5)
    if lack == "money":
        SiteBudget.objects.create(pk=1, student_daily_cap_idr=0)
    elif lack == "price":
        settings.PANDU_MODEL_PRICE = None
    else:
        Summary.objects.update(failures=5)

    assert COFFEE in folded(conversation).text
    assert provider.requests == []


def test_with_no_model_goals_numbers_names_feelings_and_open_questions_last(conversation):
    kept = [
        "Target saya omzet Rp 15.000.000 sebelum Desember.",
        "tokoku namanya Kopi Senja",
        "aku bingung banget sama materi ini",
    ]
    for message in kept:
        say(conversation, message)
    say(conversation, "Berapa pajak UMKM?", source=Source.NOT_FOUND)
    say(conversation, "makasih kak", source=Source.RULE, intent="")
    chatter(conversation, 67)

    summary = folded(conversation)

    assert [each for each in [*kept, "pajak UMKM?", "topik71"] if each not in summary.text] == []
    assert "makasih" not in summary.text
    assert (summary.through, estimate_tokens(summary.text) <= 300) == (71, True)


WORDS = [
    "saya ",
    "target ",
    "bingung ",
    "apa ",
    "Budi ",
    "12 ",
    "漢字",
    ". ",
    "? ",
    "\n",
    "x" * 300,
]
messages = st.lists(st.sampled_from(WORDS) | st.text(max_size=9), max_size=40).map("".join)


@settings(max_examples=40)
@given(st.lists(st.lists(st.tuples(messages, st.booleans()), max_size=6), max_size=6), messages)
def test_an_extractive_summary_never_passes_300_tokens(folds, points):
    for fold in folds:
        points = update_points(points, [Exchange(1, m, is_answered=a) for m, a in fold])
        assert estimate_tokens(render_points(points)) <= 300


@pytest.mark.parametrize("removal", ["fact", "conversation"])
def test_a_running_task_cannot_bring_back_a_deleted(removal, conversation, provider):
    say(conversation, f"{COFFEE} Apa itu ROAS?")
    chatter(conversation, 5, "Untuk usaha kopi, begini.")
    provider.says(deleted := Event(), "Siswa jualan kopi.")
    task = Thread(target=lambda: (update_summary(conversation.pk), connection.close()))
    task.start()
    eventually(lambda: provider.requests)
    assert not update_summary(conversation.pk)

    if removal == "fact":
        Turn.objects.filter(number=1).update(forgotten=[[0, len(COFFEE)]])
        rebuild_summary(conversation.pk)
    else:
        delete_conversation(conversation)
    deleted.set()
    task.join()

    assert not Summary.objects.exclude(text="").exists()
    if removal == "fact":
        provider.says("Siswa bertanya tentang ROAS.")
        assert folded(conversation).through == 5
        assert "ROAS" in provider.prompt
        assert "kopi" not in provider.prompt


def test_a_worker_gets_it_from_the_queue_or_after_a_flush_and_a_kill_from_the_sweep(conversation):
    redis_client().flushall()
    chatter(conversation, 6)
    assert redis_client().llen("default") == 1
    assert schedule.claim(conversation.pk)
    redis_client().flushall()
    Summary.objects.update(not_before=timezone.now())

    with running_worker("default", pool="threads"):
        sweep_summaries()
        eventually(Summary.objects.filter(through=5, due_since=None).exists)
        chatter(conversation, 6)
        eventually(Summary.objects.filter(through=11, due_since=None).exists)
