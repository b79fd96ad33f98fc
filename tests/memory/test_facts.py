"""Long-term memory, from the student's message to the prompt and to their own page."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.understand.intents.recognition import recognise
from budgets.models import LedgerEntry, Purpose
from courses.models import Course, Enrolment, User
from memory.api import delete_conversation, may_know_answer, recall, store_facts
from memory.facts.erasure import erase_memory
from memory.facts.extraction import extract_facts, read_conversation, sweep_facts
from memory.models import Conversation, Statement, Summary, Turn
from tests.chat import Chat, eventually
from tests.courses.quizzes.samples import signed_in
from tests.memory.dialogue import say

WHAT_I_SELL = "aku jualan apa ya?"
# Only a model can tell that this is a fact.
INDIRECT = "Apa itu ROAS? Tiap Jumat warung soto kami tutup lebih awal"


def facts():
    return sorted(Statement.objects.facts().values_list("text", flat=True))


def newest(chat):
    return Turn.objects.filter(conversation=chat.id).first()


def recalled(user, course, question=WHAT_I_SELL):
    return Chat(user, course).ask(question)["answer"]


@pytest.fixture
def pages(student):
    return signed_in(student)


@pytest.fixture
def unread(chat, request):
    """A conversation with something for the cheap model to read, held before there was one."""
    chat.ask(INDIRECT)
    assert facts() == []
    return request.getfixturevalue("provider")


def test_a_statement_is_kept_and_acknowledged(chat):
    record = chat.ask("Saya jualan kopi di Bandung")

    assert record["source"] == "rule"
    assert "/memory/" in record["answer"]
    assert facts() == ["Saya jualan kopi di Bandung"]


def test_a_statement_that_answers_the_models_question_goes_to_the_model(chat, provider):
    provider.says("ROAS adalah pendapatan dibagi biaya [1].\n\nKamu jualan apa?")
    chat.ask("Apa itu ROAS?")
    provider.says("Untuk kopimu, bagi pendapatan dengan biaya [1].")

    assert chat.ask("aku jualan kopi")["source"] == "model"
    assert "Kamu jualan apa?" in provider.prompt


def test_with_no_model_a_fact_is_told_back_to_its_student_in_its_course(
    chat, student, classmate, course
):
    chat.ask("aku jualan keripik di lampung, contoh funnelnya gmn")
    chat.ask("umurku 37 tahun")
    other = Course.objects.create(slug="lain", title="Lain")
    Enrolment.objects.create(user=student, course=other)

    answer = recalled(student, course, "produk daganganku apa ya")

    assert "keripik di lampung" in answer
    assert "37" not in answer
    assert "37 tahun" in recalled(student, course, "apa yang kamu ingat tentang aku?")
    assert "funnelnya" in recalled(student, course, "tadi kita bahas apa?")
    assert "keripik" not in recalled(classmate, course) + recalled(student, other)


def test_only_what_bears_on_the_message_reaches_the_prompt(chat, student, course, provider):
    chat.ask("Saya jualan keripik. Saya alergi udang.")
    provider.always(lambda body: "Begini [1].")

    Chat(student, course).ask("Apa itu ROAS?")
    assert "keripik" not in provider.prompt
    Chat(student, course).ask("bikinin 3 caption buat jualanku")
    assert "keripik" in provider.prompt
    assert "udang" not in provider.prompt


def test_a_question_about_the_student_costs_one_model_call(chat, student, course, provider):
    chat.ask("pembeliku kebanyakan mahasiswi")
    provider.requests.clear()
    provider.says("Pembelimu mahasiswi.")

    assert recalled(student, course, "siapa pelangganku?") == "Pembelimu mahasiswi."
    assert len(provider.requests) == 1
    assert "mahasiswi" in provider.prompt


def test_a_student_with_nothing_stored_costs_one_query_at_most(chat, django_assert_num_queries):
    chat.ask("Apa itu ROAS?")
    turn = Turn.objects.select_related("conversation__student").get()

    with django_assert_num_queries(0):
        assert recall(turn, "How do I sort a list?") == []
    with django_assert_num_queries(1):
        assert recall(turn, WHAT_I_SELL) == []


def test_only_the_newer_fact_is_used(chat, student, course, provider):
    provider.always(lambda body: "Begini [1].")
    chat.ask("Saya jualan kopi")
    chat.ask("bikinin caption lucu buat jualan kopiku")
    Summary.objects.update(text="Siswa berjualan kopi.", through=1)

    Chat(student, course).ask("sekarang saya jualan baju, bukan kopi")
    chat.ask(WHAT_I_SELL)

    assert facts() == ["sekarang saya jualan baju"]
    assert "jualan baju" in provider.prompt
    assert "kopi" not in provider.prompt
    assert "Saya jualan kopi" in [each["message"] for each in chat.turns()]


def kept():
    return " | ".join(Statement.objects.values_list("text", flat=True))


def test_what_is_told_with_no_pronoun_is_found_among_much_else(chat, student, course, provider):
    provider.always(lambda body: "Begini [1].")
    chat.ask("segelas dilepas 9rb. bahan dikirim dari Garut. anak masih bayi. hobi mancing")
    chat.ask("lulusan farmasi. sinyal jelek terus. tiap senin libur. izin edar belum keluar")

    Chat(student, course).ask("tarifku berapa?")

    lines = [each for each in provider.prompt.splitlines() if each.startswith("About the student")]
    assert "9rb" in lines[0]
    assert len(lines) <= 5


@pytest.mark.parametrize(
    ("older", "newer", "word", "stays"),
    [
        ("saya jualan kopi", "sekarang saya jualan baju", "kopi", False),
        ("aku tinggal di Bandung", "aku pindah ke Solo", "Bandung", False),
        ("saya jualan kopi", "saya jualan teh", "kopi", True),
        ("saya jualan kopi", "tapi aku jualannya online doang", "kopi", True),
        ("saya jualan kopi", "sekarang aku jualan sendirian", "kopi", True),
        ("saya jualan kopi", "aku nambah jualan roti", "kopi", True),
        ("aku tinggal di Bandung", "rumahku dekat kampus", "Bandung", True),
        ("aku tinggal di Bandung", "aku pindah ke kamis", "Bandung", True),
        ("jatah promosi 640rb sebulan", "jatah promosi diturunin jd 180rb", "640", False),
        ("ngoding biasanya pake Sublime", "skrg ngoding pake Neovim", "Sublime", False),
        ("saya jualan kopi", "saya juga jualan teh", "kopi", True),
        ("saya jualan kopi", "temanku sekarang jualan baju", "kopi", True),
        ("harga kopi 15rb", "harga teh sekarang 10rb", "15rb", True),
        ("desain pakai canva", "sekarang edit video pakai capcut", "canva", True),
    ],
)
def test_a_newer_statement_replaces_only_what_it_outdates(
    student, course, older, newer, word, stays
):
    conversation = Conversation.objects.create(student=student, course=course)
    store_facts(say(conversation, older, intent=recognise(older)))
    assert word in kept()

    store_facts(say(conversation, newer, intent=recognise(newer)))

    assert (word in kept()) == stays


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("sekarang jualan baju, bukan kopi", ["baju", "teh"]),
        ("sekarang saya jualan baju", ["baju", "kopi", "teh"]),
        ("sekarang jualan baju", ["baju", "kopi", "teh"]),
    ],
)
def test_of_two_products_only_one_that_is_named_is_replaced(student, course, change, left):
    conversation = Conversation.objects.create(student=student, course=course)
    for message in ["saya jualan kopi", "saya jualan teh", change]:
        store_facts(say(conversation, message, intent=recognise(message)))

    assert sorted(text.split()[-1] for text in kept().split(" | ")) == left


@pytest.mark.parametrize("intent", ["statement", "question", "apply", "book"])
def test_commands_and_questions_are_not_kept_whatever_they_were_taken_for(student, course, intent):
    conversation = Conversation.objects.create(student=student, course=course)
    for message in [
        "lupakan semua tentang aku",
        "lupain kalau aku jualan kopi",
        "tolong hapus dataku",
        "pindahkan booking saya ke kamis",
        "batalin jadwalku",
        "jelasin lagi dong",
        "file password ku jangan sampe ikut keupload, caranya?",
        "file env ku jangan sampe ikut keupload, caranya?",
        "aku harus mulai dari mana",
        "bikinin 3 caption buat jualan kopiku",
        "iklanku jelek ga?",
        "aku lulus kuis 1 ga kak",
        "kuisku nomor 7 kenapa salah",
        "pindahkan booking saya ke jam 7 bisa ga?",
    ]:
        store_facts(say(conversation, message, intent=intent))
        assert kept() == ""

    store_facts(say(conversation, "aku jualan keripik, contoh funnelnya gmn", intent=intent))

    assert kept() == "aku jualan keripik"


def test_memory_may_answer_only_what_asks_for_something_told(
    student, course, django_assert_num_queries
):
    conversation = Conversation.objects.create(student=student, course=course)
    store_facts(say(conversation, "aku jualan kopi. harga kopiku 15rb", intent="statement"))

    def may_know(message):
        return may_know_answer(Turn(conversation=conversation, message=message))

    turn = say(conversation, WHAT_I_SELL)
    assert may_know_answer(turn)
    turn.message = "siapa target pasarku?"
    assert not may_know_answer(turn)
    with django_assert_num_queries(0):
        asked = ["Apa itu ROAS?", "How do I sort a list?", "hargaku kemahalan ga?"]
        assert not any(map(may_know, [*asked, "promosi apa buat usahaku?"]))


def test_a_question_about_them_is_not_taken_for_one_about_their_progress(chat, student, course):
    chat.ask("izin usahaku masih diurus di Bukittinggi")

    assert "Bukittinggi" in Chat(student, course).ask("izin usahaku udah sampai mana?")["answer"]
    assert "Bukittinggi" not in Chat(student, course).ask("aku udah sampai mana?")["answer"]


def test_a_statement_with_no_topic_is_shown_and_can_be_deleted(chat, pages):
    chat.ask("bahan dikirim dari Garut")
    statement = Statement.objects.get(topic="")
    assert "dari Garut" in pages.get("/memory/").text

    pages.post(f"/memory/{statement.pk}/delete/")

    assert (kept(), newest(chat).remembered) == ("", "")


@pytest.mark.parametrize("everything", [False, True])
def test_a_reply_elsewhere_that_echoed_a_deleted_fact_reaches_no_prompt(
    chat, student, course, provider, pages, everything
):
    chat.ask("Saya jualan keripik")
    other = Chat(student, course)
    provider.always(lambda body: "Untuk camilan renyahmu, hitung ROAS dulu [1].")
    assert "renyah" in other.ask("bikinin 3 caption buat jualanku")["answer"]

    fact = Statement.objects.facts().get()
    pages.post("/memory/delete/" if everything else f"/memory/{fact.pk}/delete/")
    calls = len(provider.requests)
    other.ask("jelaskan ROAS yang tadi")

    assert len(provider.requests) > calls
    assert "renyah" not in provider.prompt


def test_only_what_the_student_stated_is_stored_and_once(chat, student, course, provider):
    provider.always(lambda body: "Saya jualan teh, dan tujuan saya membantu [1].")
    for message in ["halo kak", "Saya jualan kopi", WHAT_I_SELL, "aku jualan kopi kak"]:
        chat.ask(message)
    calls = len(provider.requests)

    extract_facts(chat.id)

    assert facts() == ["Saya jualan kopi"]
    assert len(provider.requests) == calls


def test_the_preview_student_remembers_within_one_conversation_only(course):
    def ask(conversation, message):
        return wait_for(send(conversation, uuid4(), message)).answer

    first, second = (
        start_conversation(User.objects.preview_student(), course, uuid4()) for _ in "12"
    )
    ask(first, "Saya jualan kopi")

    assert "kopi" not in ask(second, WHAT_I_SELL) + ask(second, "tadi kita bahas apa?")
    ask(second, "sekarang saya jualan baju, bukan kopi")
    assert "kopi" in ask(first, WHAT_I_SELL)


def test_the_cheap_model_only_picks_among_the_students_sentences_and_is_paid_once(chat, unread):
    unread.says("1 hours\n2 business\nThe student owns a yacht.")

    extract_facts(chat.id)
    extract_facts(chat.id)

    assert facts() == ["Tiap Jumat warung soto kami tutup lebih awal"]
    assert "ROAS" not in unread.prompt
    assert [each.purpose for each in LedgerEntry.objects.all()] == [Purpose.FACTS]


def test_a_reply_in_another_form_is_tried_again_later_but_not_for_ever(chat, unread):
    unread.always(lambda body: "Maaf, saya tidak bisa.")

    for _ in range(5):
        extract_facts(chat.id)
        extract_facts(chat.id)
        Statement.objects.update(read_after=timezone.now())

    assert (facts(), len(unread.requests)) == ([], 3)


def test_nothing_is_read_past_the_cap(chat, unread, settings):
    settings.PANDU_MONTHLY_CAP_IDR = 0

    extract_facts(chat.id)

    assert (unread.requests, Statement.objects.get().failed_readings) == ([], 0)


def test_beat_queues_a_conversation_once_it_is_idle(chat, unread, monkeypatch):
    queued = []
    monkeypatch.setattr(read_conversation, "delay", queued.append)

    sweep_facts()
    assert queued == []
    Conversation.objects.update(updated_at=timezone.now() - timedelta(minutes=11))
    sweep_facts()
    assert queued == [chat.id]


@pytest.mark.parametrize("deleted", ["conversation", "memory"])
def test_what_is_deleted_while_the_model_reads_does_not_come_back(chat, student, unread, deleted):
    def delete_meanwhile(body):
        if deleted == "memory":
            erase_memory(student)
        else:
            delete_conversation(Conversation.objects.get())
        connection.close()
        return "1 hours"

    unread.always(delete_meanwhile)
    extract_facts(chat.id)

    assert (len(unread.requests), Statement.objects.count()) == (1, 0)


def test_a_deleted_fact_is_gone_from_every_prompt_and_stays_gone(
    chat, student, course, pages, request
):
    other = Chat(student, course)
    told = other.ask("Saya jualan kopi")
    chat.ask("aku jualan kopi kak")
    assert "kopi" in chat.ask(WHAT_I_SELL)["answer"]

    pages.post(f"/memory/{Statement.objects.get().pk}/delete/")
    other.act(told["id"], "retry")
    eventually(lambda: not newest(other).is_running)
    provider = request.getfixturevalue("provider")
    provider.says("Belum tahu.")
    chat.ask(WHAT_I_SELL)

    assert facts() == []
    assert "kopi" not in provider.prompt


def test_facts_are_embedded_again_for_another_model(chat, student, course, settings):
    chat.ask("Saya jualan kopi")
    Statement.objects.update(embedding=[1, 0, 0], embedding_model="older")

    assert "kopi" in recalled(student, course)
    sweep_facts()
    assert Statement.objects.get().embedding_model == settings.PANDU_EMBEDDING_MODEL


def test_the_page_shows_each_fact_with_its_source_to_its_student_only(chat, classmate, pages):
    chat.ask("Saya jualan <b>kopi</b> bubuk")
    address, others = f"/memory/{Statement.objects.get().pk}/", signed_in(classmate)

    page = pages.get("/memory/").text

    assert "&lt;b&gt;kopi" in page
    assert f"/courses/uji/chat/{chat.id}/" in page
    assert "kopi" not in others.get("/memory/").text
    assert others.post(address, {"text": "Saya jualan teh"}).status_code == 404
    others.post(f"{address}delete/")
    others.post("/memory/delete/")
    assert facts() == ["Saya jualan <b>kopi</b> bubuk"]


def test_a_correction_replaces_the_fact_and_a_bad_one_changes_nothing(chat, student, course, pages):
    chat.ask("Saya jualan kopi")
    address = f"/memory/{Statement.objects.get().pk}/"

    for text, cause in [("?!", "a few words"), ("x" * 301, "300"), ("PIN saya 1234", "passwords")]:
        assert cause in pages.post(address, {"text": text}).text
    assert facts() == ["Saya jualan kopi"]
    pages.post(address, {"text": "Saya jualan\n teh"})

    assert (facts(), newest(chat).remembered) == (["Saya jualan teh"], "")
    assert "jualan teh" in recalled(student, course)


def test_with_memory_off_nothing_is_kept_or_used(chat, student, course, pages):
    chat.ask("Saya jualan kopi")

    pages.post("/memory/switch/", {"memory": "off"})
    assert "/memory/" not in chat.ask("umurku 37 tahun")["answer"]
    assert "kopi" not in recalled(student, course)
    pages.post("/memory/switch/", {"memory": "on"})

    assert facts() == ["Saya jualan kopi"]
    assert "kopi" in recalled(student, course)


def test_forgetting_everything_leaves_the_transcript(chat, student, course, pages):
    chat.ask("aku jualan keripik, contoh funnelnya gmn")

    pages.post("/memory/delete/")

    assert not Statement.objects.exists()
    assert newest(chat).remembered == ""
    assert "keripik" in chat.turns()[0]["message"]
    assert "funnel" not in recalled(student, course, "tadi kita bahas apa?")


def test_a_deleted_fact_leaves_what_staff_can_see_of_a_prompt(chat, student, course, provider):
    provider.always(lambda body: "Begini [1].")
    chat.ask("aku jualan keripik pisang di lampung")
    later = Chat(student, course)
    later.ask("bikinin 3 copy iklan buat jualanku dong")
    assert "keripik" in str(newest(later).packed)

    erase_memory(student)

    assert "keripik" not in str(newest(later).packed)
