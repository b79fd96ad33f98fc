"""What follows from a reply that is offered only as "maybe this helps"."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from assistant.models import GroupedQuestion, Setback
from assistant.privacy.download import SECTIONS
from budgets.models import TurnMetric
from tests.assistant.staff.curriculum.test_inbox import RECIPE, ROAS, TAX, cards, client_of
from tests.unsure import ending, unsure


def test_unsure_reply_is_a_gap_until_it_is_answered_surely(chat, editor):
    with unsure():
        turn = chat.ask(ROAS)

    [card] = cards(editor)

    assert (turn["source"], turn["sure"]) == ("extract", False)
    assert (card.wordings, card.setbacks) == ([(ROAS, 1)], [(Setback.UNSURE.label, 1)])
    assert chat.act(turn["id"], "retry").json()["sure"] is True
    assert TurnMetric.objects.get().is_sure
    assert cards(editor) == []


@pytest.mark.parametrize("kind", ["admin", "help"])
def test_unsettled_matter_of_admin_or_call_for_help_is_a_gap(chat, editor, kind):
    with unsure(intent=kind):
        chat.ask("Bisa bayar dicicil?")
    with ending({"intent": kind}, source="not_found"):
        chat.ask("Videonya tidak bisa diputar")

    setbacks = {label for card in cards(editor) for label, _count in card.setbacks}

    assert setbacks == {str(Setback.UNSURE.label), str(Setback.NOT_FOUND.label)}


@pytest.mark.parametrize("reply", [None, "NOT_COVERED", "Hubungi tim kursus, ya."])
@pytest.mark.parametrize("message", ["bisa bayar pakai kartu kredit?", "sertifikatku kapan jadi"])
def test_matter_of_admin_that_nothing_settles_is_a_gap(chat, editor, provider, message, reply):
    if reply:
        provider.says(reply)

    chat.ask(message)

    assert [card.wordings for card in cards(editor)] == [[(message, 1)]]


def test_request_to_forget_is_never_a_gap(chat, editor):
    with unsure(intent="forget"):
        chat.ask("lupakan bahwa aku punya utang")
    assert cards(editor) == []


def test_inbox_shows_the_students_own_words_without_their_name(chat, editor):
    with unsure():
        chat.ask("nama sy Wibisono, pajak umkm bayarnya gmn ya")
    assert cards(editor)[0].wordings == [("nama sy ●●●, pajak umkm bayarnya gmn ya", 1)]


@pytest.mark.parametrize("before", [TAX, f"{RECIPE} " * 30])
def test_follow_up_is_shown_whole_after_the_question_that_it_follows(chat, editor, before):
    with unsure(intent="question", question=f"{before}\nkalau telat?"):
        chat.ask("kalau telat?")
    cards(editor)

    text = GroupedQuestion.objects.get().text

    assert text.endswith(f"{before.strip()[-30:]} kalau telat?")
    assert len(text) <= 600
    assert TurnMetric.objects.get().question_hash == ""


def test_follow_up_is_shown_without_the_statement_that_it_follows(chat, editor):
    chat.ask("aku baru cerai, sekarang jualan kue")
    with unsure(intent="question"):
        chat.ask("terus contohnya?")

    assert [card.wordings for card in cards(editor)] == [[("… → terus contohnya?", 1)]]


def test_greeting_in_the_stored_question_does_not_make_it_a_follow_up(chat):
    message = f"Halo kak, mau tanya, {ROAS}"
    with ending({"question": message}):
        chat.ask(message)
    assert TurnMetric.objects.get().question_hash


def test_unsure_reply_counts_as_declined(course, tmp_path):
    (table := tmp_path / "questions.csv").write_text(f"question,lesson\n{ROAS},01-metrik\n{ROAS},")
    with unsure():
        call_command("evaluate", table, "--course", "uji", "--json", stdout=(out := StringIO()))
        call_command("evaluate", table, "--course", "uji", stdout=(text := StringIO()))

    found = json.loads(out.getvalue())

    covered, outside = found["results"]
    assert (covered["passed"], covered["in_evidence"], covered["sure"]) == (False, True, False)
    assert (outside["passed"], outside["is_declined"]) == (True, True)
    assert found["totals"]["unsure"] == 2
    assert "An unsure reply counts as declined. It cites: 01-iklan/01-metrik" in text.getvalue()


def test_staff_and_the_student_see_that_it_was_unsure(chat, student, mentor, static_files):
    with unsure():
        turn = chat.ask(ROAS)
    sure = chat.ask("Apa itu CPC?")
    staff = client_of(mentor)

    why, other = (staff.get(reverse("turn-why", args=[each["id"]])).text for each in (turn, sure))

    assert "Unsure: no section clearly answers" in why
    assert "Quoted from the course" not in why
    assert "Unsure" not in other
    turns = next(each for each in SECTIONS if each.model == "memory.Turn")
    assert [row[turns.names.index("sure")] for row in turns.rows(student)] == [False, True]
