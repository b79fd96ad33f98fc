"""Forgetting is offered and confirmed, and leaves no copy of what was forgotten."""

import json
from functools import partial

import pytest

from assistant.models import Action, Proposal
from assistant.runtime import confirmations
from assistant.tools.proposals import propose
from courses.models import User
from memory.api import delete_fact, erase_memory
from memory.facts.erasure import switch_memory
from memory.models import Conversation, Statement, StepEvent, Turn
from tests.assistant.tools.test_proposals import at_once, settle, states
from tests.chat import Chat

SHOP, CITY = "Aku jualan keripik singkong.", "Aku tinggal di Bandung."
EVERYTHING = "lupakan semua tentang aku"


@pytest.fixture
def forget(chat, provider):
    provider.always(lambda body: "Baik.")
    chat.ask(SHOP)
    chat.ask(CITY)

    def ask(words):
        provider.calls(("forget_memory", {"about": words}))
        provider.says("Sudah kulupakan.")
        return chat.ask("Apa itu ROAS?")

    return ask


def stored():
    return " ".join(Statement.objects.facts().values_list("text", flat=True))


def test_one_statement_is_forgotten_and_only_its_card_ever_quotes_it(chat, forget, provider):
    offer = forget("lupakan soal jualanku")

    assert ["singkong" in each["summary"] for each in offer["proposals"]] == [True]
    assert "Belum ada yang dilupakan" in offer["answer"]
    assert "singkong" in stored()

    record = settle(chat, offer).json()

    assert (states(record), "Bandung" in stored()) == (["done"], True)
    copies = [record, stored(), *Proposal.objects.values(), *StepEvent.objects.values()]
    assert "singkong" not in json.dumps(copies, default=str)
    chat.ask("Apa itu funnel?")
    assert "singkong" not in provider.prompt


def test_forget_that_means_the_message_before(forget):
    offer = forget("eh lupain aja yg barusan ya")

    assert ["Bandung" in each["summary"] for each in offer["proposals"]] == [True]


def test_a_statement_deleted_elsewhere_leaves_its_card_and_never_means_everything(
    chat, forget, student
):
    offer = forget("lupakan soal jualanku")
    delete_fact(student, Proposal.objects.get().statement_id)

    assert "singkong" not in json.dumps([each["proposals"] for each in chat.turns()])
    assert states(settle(chat, offer).json()) == ["done"]
    assert "Bandung" in stored()


@pytest.mark.parametrize("is_on", [True, False])
def test_everything_leaves_memory_and_the_running_conversation(
    chat, forget, student, classmate, course, provider, is_on
):
    Chat(classmate, course).ask(CITY)
    switch_memory(student, is_on)
    offer = forget(EVERYTHING)
    assert "tidak menemukan" not in provider.prompt

    assert states(settle(chat, offer).json()) == ["done"]

    assert [each.student for each in Statement.objects.all()] == [classmate]
    chat.ask("Apa itu funnel?")
    assert not any(each in provider.prompt for each in ("singkong", "Bandung"))


def test_words_that_name_nothing_stored_are_told_so_and_offered_everything(chat, forget, provider):
    offer = forget("lupakan nama kucingku")

    assert "tidak menemukan" in provider.prompt
    proposal = Proposal.objects.get(turn=offer["id"])
    assert (proposal.action, proposal.statement_id) == (Action.FORGET, None)
    assert states(settle(chat, offer, "decline").json()) == ["declined"]
    assert "singkong" in stored()


def test_the_preview_student_forgets_only_its_own_conversation(chat, student, course):
    Chat(student, course).ask(CITY)
    turn_id = chat.ask(SHOP)["id"]
    preview = User.objects.preview_student()
    Conversation.objects.update(student=preview)
    Statement.objects.update(student=preview)
    turn = Turn.objects.get(pk=turn_id)

    confirmations.confirm(turn, propose(turn, Action.FORGET).pk)

    assert ("Bandung" in stored(), "singkong" in stored()) == (True, False)


def test_forgetting_in_two_chats_and_on_the_page_at_once_does_not_deadlock(student, course):
    turns = [Turn.objects.get(pk=Chat(student, course).ask(each)["id"]) for each in (SHOP, CITY)]
    taps = [partial(confirmations.confirm, each, propose(each, Action.FORGET).pk) for each in turns]

    at_once(*taps, partial(erase_memory, student))

    assert [each.state for each in Proposal.objects.all()] == ["done", "done"]
    assert not Statement.objects.exists()
