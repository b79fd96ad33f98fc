"""The inbox closes its own gaps."""

import json

import pytest

from assistant.models import Setback
from assistant.replies.corrections import correction_in
from assistant.staff.curriculum.anonymity import anonymise
from assistant.staff.curriculum.sections import sections_of
from budgets.models import FallbackTemplate, LedgerEntry, Purpose, SiteBudget
from courses.faq.forms import save_verified
from courses.models import LikelyQuestion, QuestionOrigin, User, VerifiedAnswer
from courses.publication import publish
from tests.assistant.staff.curriculum.test_inbox import RECIPE, TAX, cards, client_of, rate
from tests.chat import Chat

VAGUE = "boncos apa kagak taunya dari mana"


def review(editor, card, text, **more):
    section = next(s for s in sections_of(card.course) if s.headings[-1] == "ROAS")
    data = {"section": section.key, "keep_0": "on", "text_0": text, "text_1": "tak dicentang"}
    return client_of(editor).post(f"/curriculum/{card.group.pk}/review/", data | more)


def test_a_section_answers_it_with_only_the_reviewed_wordings(chat, classmate, editor, course):
    assert chat.ask(VAGUE)["source"] == "not_found"
    [card] = cards(editor)
    assert review(editor, card, VAGUE, keep_0="").context["form"].errors

    review(editor, card, VAGUE)

    kept = LikelyQuestion.objects.values_list("text", "heading", "origin")
    assert list(kept) == [(VAGUE, "ROAS", QuestionOrigin.EDITOR)]
    assert cards(editor) == []
    again = Chat(classmate, course)
    again.turn = again.ask(VAGUE)
    assert "ROAS" in again.turn["citations"][0]["quote"]
    rate(again, "down")
    assert len(cards(editor)) == 1


def test_a_draft_is_cited_capped_and_holds_nothing_private(
    chat, classmate, editor, course, provider
):
    provider.always(lambda body: "NOT_COVERED")
    chat.ask(TAX)
    User.objects.filter(pk=classmate.pk).update(uses_model=False)
    Chat(classmate, course).ask("pajak umkm bayarnya gimana ya")
    User.objects.filter(pk=classmate.pk).update(uses_model=True)
    [card] = cards(editor)
    assert (len(card.wordings), card.samples) == (2, [TAX])
    provider.always(lambda body: "Bagi pendapatan dengan biaya [2].")

    page = review(editor, card, TAX, draft="answer").context

    sent = json.dumps(provider.requests[-1])
    assert (TAX in sent, "bayarnya" in sent, "dicentang" in sent) == (True, False, False)
    assert LedgerEntry.objects.filter(purpose=Purpose.PREPARING).count() == 1
    draft = page["form"].initial
    assert draft["answer"].startswith("Bagi pendapatan dengan biaya.")
    assert f"#{page['cited'][0].anchor}" in draft["answer"]
    assert not VerifiedAnswer.objects.exists()

    SiteBudget.objects.update_or_create(pk=SiteBudget.current().pk, defaults={"is_stopped": True})
    calls = len(provider.requests)
    template = review(editor, card, TAX, draft="template").context["form"].initial
    assert ("ROAS dihitung" in template["body"], len(provider.requests)) == (True, calls)

    url = f"/curriculum/{card.group.pk}/publish/"
    client_of(editor).post(url, {**template, "module": "", "kind": "template"})
    assert FallbackTemplate.objects.get().published.questions == TAX
    assert (cards(editor), chat.ask(TAX)["source"]) == ([], "template")
    client_of(editor).post(url, {**draft, "lesson": draft["lesson"].pk, "kind": "answer"})
    verified = chat.ask(TAX)
    assert (verified["source"], "#s-" in verified["answer_html"]) == ("verified", True)


def test_a_gap_leaves_when_it_is_answered_elsewhere(chat, editor, course):
    chat.ask(TAX)
    chat.ask(RECIPE)
    assert len(cards(editor)) == 2

    save_verified(VerifiedAnswer(course=course, question=TAX, answer="Lewat kode billing."))
    assert [card.samples for card in cards(editor)] == [[RECIPE]]

    chat.turn = chat.ask(TAX)
    rate(chat, "down")
    save_verified(VerifiedAnswer(course=course, question="Kapan libur?", answer="Besok."))
    lesson = course.lessons.first()
    lesson.body += "\n\n## Resep rendang\n\nResep rendang yang enak adalah daging dengan santan."
    lesson.save()
    publish(lesson)
    assert [card.samples for card in cards(editor)] == [[TAX]]


def test_a_lesson_that_the_model_called_wrong_is_listed_until_it_is_edited(chat, editor, provider):
    provider.says("Dibagi biaya [1].\n\n> Rumus di materi ini keliru: pakai pendapatan bersih.")
    cited = chat.ask("Bagaimana cara menghitung ROAS?")["citations"][0]["quote"]

    [card] = cards(editor)

    lesson = card.correction.lesson
    assert card.setbacks == [(Setback.CORRECTED.label, 1)]
    assert ("bersih" in card.correction.text, cited[:20] in lesson.body) == (True, True)
    lesson.body += "\n\nPakai pendapatan bersih."
    lesson.save()
    publish(lesson)
    assert cards(editor) == []


def test_a_name_that_is_a_word_is_hidden_only_as_a_name(student, course):
    student.name = "Bulan Sari"
    hidden = anonymise("aku bulan, kursusnya berapa bulan?", student, course)
    assert hidden == "aku ●●●, kursusnya berapa bulan?"


@pytest.mark.quick
@pytest.mark.parametrize(
    ("text", "is_correction"),
    [
        ("> Kode di materinya salah, kurang titik dua.", True),
        ("Ada kesalahan pada kode di pelajaran ini.", True),
        ("The lesson's code is **wrong**: `sort` returns None.", True),
        ("The lesson has a typo.", True),
        ("Materi ini salah satu yang terpenting.", False),
        ("Materinya tidak salah, kodemu yang salah.", False),
        ("The lesson explains why this is wrong.", False),
        ("Menurut materi, target yang salah bikin rugi.", False),
    ],
)
def test_what_says_that_a_lesson_is_wrong(text, is_correction):
    assert bool(correction_in(text)) == is_correction
