"""A message that is not taken gets a reason, and its text stays in the box."""

from threading import Event

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from assistant.runtime import runner
from memory.models import Conversation, Turn
from tests.browser.tab import OPENING, QUESTION


def expect_refusal(tab, message, reason):
    tab.send(message)
    expect(tab.notice).to_contain_text(reason)
    expect(tab.box).to_have_value(message)
    expect(tab.unsent).to_have_count(0)


def test_empty_and_huge_messages(phone):
    expect_refusal(phone.open_chat(), "  ", "The message is empty")
    expect_refusal(phone, "a" * 4001, "4001 characters, and the limit is 4000")
    assert not Turn.objects.exists()

    phone.ask("halo")
    expect(phone.notice).to_be_hidden()
    assert Conversation.objects.count() == 1


def test_too_frequent(phone, settings):
    settings.PANDU_MESSAGES_PER_MINUTE = 1
    phone.open_chat().ask("halo")
    expect_refusal(phone, QUESTION, "too many messages in one minute")


def test_a_message_refused_for_load_is_sent_again_by_itself(phone, monkeypatch):
    monkeypatch.setattr("assistant.runtime.conversations.RETRY_SECONDS", 1)
    with monkeypatch.context() as full:
        full.setattr(runner, "MAX_TURNS", 0)
        phone.open_chat().send("halo")
        expect(phone.unsent).to_contain_text("Many people are asking")
        assert not Turn.objects.exists()

    expect(phone.turns).to_have_count(1)
    assert Turn.objects.get().message == "halo"


def test_busy_on_another_device(phone, desktop, provider):
    provider.says(OPENING, Event())
    phone.open_chat().ask("halo")
    desktop.open_chat(f"/courses/uji/chat/{Conversation.objects.get().pk}/").send()
    expect(desktop.answer).to_contain_text("ROAS adalah")

    expect_refusal(phone, "Kalau CPC?", "still being answered")
    expect(phone.answer).to_contain_text("ROAS adalah")


def test_conversation_deleted_elsewhere(phone):
    phone.open_chat().ask("halo")
    phone.page.wait_for_url("**/chat/*/")
    Conversation.objects.all().delete()

    expect_refusal(phone, "terima kasih", "it was deleted")
    phone.ask("terima kasih")
    expect(phone.turns).to_have_count(1)


def test_signed_out(phone):
    phone.open_chat()
    Session.objects.all().delete()

    expect_refusal(phone, QUESTION, "You have been signed out")
    phone.page.get_by_role("link", name="Sign in again").click()
    phone.page.wait_for_url("**/accounts/login/?next=*chat*")
    assert QUESTION in phone.stored()


def test_error_meant_for_programmers_is_not_shown(phone):
    error = {"code": "invalid", "detail": "id: Must be a valid UUID."}
    phone.open_chat().page.route("**/turns/", lambda route: route.fulfill(status=400, json=error))

    expect_refusal(phone, QUESTION, "That did not work")
    expect(phone.notice).not_to_contain_text("UUID")
