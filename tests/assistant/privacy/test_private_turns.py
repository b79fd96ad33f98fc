"""What was written while refusing outside AI is never sent, also once a model is allowed."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.utils import timezone

import memory.migrations
from courses.models import Quiz, User
from memory.facts.extraction import extract_facts
from memory.models import Conversation, Statement, Summary, Turn
from memory.summaries.update import update_summary
from tests.assistant.privacy.test_choice import choose
from tests.assistant.tools.test_tools import GIFT, sit
from tests.chat import Chat
from tests.memory.dialogue import chatter
from tests.transfer.uploads import import_quiz

WORD = "xilofon"
TOLD = f"Saya jualan {WORD} bambu di pasar"


@pytest.fixture
def refusing(chat, provider):
    provider.always(lambda body: "Pendapatan dibagi biaya iklan [1].")
    choose(chat, False)
    return chat


def sent(provider):
    assert provider.requests
    return json.dumps(provider.requests).lower()


def fill(chat, count):
    chatter(Conversation.objects.get(pk=chat.id), count)
    update_summary(chat.id)


def recall(chat, provider):
    """Have the model search the memory, and ask what the chat was about."""
    provider.calls(
        ("recall_memory", {"about": "jualan saya"}),
        ("recall_memory", {"about": "tadi kita bahas apa?"}),
    )
    chat.ask("Beri contoh ROAS untuk usaha saya")


def test_it_is_in_no_history_summary_fact_or_search(refusing, student, course, provider):
    refusing.ask(TOLD)
    assert WORD in refusing.ask("Saya jualan apa ya?")["answer"]
    fill(refusing, 4)
    refusing.ask(f"Berapa ROAS yang bagus untuk iklan {WORD}?")
    assert WORD in Summary.objects.get().text
    choose(refusing, True)
    Statement.objects.update(read_after=timezone.now())

    extract_facts(refusing.id)
    for message in ("jelaskan lagi", "Apa itu funnel?", "rangkum obrolan kita"):
        refusing.ask(message)
    recall(refusing, provider)
    fill(refusing, 1)
    recall(Chat(student, course), provider)

    assert WORD not in sent(provider)
    assert "apa itu funnel" in json.dumps(provider.requests[-1]).lower()
    assert Summary.objects.filter(through__gte=11, is_private=False).exists()
    assert WORD in refusing.client.get("/memory/").text


def test_it_is_in_no_handoff_packet(refusing, provider):
    refusing.ask(TOLD)
    refusing.ask(f"tanya mentor: bagaimana memasarkan {WORD}?")
    choose(refusing, True)
    refusing.ask("Apa itu ROAS?")
    provider.calls(("hand_over", {"to": "scheduler"}))

    record = refusing.ask("Apa itu funnel?")

    assert Turn.objects.get(pk=record["id"]).packets
    assert WORD not in sent(provider)


def test_answering_it_again_calls_no_model(refusing, provider):
    record = refusing.ask(f"Berapa ROAS yang bagus untuk iklan {WORD}?")
    choose(refusing, True)

    assert refusing.act(record["id"], "retry").status_code == 200

    assert (Turn.objects.get().attempt, provider.requests) == (2, [])


def test_a_fact_that_is_corrected_meanwhile_is_not_sent(refusing, provider):
    choose(refusing, True)
    refusing.ask("Saya jualan kopi bubuk di pasar")
    choose(refusing, False)
    refusing.client.post(f"/memory/{Statement.objects.get().pk}/", {"text": TOLD})
    choose(refusing, True)

    recall(refusing, provider)

    assert Statement.objects.filter(text=TOLD).exists()
    assert WORD not in sent(provider)


def test_a_fact_that_is_told_again_with_a_model_is_used(refusing, student, course, provider):
    refusing.ask(TOLD)
    choose(refusing, True)
    refusing.ask(TOLD)
    provider.requests.clear()

    recall(Chat(student, course), provider)

    assert WORD in sent(provider)


def test_what_was_typed_in_a_quiz_is_in_no_tools_result(refusing, student, course, provider):
    import_quiz(course.modules.first(), "kuis.gift", GIFT)
    Quiz.objects.update(is_published=True, review="at_once")
    sit(student, Quiz.objects.get(), WORD)
    assert WORD in refusing.ask("kenapa jawaban kuis saya salah?")["answer"]
    choose(refusing, True)

    provider.calls(("review_quiz_attempt", {}))
    refusing.ask("kenapa jawaban kuis saya salah?")

    assert "biaya per klik" in sent(provider)
    assert WORD not in sent(provider)


def test_an_upgrade_keeps_private_all_of_whoever_ever_refused(refusing, classmate, course):
    refusing.ask(TOLD)
    choose(refusing, True)
    Chat(classmate, course).ask("Saya jualan kopi bubuk di pasar")
    for model in (Turn, Statement):
        model.objects.update(is_private=False)
    User.objects.update(refused_model_until=None)
    (path,) = Path(memory.migrations.__file__).parent.glob("*_private_turns.py")

    import_module(f"memory.migrations.{path.stem}").mark_private(apps, None)

    for model, text in [(Turn, "message"), (Statement, "text")]:
        usable = model.objects.filter(is_private=False).values_list(text, flat=True)
        assert list(usable) == ["Saya jualan kopi bubuk di pasar"]
    assert User.objects.exclude(refused_model_until=None).get() != classmate
