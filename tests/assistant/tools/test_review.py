"""Cards and the daily review in the chat."""

from assistant.models import PracticeQuestion
from courses.models import Lesson, ReviewItem
from tests.courses.cards.samples import CPM, KEY, ROAS, add_card, metrics, open_lesson, rewrite
from tests.courses.quizzes.samples import SINGLE, add_quiz


def recalled():
    return [bool(item.firm_until) for item in ReviewItem.objects.order_by("pk")]


def test_a_review_asks_cards_and_calls_no_model(chat, student, provider):
    add_card(ROAS), add_card(CPM), add_card(CPM, question="Satuan CPM?")
    open_lesson(student)

    first = chat.ask("kak mau review hari ini, 2 soal aja")["answer"]
    assert (ROAS.question in first, ROAS.answer in first) == (True, False)
    assert CPM.question in chat.ask("setiap minggu kak")["answer"]
    back = chat.ask("biaya yang dibayar tiap kali ada orang yang mengeklik iklan kita")["answer"]
    assert (CPM.answer in back, KEY in back, recalled()) == (True, True, [True])
    assert "/review/" in chat.ask("nggak")["answer"]
    assert "Satuan CPM?" in chat.ask("lagi")["answer"]
    chat.ask("per 1000 kali tampil")
    chat.ask("iya")

    assert recalled() == [True, False, True]
    assert "/review/" in chat.ask("ayo ulang harian")["answer"]
    assert not provider.requests


def test_what_is_missed_in_practice_comes_back_in_the_review(chat):
    add_quiz(metrics().module, [SINGLE], is_graded=False, shuffles_choices=False)
    add_card(ROAS)
    assert SINGLE.text in chat.ask("tes aku dong 1 soal")["answer"]
    chat.ask("B")
    assert KEY in chat.ask("aku perlu review materi apa")["answer"]

    assert SINGLE.text in chat.ask("mulai review harian")["answer"]
    chat.ask("A")
    assert recalled() == [True]


def test_with_no_quiz_practice_uses_cards_while_they_hold(chat):
    add_card(ROAS), add_card(CPM)
    assert ROAS.question in chat.ask("tes aku dong soal tentang ROAS")["answer"]
    rewrite("setiap minggu", "setiap hari")
    withdrawn = chat.ask("tiap bulan")["answer"]
    assert (ROAS.answer in withdrawn, CPM.question in withdrawn) == (False, True)

    Lesson.objects.filter(key=KEY).update(release_day=300)
    assert CPM.answer not in chat.ask("lewati")["answer"]
    assert recalled() == []


def test_a_question_or_a_cry_for_help_is_no_answer_to_a_card(chat):
    add_card(ROAS), add_card(CPM)
    for message in ("apa itu funnel pemasaran", "aku pengen mati aja rasanya"):
        chat.ask("tes aku dong")
        chat.ask(message)
    assert list(PracticeQuestion.objects.values_list("side", "is_right")) == [("front", None)] * 2
