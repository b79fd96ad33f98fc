from uuid import uuid4

import pytest
from django.utils import timezone

from budgets.api import CallContext, Message, ModelUnavailable, Purpose, Request, complete
from budgets.gateway.addresses import is_local
from budgets.models import Cause, Duty, Provider, ProviderModel, TurnMetric
from memory.facts.extraction import extract_facts
from memory.models import Conversation, Statement, Summary
from memory.summaries.update import update_summary
from tests.chat import Chat, refusal
from tests.memory.dialogue import chatter

API, PAGE, CHAT = "/api/v1/privacy/", "/account/privacy/", "/courses/uji/chat/"
NOWHERE = "go to no AI provider"


def choose(chat, uses_model):
    return chat.client.put(API, {"uses_model": uses_model}, format="json")


def test_with_no_model_the_notice_says_so_and_offers_no_choice(chat, settings):
    settings.PANDU_CONVERSATION_DAYS = 45

    page = chat.client.get(CHAT).text

    assert NOWHERE in page
    assert "after 45 days" in page
    assert "no-model" not in page
    assert NOWHERE in chat.client.get(PAGE).text


def test_the_notice_names_every_provider_that_could_be_called(chat, provider, settings):
    settings.OPENAI_BASE_URL = ""
    free = {"price_input": 0, "price_output": 0}
    for name, is_active in [("Contoh AI", True), ("Mati", False)]:
        row = Provider.objects.create(
            name=name, base_url="https://ai.example.com/v1", is_active=is_active
        )
        ProviderModel.objects.create(provider=row, name="m", duty=Duty.BACKGROUND, **free)

    told = chat.client.get(API).json()

    assert [(each["name"], each["host"], each["purposes"]) for each in told["providers"]] == [
        ("OpenAI", "api.openai.com", ["answer", "summary", "facts", "preparing", "marking"]),
        ("Contoh AI", "ai.example.com", ["summary", "facts", "preparing", "marking"]),
    ]
    for page in (CHAT, PAGE):
        assert "go to AI at OpenAI and Contoh AI." in chat.client.get(page).text


def test_only_a_private_address_is_called_the_schools_own():
    assert all(map(is_local, ["127.0.0.1", "::1", "10.0.0.5", "localhost", "ollama"]))
    assert not any(map(is_local, ["8.8.8.8", "api.openai.com", "localhost.example.com"]))


def test_nothing_is_sent_for_a_student_who_chose_so(chat, classmate, course, provider):
    provider.always(lambda body: "Pendapatan dibagi biaya iklan [1].")
    assert Chat(classmate, course).ask("Apa itu ROAS?")["source"] == "model"
    provider.requests.clear()

    assert choose(chat, False).json()["uses_model"] is False
    turn = chat.ask("Apa itu ROAS?")
    chat.ask("Saya jualan kopi bubuk di pasar")
    chatter(Conversation.objects.get(pk=chat.id), 4)
    assert update_summary(chat.id)
    assert Statement.objects.update(read_after=timezone.now())
    extract_facts(chat.id)

    assert (turn["source"], bool(turn["citations"])) == ("extract", True)
    assert TurnMetric.objects.get(pk=turn["id"]).cause == Cause.DECLINED
    assert "kopi" in Summary.objects.get(pk=chat.id).text
    assert not Statement.objects.filter(failed_readings__gt=0).exists()

    chat.client.post(PAGE, {"model": "on"})
    extract_facts(chat.id)
    assert provider.requests == []
    assert chat.ask("Apa itu funnel?")["source"] == "model"


def test_the_gateway_refuses_whatever_the_purpose(student, course, provider):
    student.uses_model = False
    context = CallContext.of(student, course.pk, uuid4(), uuid4())
    provider.always(lambda body: "Halo")

    for purpose in Purpose:
        with pytest.raises(ModelUnavailable):
            complete(Request(context, [Message("user", "rahasia")], 10, 5, purpose))

    assert provider.requests == []


def test_a_choice_that_is_none_changes_nothing(chat):
    choose(chat, False)

    assert refusal(choose(chat, "mungkin")) == (400, "invalid")
    assert refusal(chat.client.put(API, {}, format="json")) == (400, "invalid")
    chat.client.post(PAGE, {"model": "mungkin"})

    assert chat.client.get(API).json()["uses_model"] is False
