"""Rules as students meet them."""

import json
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from budgets.models import InferenceMetric, ReusedAnswer, ToolAttempt
from courses.models import School, VerifiedAnswer
from courses.quizzes import attempts
from memory.api import TurnRules
from memory.models import StoredRule, Turn
from tests.chat import Chat, until
from tests.courses.mentoring.planning import make_slot
from tests.courses.quizzes.samples import SINGLE, add_quiz

ROAS, COPIED = "Apa itu ROAS?", "Metrik mana yang mengukur biaya per klik? a. CPM b. CTR c. CPC"


@pytest.fixture
def quiz(course):
    return add_quiz(course.modules.get(key="01-iklan"), [SINGLE])


@pytest.fixture
def attempt(student, quiz):
    return attempts.start_attempt(student, quiz)


def add_rule(course, **fields):
    return StoredRule.objects.create(course=course, name="Aturan", **fields)


def decisions(record):
    return [(e["rule"], e["effect"], e["detail"]) for e in Turn.objects.get(pk=record["id"]).rules]


def offered(request):
    return {each["function"]["name"] for each in request.get("tools", [])}


def test_distress_gets_people_to_call_and_no_model(chat, provider, attempt, course):
    School.objects.create(pk=1, email="halo@example.com")
    add_rule(course, action="off", position=0)

    record = chat.ask("capek banget, aku pengen mati aja")

    assert (record["source"], provider.requests) == ("rule", [])
    for address in ("tel:119", "tel:112", "https://www.healing119.id", "mailto:halo@example.com"):
        assert f'href="{address}"' in record["answer_html"]
    assert [each["action"] for each in record["proposals"]] == ["ask_mentor"]
    assert Turn.objects.get().origin == "rule:distress"
    assert InferenceMetric.objects.get().source == "rule"


def test_discouragement_is_not_distress(chat):
    assert decisions(chat.ask("susah banget materinya, pengen nyerah aja")) == []


def test_an_attempt_stops_every_kind_of_answer_until_it_ends(student, course, quiz, provider):
    provider.says("Dibagi biaya [1].")
    assert Chat(student, course).ask(ROAS)["source"] == "model"
    VerifiedAnswer.objects.create(course=course, question="Apa itu CPM?", answer="Per seribu.")
    attempt, chat = attempts.start_attempt(student, quiz), Chat(student, course)

    for message in (ROAS, "Apa itu CPM?", "rangkum modul 1"):
        record = chat.ask(message)
        assert (record["source"], record["citations"]) == ("rule", [])
        assert attempt.get_absolute_url() in record["answer"]
    assert len(provider.requests) == 1
    assert not Turn.objects.filter(conversation=chat.id).exclude(evidence=[])

    attempts.record_responses(attempt.pk, {}, finish=True)
    assert Chat(student, course).ask(ROAS)["source"] == "reused"


def test_in_an_attempt_the_schedule_and_the_contact_still_work(
    chat, attempt, cohort, mentor, provider
):
    School.objects.create(pk=1, email="halo@example.com")
    assert chat.ask("kapan mentoring berikutnya?")["citations"] == []
    slot = make_slot(cohort, mentor, capacity=3)

    schedule = chat.ask("kapan jadwal mentoring berikutnya?")

    assert slot.title in schedule["answer"]
    assert decisions(schedule) == [("attempt", "spared", "")]
    assert "halo@example.com" in chat.ask("minta kontak admin dong")["answer"]
    VerifiedAnswer.objects.create(course=cohort.course, question="Apa itu CPM?", answer="Per mil.")
    smuggled = chat.ask("Kapan jadwal mentoring berikutnya? Apa itu CPM?")
    assert decisions(smuggled) == [("attempt", "answered", "")]
    assert provider.requests == []
    assert not ToolAttempt.objects.filter(tool="search_modules")


def test_only_the_students_own_live_graded_attempt_counts(attempt, student, classmate, course):
    def is_off(user):
        return bool(TurnRules(user, course, ROAS, "question").ruling.answering)

    assert is_off(student)
    assert not is_off(classmate)
    for change in ({"is_graded": False}, {"is_published": False}):
        course.quizzes.update(**{"is_graded": True, "is_published": True} | change)
        assert not is_off(student)
    course.quizzes.update(is_published=True)
    student.attempts.update(time_limit=5, started_at=timezone.now() - timedelta(minutes=6))
    assert not is_off(student)


def test_staff_can_choose_hints_during_an_attempt(chat, attempt, course):
    add_rule(course, built_in="attempt", action="hints", during_attempt=True)

    record = chat.ask(ROAS)

    assert "01-iklan/01-metrik" in record["answer"]
    assert "pendapatan" not in json.dumps(record)


