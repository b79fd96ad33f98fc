"""Which statements a request to forget means, and that they leave every prompt."""

from uuid import uuid4

import pytest

from assistant.runtime.conversations import start_conversation
from memory.api import note_facts, statements_about
from memory.facts.forgetting import switch_memory
from tests.memory.talking import say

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
        note_facts(say(conversation, message, intent="statement"))
    switch_memory(student, is_on)
    turn = say(conversation, "lupain")

    assert {words: [s.text for s in statements_about(turn, words)] for words in MEANT} == MEANT
    assert (
        statements_about(say(start_conversation(classmate, course, uuid4()), "lupain"), "kopi")
        == []
    )
