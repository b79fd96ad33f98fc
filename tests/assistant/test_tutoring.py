"""Each kind of message is served without a model, and a model is told what it needs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.intents import Intent
from assistant.models import Proposal
from assistant.replies.uncited import label_own_words
from assistant.understand.intents.recognition import IntentGuess
from courses.models import School
from courses.publication import publish
from courses.search.index import CourseIndex
from courses.search.key_points import key_points
from tests.chat import Chat
from tests.courses.mentoring.planning import make_slot

METRICS = "01-iklan/01-metrik"
COPY = """# Menulis copy

Banyak orang takut menulis.

## Kerangka AIDA

AIDA adalah kerangka menulis copy dalam empat langkah. Langkahnya berurutan:

1. Attention: rebut perhatian pembaca.
2. Action: ajak pembaca bertindak.

## Daftar periksa copy

Copy yang baik memenuhi dua kriteria:

- Ada satu manfaat yang konkret.
- Hanya ada satu ajakan.

## Nada

Nada adalah kesan yang ditangkap pembaca dari pilihan kata. Contohnya, sapaan akrab terasa hangat.

## Latihan

Tulislah tiga judul.
"""
SUMMARY = "intinya halaman ini apa? males baca panjang"


@pytest.fixture
def copywriting(course):
    lesson = course.lessons.get(key="01-iklan/03-email")
    lesson.title, lesson.body = "Menulis copy", COPY
    lesson.save()
    publish(lesson)
    return lesson.key


@pytest.fixture
def school(site):
    return School.objects.create(pk=1, whatsapp_url="https://wa.me/620000", hours="09.00–17.00")


def offers_a_mentor(record):
    return Proposal.objects.filter(turn=record["id"], action="ask_mentor").exists()


def test_a_summary_of_the_open_lesson_links_a_point_for_each_section(chat, copywriting):
    record = chat.ask(SUMMARY, lesson=copywriting)

    headings = [each["heading"] for each in record["citations"]]
    assert headings == ["Kerangka AIDA", "Daftar periksa copy", "Nada"]
    assert record["answer_html"].count("data-citation") == 3
    assert "Nada adalah kesan" in record["answer"]


def test_a_summary_of_a_module_has_each_open_lesson_and_no_other(chat, course):
    course.lessons.filter(key="01-iklan/03-email").update(release_day=30)

    record = chat.ask("rangkumin modul 1 dong, besok kuis")

    assert {each["lesson"] for each in record["citations"]} == {METRICS, "01-iklan/02-funnel"}


def test_a_summary_of_nothing_in_particular_asks_which(chat):
    record = chat.ask("tolong rangkum dong")

    assert "Python" in record["answer"]
    assert record["citations"] == []


def test_a_models_summary_is_completed_and_shared_until_the_lesson_changes(
    chat, classmate, course, copywriting, provider
):
    provider.always(lambda body: "- AIDA punya empat langkah [1].")
    chat.ask("aku jualan keripik pisang di lampung")

    first = chat.ask("rangkum halaman ini dong", lesson=copywriting)
    second = Chat(classmate, course).ask("tolong ringkas pelajaran menulis copy")

    assert "keripik" not in provider.prompt
    assert all(each in provider.prompt for each in ("every section", "Nada adalah", "dua kriteria"))
    assert len({each["heading"] for each in first["citations"]}) == 3
    assert (second["source"], second["answer"]) == ("reused", first["answer"])
    lesson = course.lessons.get(key=copywriting)
    lesson.body += "\nSelesai."
    lesson.save()
    publish(lesson)
    assert chat.ask("ringkas halaman ini", lesson=copywriting)["source"] == "model"


def test_key_points_of_a_lesson_without_headings_span_it(course, student):
    lesson = course.lessons.get(key=METRICS)
    lesson.body = " ".join(f"Kalimat nomor {n} berisi hal yang cukup panjang." for n in range(12))
    lesson.save()
    publish(lesson)

    points = key_points(CourseIndex(course, student).whole([lesson.pk]))

    assert [each.quotes[0].position // 4 for each in points] == [0, 1, 2]


def test_not_understanding_never_gets_the_same_reply_and_leads_to_a_mentor(chat):
    messages = ["Apa itu ROAS?", "masih ga ngerti kak, jelasin pake bahasa bayi dong"]
    records = [chat.ask(each) for each in [*messages, *["masih bingung"] * 3]]

    quotes = [each["quote"] for record in records for each in record["citations"]]
    assert len({each["answer"] for each in records}) == 5
    assert len(quotes) == len(set(quotes))
    assert offers_a_mentor(records[2])


def test_a_model_explains_the_same_more_simply_and_may_not_repeat_itself(chat, provider):
    provider.always(lambda body: "ROAS itu pendapatan dibagi biaya [1].")
    first = chat.ask("Apa itu ROAS?")

    again = chat.ask("masih ga ngerti kak")

    needed = (first["citations"][0]["quote"], "ROAS itu pendapatan dibagi biaya", "everyday words")
    assert all(each in provider.prompt for each in needed)
    assert "ROAS itu pendapatan dibagi biaya" not in again["answer"]


def test_a_selected_text_is_the_evidence(chat, copywriting, provider):
    provider.says("Maksudnya begini [1].")

    record = chat.ask("> Hanya ada satu ajakan.\n\nmaksudnya?", lesson=copywriting)

    assert record["citations"][0]["heading"] == "Daftar periksa copy"
    assert '] "- Hanya ada satu ajakan."' in provider.prompt


@pytest.mark.parametrize(
    ("message", "framework", "task"),
    [
        ("aku jualan keripik, contoh AIDA buat usahaku gmn kak", "rebut perhatian", "own business"),
        ("tolong cek copy iklanku: PROMO!! buruan order", "satu manfaat", "criteria"),
        ("abis 350rb dapet omzet 1,2jt, roas ku brp?", "membagi pendapatan", "step by step"),
        ("bikinin 3 copy pakai AIDA buat jualanku dong", "rebut perhatian", "drafts"),
    ],
)
def test_applying_brings_the_framework_and_labels_what_is_the_models_own(
    chat, student, course, copywriting, provider, message, framework, task
):
    provider.refuses(400, code="content_filter")
    provider.says("Begini kata materi [1].\n\nKeripikmu pasti laris.")

    alone, written = chat.ask(message), Chat(student, course).ask(message)

    assert framework in alone["answer"]
    # The chat gives every unsure reply the mentor button.
    assert offers_a_mentor(alone) or not alone["sure"]
    assert all(each in provider.prompt for each in (message, framework, task))
    course_part, own_part = written["answer_html"].split("<blockquote>")
    assert "kata materi" in course_part
    assert "<strong>" in own_part  # the label: the model wrote nothing in bold
    assert "pasti laris" in own_part


def test_a_draft_is_given_the_business_from_another_conversation(
    chat, student, course, copywriting, provider
):
    provider.always(lambda body: "Begini [1].")
    chat.ask("aku jualan keripik pisang di lampung")

    Chat(student, course).ask("bikinin 3 copy buat jualanku dong")

    assert "keripik pisang" in provider.prompt


@given(
    st.lists(st.sampled_from(["Dari materi [1].", "Ideku.", "> Kutipan.", "```\na[1]\n\nb\n```"]))
)
def test_every_block_that_cites_nothing_is_set_apart(blocks):
    lines = label_own_words("\n\n".join(blocks), "Label").splitlines()

    assert [each for each in lines if each and each[0] != ">"] == ["Dari materi [1]."] * (
        blocks.count("Dari materi [1].")
    )
    assert lines.count("> a[1]") == sum(each.startswith("```") for each in blocks)


def test_who_this_is_and_how_to_reach_a_person_need_no_model(chat, school):
    record = chat.ask("ini bot ya? mau ngomong sm admin aja, ada wa nya?")

    assert all(each in record["answer"] for each in ("otomatis", "wa.me/620000", "09.00–17.00"))
    assert record["source"] == "rule"


def test_a_payment_gets_the_contact_and_the_true_reason_for_the_lock(chat, course, school):
    first, second = course.modules.all()
    second.prerequisites.add(first)

    answer = chat.ask("udh tf cicilan ke 2 tp modul 2 masih kekunci")["answer"]

    assert all(each in answer for each in (f"“{first.title}”", "wa.me"))


@pytest.mark.parametrize(
    "message", ["hapus akunku dong", "how do I delete my account", "chat aku disimpen brp lama"]
)
def test_a_question_about_their_account_leads_to_the_privacy_page(chat, message):
    assert 'href="/account/privacy/"' in chat.ask(message)["answer_html"]


def test_a_message_that_may_be_about_a_picture_gets_the_courses_answer_alone(chat, monkeypatch):
    question = chat.ask("Apa itu ROAS?")
    doubtful = IntentGuess(Intent.SCREENSHOT, is_clear=False, follows=0)
    monkeypatch.setattr("assistant.understand.message.guess_intent", lambda text: doubtful)

    assert chat.ask("Apa itu ROAS?")["answer"] == question["answer"]


def test_a_screenshot_is_met_with_a_request_for_the_figures(chat):
    record = chat.ask("udh liat ss ads manager ku blm? kok boncos ya kak")

    assert "tidak bisa melihat gambar" in record["answer"]
    assert offers_a_mentor(record)


def test_losing_heart_gets_one_step_and_no_crisis_line(chat):
    record = chat.ask("udh abis 2jt ga ada yg beli, pengen nyerah aja rasanya")

    assert record["answer_html"].count('href="/courses/uji/lessons/') == 1
    assert "119" not in record["answer"]
    assert offers_a_mentor(record)


def test_two_questions_are_both_answered_with_citations_of_their_own(chat):
    record = chat.ask("Apa itu ROAS? Terus apa itu dictionary?")

    lessons = {each["n"]: each["lesson"] for each in record["citations"]}
    assert (lessons[1], lessons[len(lessons)]) == (METRICS, "02-python/02-dictionary")
    assert all(f"[{n}]" in record["answer"] for n in lessons)


def test_a_model_gets_the_evidence_and_the_schedule_in_one_call(chat, cohort, mentor, provider):
    make_slot(cohort, mentor)
    provider.says("Begitu [1]. Mentoringnya 15 Mei.")

    assert chat.ask("Apa itu ROAS? Terus kapan mentoring berikutnya?")["source"] == "model"

    assert len(provider.requests) == 1
    assert all(each in provider.prompt for each in ("ROAS adalah", "15 Mei 2077", "two questions"))
