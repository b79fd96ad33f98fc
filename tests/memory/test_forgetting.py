"""Which statements a request to forget means, and that they leave every prompt."""

from uuid import uuid4

import pytest

from assistant.runtime.conversations import start_conversation
from assistant.runtime.mentor_brief import mentor_brief
from courses.models import User
from memory import api as memory
from memory.api import delete_fact, erase_memory, statements_about, steps, store_facts
from memory.facts.erasure import switch_memory
from memory.models import Statement, Summary, Turn
from tests.chat import Chat, eventually
from tests.memory.dialogue import say

TOLD = ["Saya jualan kopi", "budget iklanku 2 juta", "I live in Bandung", "sinyal jelek terus"]
MEANT = {
    "lupain soal usaha kopiku": [TOLD[0]],
    "lupain kalau aku jualan kopi": [TOLD[0]],
    "hapus info budgetku": [TOLD[1]],
    "forget where I live": [TOLD[2]],
    "tolong jangan diingat yang soal sinyal": [TOLD[3]],
    "kopi": [TOLD[0]],
    "lupakan semua tentang aku": [],
    "tolong hapus dataku": [],
    "please forget everything you know about me": [],
    "lupain soal kucingku": [],
    "hapus info umurku": [],
    "": [],
}


@pytest.mark.parametrize("is_on", [True, False])
def test_a_request_to_forget_finds_what_it_names(student, classmate, course, is_on):
    conversation = start_conversation(student, course, uuid4())
    for message in TOLD:
        store_facts(say(conversation, message, intent="statement"))
    switch_memory(student, is_on)
    turn = say(conversation, "lupain")

    assert {words: [s.text for s in statements_about(turn, words)] for words in MEANT} == MEANT
    assert (
        statements_about(say(start_conversation(classmate, course, uuid4()), "lupain"), "kopi")
        == []
    )


# A follow-up, a look back, a request for their own work, and a handoff to another agent.
LATER = ["jelaskan lagi yang tadi", "tadi kita bahas apa?", "buatkan caption", "ada kuis apa saja?"]


def sent_later(chat, provider):
    """All that a model or a mentor gets to read in the next turns."""
    provider.always(lambda body: "Begini [1].")
    before, briefings = len(provider.requests), []
    briefings.append(mentor_brief(Turn.objects.filter(conversation=chat.id).first()))
    for message in LATER:
        briefings.append(mentor_brief(Turn.objects.get(pk=chat.ask(message)["id"])))
    assert len(provider.requests) > before
    return str([provider.requests[before:], briefings]).lower()


@pytest.mark.parametrize("is_on", [True, False])
def test_after_forgetting_everything_no_prompt_holds_what_was_told(
    student, classmate, course, provider, is_on
):
    switch_memory(student, is_on)
    provider.always(lambda body: "Untuk camilan renyahmu, hitung ROAS dulu [1].")
    chats = [Chat(student, course), Chat(student, course)]
    for chat in chats:
        chat.ask("bahan dikirim dari Garut")
        chat.ask("aku jualan keripik, apa itu ROAS?")
        chat.ask("ROAS buat warung di Tegal berapa?")
    Summary.objects.update(text="Siswa berjualan keripik.", through=1)
    others = Chat(classmate, course)
    others.ask("aku jualan keripik, apa itu ROAS?")

    erase_memory(student)

    for chat in chats:
        sent = sent_later(chat, provider)
        assert [word for word in ("garut", "keripik", "tegal", "renyah") if word in sent] == []
        assert "Garut" in str(chat.turns())
    assert "keripik" in sent_later(others, provider)


@pytest.mark.parametrize(
    ("told", "request_to_forget", "word"),
    [
        ("aku jualan keripik", "lupain kalau aku jualan keripik", "keripik"),
        ("bahan dikirim dari Garut", "yang soal Garut ga usah diingat", "garut"),
        ("budget iklanku 730rb", "hapus yang 730rb itu", "730"),
    ],
)
def test_after_forgetting_one_thing_no_prompt_holds_it(
    chat, student, provider, told, request_to_forget, word
):
    provider.always(lambda body: "Begini [1].")
    chat.ask("umurku 37 tahun")
    chat.ask(told)
    provider.always(lambda body: "Untuk camilan renyahmu, hitung ROAS dulu [1].")
    chat.ask(f"ROAS yang bagus untuk {word} berapa? {told}")
    chat.ask("contohnya?")
    asked = Turn.objects.get(pk=chat.ask(request_to_forget)["id"])

    delete_fact(student, statements_about(asked, request_to_forget)[0].pk)

    assert word not in str(Turn.objects.values_list("question", "topic")).lower()
    sent = sent_later(chat, provider)
    assert (word in sent, "renyah" in sent, "37 tahun" in sent) == (False, False, True)


def test_answering_a_forgotten_message_again_does_not_bring_it_back(chat, student, provider):
    provider.always(lambda body: "Untuk camilan renyahmu, hitung ROAS dulu [1].")
    told = chat.ask("aku jualan keripik, apa itu ROAS?")
    erase_memory(student)

    chat.act(told["id"], "retry")
    turn = eventually(lambda: Turn.objects.filter(status="done", attempt=2).first())

    assert (memory.exchange_of(turn).message, memory.exchange_of(turn).reply) == ("", "")
    assert not Statement.objects.exists()


def test_forgetting_empties_the_scratchpad(student, course):
    conversation = start_conversation(student, course, uuid4())
    say(conversation, "tanyakan ke mentor: keripikku kurang laku")
    memory.commit_step(conversation, steps.NoteStep(1, "ask_mentor", "keripikku kurang laku"))
    memory.commit_step(conversation, steps.ProposalsStep(1, (str(uuid4()),)))
    assert memory.load_state(conversation).scratchpad

    erase_memory(student)

    state = memory.load_state(conversation)
    assert (state.scratchpad, state.pending) == ((), ())


@pytest.mark.parametrize("everything", [True, False])
def test_the_preview_student_forgets_one_conversation_only(course, everything):
    preview = User.objects.preview_student()
    mine, theirs = (start_conversation(preview, course, uuid4()) for _ in "12")
    for conversation in (mine, theirs):
        store_facts(say(conversation, "Saya jualan kopi"))

    if everything:
        erase_memory(preview, mine)
    else:
        delete_fact(preview, statements_about(say(mine, "lupain kopi"), "kopi")[0].pk)

    assert [turn.conversation for turn in Turn.objects.all() if turn.remembered] == [theirs]
    assert Statement.objects.get().turn.conversation == theirs
