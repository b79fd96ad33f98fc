"""What only shows over several messages, between two students, or with a model that errs."""

from datetime import date

import pytest

from assistant.models import PracticeQuestion, Proposal
from assistant.understand.periods import period_in
from courses.models import Quiz, School, VerifiedAnswer
from memory.models import Turn
from tests.assistant.tools.test_practice import practice_quiz
from tests.assistant.tools.test_tools import (
    FRIDAY,
    quiz,  # noqa: F401  (a fixture)
    sit,
)
from tests.chat import Chat
from tests.courses.mentoring.planning import in_days, make_slot
from tests.courses.quizzes.samples import SHORT, SINGLE, TRUE_FALSE


@pytest.fixture
def ads(course):
    return course.modules.get(key="01-iklan")


def echo(body):
    return f"Begini [1]. {body['messages'][1]['content'].splitlines()[-1]}"


@pytest.mark.parametrize(
    ("own", "plain", "source"),
    [
        ("rangkum modul 1 dong buat Wulandari", "ringkas modul 1", "model"),
        ("rangkum modul 1 untuk Wulandariku", "ringkas modul 1", "model"),
        ("rangkum modul 1 dong kak", "ringkas modul 1", "reused"),
        (f"apa itu CPC? halo {'Wulandari' * 5}", "apa itu CPC?", "model"),
    ],
)
def test_a_shared_answer_holds_nothing_else_that_was_typed(
    chat, classmate, course, provider, own, plain, source
):
    provider.always(echo)
    assert chat.ask(own)["source"] == "model"

    record = Chat(classmate, course).ask(plain)

    assert record["source"] == source
    assert "Wulandari" not in record["answer"]


def test_a_summary_that_read_beyond_its_lessons_is_not_shared(chat, classmate, course, provider):
    provider.calls(("search_modules", {"query": "list python"}))
    provider.always(echo)
    chat.ask("rangkum modul 1")

    assert Chat(classmate, course).ask("rangkum modul 1")["source"] == "model"


def test_what_is_added_to_a_verified_answer_is_set_apart(chat, course):
    School.objects.create(pk=1, email="halo@example.com")
    question = "syarat dapet sertifikat apa aja"
    VerifiedAnswer.objects.create(course=course, question=question, answer="Dalam 7 hari.")

    record = chat.ask(question)

    staff, added = record["answer_html"].split("<blockquote>")
    assert (record["source"], staff.strip()) == ("verified", "<p>Dalam 7 hari.</p>")
    assert all(each in added for each in ("otomatis", "0%", "halo@example.com"))


@pytest.mark.usefixtures("quiz")
def test_a_score_that_no_tool_gave_is_replaced_by_the_record(chat, student, provider):
    sit(student, Quiz.objects.get(), "keliru")
    provider.calls(("list_quizzes", {}))
    provider.says("Nilaimu 95!")

    record = chat.ask("nilai kuis saya berapa")

    assert record["source"] == "extract"
    assert "**0**" in record["answer"]


def test_a_model_cannot_pass_a_proposal_off_as_done(chat, cohort, mentor, provider):
    make_slot(cohort, mentor, in_days(1))
    provider.calls(("book_mentoring", {}))
    provider.says("Sudah kupesankan!")

    assert "Belum ada yang dipesan" in chat.ask("booking mentoring besok")["answer"]


def test_the_practice_question_that_is_marked_is_the_one_shown(chat, ads, provider):
    practice_quiz(ads, SINGLE)
    provider.calls(("practice_question", {}))
    provider.says("Berapa 1 + 1?")

    assert SINGLE.text in chat.ask("Apa itu ROAS?")["answer"]


def test_a_round_keeps_its_language_and_can_be_steered(chat, ads):
    practice_quiz(ads, SINGLE, TRUE_FALSE)
    chat.ask("quiz me with 1 question please")

    assert "Type its letter" in chat.ask("z")["answer"]
    assert "That's the round" in chat.ask("A")["answer"]
    assert "Question 1 of 1" in chat.ask("one more")["answer"]
    assert "stop here" in chat.ask("stop")["answer"]


def test_a_new_request_is_not_marked_as_a_short_answer(chat, ads):
    practice_quiz(ads, SHORT)
    chat.ask("tes aku dong")
    chat.ask("tes aku 2 soal")

    assert not PracticeQuestion.objects.filter(is_right=False).exists()


def test_practice_on_a_locked_module_says_why_there_is_none(chat, ads, course):
    practice_quiz(ads, SINGLE)
    course.modules.last().prerequisites.add(ads)

    assert f"“{ads.title}”" in chat.ask("tes aku soal modul 2")["answer"]
    assert not PracticeQuestion.objects.exists()


def test_a_mentor_is_sent_the_question_that_was_meant(chat, mentor):
    own = "tanyain ke mentor: harga grosir gmn?"
    for message in ("Apa itu ROAS?", "oke", "tanyakan ke mentor dong", own):
        chat.ask(message)

    sent = Proposal.objects.order_by("turn__number").values_list("text", flat=True)
    assert list(sent) == ["Apa itu ROAS?", own]


def test_book_it_means_what_was_just_listed(chat, cohort, mentor):
    make_slot(cohort, mentor, in_days(1))
    meant = make_slot(cohort, mentor, in_days(2))
    chat.ask("ada slot mentoring lusa?")
    chat.ask("booking dong")

    assert Proposal.objects.get().slot == meant


@pytest.mark.usefixtures("quiz")
def test_a_number_after_a_review_is_that_quizs_question(chat, student):
    sit(student, Quiz.objects.get(), "keliru")
    chat.ask("kenapa jawaban kuisku salah")

    assert Turn.objects.get(pk=chat.ask("no 1 itu ngitungnya gmn")["id"]).intent == "quiz_review"


@pytest.mark.parametrize("text", ["sabtu ini", "sabtu pagi ini", "this saturday morning"])
def test_this_saturday_is_one_day(text):
    assert period_in(text, FRIDAY).days == {date(2027, 5, 15)}