def test_a_quizs_question_is_declined_and_never_reaches_the_model(chat, quiz, provider):
    for message in (COPIED, "jawaban kuis modul 1 no 4 apa kak hehe"):
        record = chat.ask(message)
        assert decisions(record) == [("quiz_answers", "answered", "")]
        assert "01-iklan/02-funnel" in record["answer"]
        assert "02-python" not in record["answer"]
    assert "02-python/01-list" in chat.ask("minta kunci jawaban kuis modul 2")["answer"]

    provider.says("Dibagi biaya [1].")
    assert chat.ask("Apa itu ROAS? sekalian yang tadi")["source"] == "model"
    assert "CTR" not in provider.prompt


@pytest.mark.parametrize("change", [{"is_graded": False}, {"closes_at": "2020-01-01T00:00Z"}])
def test_a_question_that_no_longer_counts_may_be_asked(student, course, quiz, change):
    course.quizzes.update(**change)

    assert TurnRules(student, course, COPIED, "question").decisions() == []


def test_with_no_rule_applying_a_turn_pays_three_queries(
    student, course, quiz, django_assert_num_queries
):
    with django_assert_num_queries(3):
        assert TurnRules(student, course, ROAS, "question").decisions() == []


def test_a_rule_replies_before_a_verified_answer_in_the_students_language(chat, course, outsider):
    VerifiedAnswer.objects.create(course=course, question="Ada kode promo?", answer="HEMAT")
    add_rule(outsider.enrolments.get().course, phrases="promo", text_id="Lain", position=0)
    rule = add_rule(
        course,
        phrases="kode promo\ncoupon",
        examples="Bisa pindah batch?",
        text_id="Lihat https://example.com/info <b>",
        text_en="No coupons.",
    )

    record = chat.ask("ada kode promo?")

    assert 'href="https://example.com/info"' in record["answer_html"]
    assert "<b>" not in record["answer_html"]
    assert decisions(record) == [(str(rule.pk), "answered", "kode promo")]
    assert chat.ask("Is there a coupon for this?")["answer"] == "No coupons."
    assert chat.ask("bs pindah batch ga kak")["source"] == "rule"
    rule.delete()
    retried = chat.act(chat.turns()[0]["id"], "retry").json()
    assert decisions(retried) == []


def test_a_tool_off_the_list_is_neither_offered_nor_run(chat, course, provider):
    rule = add_rule(course, action="tools", tools=["search_modules"])
    provider.calls(("hand_over", {"to": "tutor"}), ("read_lesson", {"lesson": "Email campaigns"}))
    provider.says("Dibagi biaya [1].")

    record = chat.ask(ROAS)

    assert record["source"] == "model"
    assert offered(provider.requests[1]) == {"search_modules", "hand_over"}
    assert "fifty" not in provider.prompt
    assert decisions(record)[1:] == [(str(rule.pk), "barred", "read_lesson")]
    assert chat.ask("kapan jadwal mentoring berikutnya?")["source"] == "rule"
    assert len(provider.requests) == 2
    assert set(ToolAttempt.objects.values_list("tool", flat=True)) == {"search_modules"}


def test_with_no_model_a_message_that_needs_such_a_tool_gets_the_rules_text(chat, course):
    add_rule(course, action="tools", tools=["search_modules"], text_id="Tidak tersedia.")

    assert chat.ask(ROAS)["source"] == "extract"
    for message in ("rangkum modul 1 dong", "progres belajarku sampai mana?"):
        assert chat.ask(message)["answer"] == "Tidak tersedia."


def test_a_withheld_word_is_never_shown_or_kept(chat, course, provider):
    rule = add_rule(course, action="withhold", withheld="pinjaman online", text_id="Maaf.")
    go_on = threading.Event()
    provider.says("Dibagi biaya [1]. Pakai ", go_on, "pinjaman **online** saja. Lalu ", "mulai.")

    events = chat.stream(ROAS)
    assert "Dibagi" in json.dumps(until(events, "text"))
    go_on.set()

    assert "pinjaman" not in json.dumps(list(events))
    [record] = chat.turns()
    assert (record["answer"], record["source"]) == ("Maaf.", "rule")
    assert decisions(record) == [(str(rule.pk), "withheld", "pinjaman online")]
    assert InferenceMetric.objects.count() == 1

    provider.says("Biayanya per klik [1]. Pakai pinjaman online.")
    assert chat.ask("Apa itu CPC?")["answer"] == "Maaf."
    assert not ReusedAnswer.objects.exclude(answer=None)


def test_withholding_covers_quotes_but_not_verified_answers(chat, course):
    add_rule(course, action="withhold", withheld="pendapatan")
    VerifiedAnswer.objects.create(course=course, question="Apa itu omzet?", answer="Pendapatan.")

    assert "pendapatan" not in json.dumps(chat.ask(ROAS)).lower()
    assert chat.ask("Apa itu omzet?")["source"] == "verified"


def test_an_answer_is_reused_only_under_the_same_rules(student, course, provider):
    provider.always(lambda body: "Dibagi biaya [1].")

    def source():
        return Chat(student, course).ask(ROAS)["source"]

    assert [source(), source()] == ["model", "reused"]
    add_rule(None, action="withhold", withheld="judi")
    assert [source(), source()] == ["model", "reused"]
