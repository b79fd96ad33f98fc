"""Practice in the chat, and hints before answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.models import PracticeQuestion
from assistant.practice.answers import response_in
from content.questions import ReviewTime
from courses.models import Course, Question, ReviewItem
from courses.publication import publish
from courses.quizzes import attempts
from courses.quizzes.marks import mark
from courses.quizzes.paper import PaperItem
from tests.courses.quizzes.samples import (
    EVERY_KIND,
    MATCHING,
    MULTIPLE,
    NUMERIC,
    SHORT,
    SINGLE,
    TRUE_FALSE,
    add_quiz,
)
from tests.formats.quizzes.gift import only

SUM = "abis 350rb dapet omzet 1,2jt, roas ku brp?"


@pytest.fixture
def ads(course):
    return course.modules.get(key="01-iklan")


def practice_quiz(module, *contents, **fields):
    return add_quiz(module, contents, is_graded=False, shuffles_choices=False, **fields)


def test_a_round_asks_one_at_a_time_marks_each_and_names_the_lesson(chat, ads, provider):
    practice_quiz(ads, SINGLE, TRUE_FALSE)
    right = {SINGLE.text: "a kak", TRUE_FALSE.text: "salah"}
    wrong = {SINGLE.text: "CPM", TRUE_FALSE.text: "iya"}

    def asked():
        return PracticeQuestion.objects.last().item.content.text

    provider.calls(("practice_question", {"about": "2 soal"}))
    first = chat.ask("tes aku dong 2 soal")["answer"]
    assert (SINGLE.text in first) != (TRUE_FALSE.text in first)
    assert "zamrud" not in first
    second = chat.ask(right[asked()])["answer"]
    last = chat.ask(wrong[asked()])["answer"]

    marks = PracticeQuestion.objects.order_by("pk").values_list("number", "total", "is_right")
    assert list(marks) == [(1, 2, True), (2, 2, False)]
    assert asked() in second
    assert ["01-iklan/01-metrik" in each for each in (second, last)] == [False, True]
    assert "1 dari 2" in last
    assert len(provider.requests) == 1


def test_a_graded_locked_or_closed_book_question_is_never_asked(chat, ads, course):
    add_quiz(ads, [SINGLE])
    practice_quiz(ads, SHORT, review=ReviewTime.NEVER)
    practice_quiz(ads, NUMERIC, opens_day=30)

    chat.ask("tes aku dong")

    assert not [each for each in PracticeQuestion.objects.all() if each.item.question_id]


def test_the_lesson_that_was_missed_comes_first(chat, student, ads):
    funnel = ads.lessons.get(key="01-iklan/02-funnel")
    graded, _ = add_quiz(ads, [SHORT]), practice_quiz(ads, SINGLE, TRUE_FALSE, MULTIPLE)
    Question.objects.filter(text__in=[SHORT.text, MULTIPLE.text]).update(lesson=funnel)
    attempts.record_responses(
        attempts.start_attempt(student, graded).pk, {"1": ["lupa"]}, finish=True
    )

    assert MULTIPLE.text in chat.ask("tes aku dong")["answer"]


def test_without_a_quiz_questions_are_made_from_the_lessons_definitions(chat, ads):
    lesson = ads.lessons.get(key="01-iklan/03-email")
    meanings = {"Buletin": "berkala", "Subjek": "judul", "Spam": "sampah", "Segmen": "kelompok"}
    lines = (
        f"{t} adalah hal yang di sini kita sebut sebagai {m} saja." for t, m in meanings.items()
    )
    lesson.title, lesson.body = "Surel", "\n\n".join(lines)
    lesson.save()
    publish(lesson)

    asked = chat.ask("tes aku dong 1 soal ttg surel")["answer"]
    [term] = [term for term, meaning in meanings.items() if meaning in asked]
    chat.ask(term)

    assert PracticeQuestion.objects.values_list("total", "is_right").get() == (1, True)

    asked = chat.ask("tes aku dong 1 soal ttg surel")["answer"]
    [term] = [term for term, meaning in meanings.items() if meaning in asked]
    chat.ask("lewati")
    assert meanings[term] in chat.ask("mulai review harian")["answer"]
    chat.ask(term)
    assert ReviewItem.objects.get().firm_until


def test_another_question_leaves_the_round(chat, ads):
    practice_quiz(ads, SHORT)
    chat.ask("tes aku dong soal tentang CTA")

    assert chat.ask("Apa itu ROAS?")["citations"]
    assert PracticeQuestion.objects.get().is_right is None


def test_with_hints_the_answer_comes_after_three_of_them(chat, ads):
    practice_quiz(ads, SINGLE, hints_first=True)
    chat.ask("tes aku dong 1 soal tentang klik")

    replies = [chat.ask("B") for _ in range(4)]

    assert ["Jawaban yang benar" in each["answer"] for each in replies] == [False] * 3 + [True]
    assert [bool(each["citations"]) for each in replies[:2]] == [False, True]
    assert len({each["answer"] for each in replies}) == 4


def test_a_calculation_gets_a_nudge_the_concept_and_then_a_similar_case(chat, provider):
    Course.objects.update(hints_first=True)
    provider.says("Bagi pendapatan dengan biaya [1].\n\n> Misalnya 900 ÷ 300 = 3.")

    nudge, concept, case = (chat.ask(m) for m in (SUM, "petunjuk lagi dong", "masih bingung"))

    assert (nudge["citations"], "01-metrik" in nudge["answer"]) == ([], True)
    assert "pendapatan" in concept["citations"][0]["quote"]
    assert "900 ÷ 300" in case["answer"]
    assert len(provider.requests) == 1
    assert "Never give the answer" in provider.prompt
    provider.says("Begitu [1].")
    assert chat.ask("Apa itu CPC?")["source"] == "model"


def test_a_pasted_question_gets_a_hint_only_if_its_quiz_says_so(chat, ads):
    quiz = practice_quiz(ads, SINGLE)
    pasted = "Metrik mana yang mengukur biaya per klik?"
    assert chat.ask(pasted)["citations"]

    quiz.hints_first = True
    quiz.save()
    assert chat.ask(pasted)["citations"] == []


def dealt(content):
    return PaperItem(content, matches=("Unik", "Beku", "Urut") if content is MATCHING else ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SINGLE, "jawabannya A kak"),
        (SINGLE, "a. CPC"),
        (SINGLE, "cpc ya?"),
        (MULTIPLE, "B dan A"),
        (TRUE_FALSE, "Salah."),
        (SHORT, "kayaknya Call to Action"),
        (NUMERIC, "1,5 juta kak"),
        (MATCHING, "2-a, 1-c"),
        (MATCHING, "C A"),
    ],
)
def test_right_answers_as_students_type_them(content, message):
    assert mark(dealt(content), response_in(dealt(content), message)) == 1


@pytest.mark.parametrize(
    ("key", "message", "share"),
    [
        ("=10³", "103", 0),
        ("=10³", "kayaknya 10³ kak", 1),
        ("=saya makan =%0%makan", "jawabannya saya makan kak", 1),
        ("=makan =%0%saya makan", "saya makan", 0),
        ("=di rumah =%0%dirumah", "dirumah ya", 0),
        ("=Na =%0%NA", "NA", 0),
        ("=5!", "5!", 1),
        ("=pass", "pass", 1),
        ("~break =pass", "pass", 1),
        ("~5 =-5", "-5", 1),
        ("=5 ~-5", "5 kak", 1),
        ("~x2 =x²", "x²", 1),
        ("=1,5 ~1/5 ~15", "1/5", 0),
        ("~true =True ~TRUE", "True", 1),
        ("#300", "300 K", 1),
        ("#1000", "10³", None),
        ("#0.5", "jawabannya ,5", 1),
        ("=5 ~6", "-5", None),
    ],
)
def test_the_chat_changes_nothing_that_the_key_tells_apart(key, message, share):
    item = PaperItem(only(f"Soal? {{{key}}}"))
    response = response_in(item, message)
    assert (response and mark(item, response)) == share


@pytest.mark.parametrize(("language", "is_right"), [("id", False), ("en", True)])
def test_practice_reads_a_number_in_the_courses_language(chat, ads, provider, language, is_right):
    Course.objects.update(language=language)
    practice_quiz(ads, only("Berapa juta anggarannya? {#1.5}"))
    provider.calls(("practice_question", {"about": "1 soal anggarannya"}))
    chat.ask("tes aku dong 1 soal anggarannya")
    chat.ask("1.500 juta")
    assert PracticeQuestion.objects.order_by("pk").first().is_right is is_right


@pytest.mark.parametrize(
    ("source", "is_graded", "is_right"),
    [
        ("Sapaannya? {=saya datang}", False, True),
        ("Apa sapaannya? {=zamrud}", False, None),
        ("Sapaannya? {=zamrud}", True, None),
    ],
)
def test_practice_follows_a_key_that_changed_after_it_asked(
    chat, ads, provider, source, is_graded, is_right
):
    quiz = practice_quiz(ads, only("Sapaannya? {=datang ####kunci lama}"))
    provider.calls(("practice_question", {"about": "1 soal sapaannya"}))
    chat.ask("tes aku dong 1 soal sapaannya")
    question = quiz.questions.get()
    question.content, quiz.is_graded = only(source), is_graded
    question.save()
    quiz.save()

    answer = chat.ask("saya datang")["answer"]

    assert PracticeQuestion.objects.get().is_right is is_right
    assert "zamrud" not in answer
    assert "kunci lama" not in answer


@given(st.sampled_from(EVERY_KIND), st.text("abcdz 12,.?-ya", max_size=8))
def test_whatever_is_read_as_an_answer_can_be_marked(content, message):
    response = response_in(dealt(content), message)

    assert response is None or 0 <= mark(dealt(content), response) <= 1
