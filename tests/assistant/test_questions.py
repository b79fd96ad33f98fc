"""What students ask, answered without a model."""

import pytest

from bench.common import is_declined
from memory.models import Turn
from tests.chat import Chat


@pytest.mark.parametrize(
    ("message", "lesson", "quoted"),
    [
        ("roas tuh apaan sih kak", "01-iklan/01-metrik", "ROAS adalah"),
        ("halo kak, mau nanya, cpm itu apa ya? makasih", "01-iklan/01-metrik", "seribu tayangan"),
        ("tahapan funel ada apa aja", "01-iklan/02-funnel", "3. Pembelian"),
        ("what is a dictionary?", "02-python/02-dictionary", "key dan value"),
        ("kapan email sambutan sebaiknya dikirim?", "01-iklan/03-email", "immediately after"),
        ("berapa panjang subjek email yg bagus", "01-iklan/03-email", "fifty characters"),
    ],
)
def test_a_question_gets_the_sentence_that_answers_it(chat, message, lesson, quoted):
    record = chat.ask(message)

    assert (record["source"], record["citations"][0]["lesson"]) == ("extract", lesson)
    assert quoted in record["answer"]


def test_a_comparison_quotes_both_sides(chat):
    answer = chat.ask("bedanya cpc sm cpm apa ya")["answer"]

    assert "setiap klik" in answer
    assert "seribu tayangan" in answer


def test_a_how_to_answer_brings_its_code_block(chat):
    assert (
        "```python\nangka = [3, 1, 2]\nangka.sort()\n```" in chat.ask("ngurutin list gmn")["answer"]
    )


def test_an_outside_question_is_declined_in_the_students_language(chat):
    indonesian = chat.ask("resep rendang padang yg enak gmn")
    english = chat.ask("Who won the world cup in 1998?")

    assert (indonesian["source"], indonesian["citations"]) == ("not_found", [])
    assert "tidak menemukan" in indonesian["answer"]
    assert "couldn't find" in english["answer"]
    assert 'href="/courses/uji/lessons/' in english["answer_html"]


@pytest.mark.parametrize(
    ("first", "second", "quoted"),
    [
        ("apa itu dictionary", "cara hapus elemennya gmn?", "harga.pop"),
        ("cara hapus elemen list", "kalo dictionary?", "harga.pop"),
        ("apa itu funnel", "contohnya?", "warung kopi"),
        ("apa itu ROAS", "terus list itu apa", "banyak nilai"),
    ],
)
def test_a_second_message_is_read_in_the_light_of_the_first(chat, first, second, quoted):
    chat.ask(first)
    chat.ask("oke makasih")

    assert quoted in chat.ask(second)["answer"]


@pytest.mark.parametrize("message", ["yang kedua gimana?", "yg nomor 2 maksudnya apa"])
def test_a_number_points_into_the_list_of_the_last_reply(chat, message):
    chat.ask("apa saja tahap funnel?")

    assert "testimoni" in chat.ask(message)["answer"]


def test_an_outside_follow_up_is_not_answered_with_the_old_topic(chat):
    chat.ask("apa itu ROAS")

    assert is_declined(chat.ask("penemunya lahir di kota mana?"))


def test_the_open_lesson_settles_what_is_meant(chat):
    assert "buah.remove" in chat.ask("cara hapus elemennya?", lesson="02-python/01-list")["answer"]
    other = chat.ask("cara hapus elemennya?", lesson="02-python/02-dictionary")
    assert other["citations"][0]["lesson"] == "02-python/02-dictionary"


@pytest.mark.parametrize(
    ("message", "opening"),
    [
        ("halo kak", "Halo!"),
        ("Assalamualaikum kak, mau nanya", "Waalaikumsalam"),
        ("oke makasih banyak ya min 🙏", "Sama-sama"),
        ("thanks!", "You're welcome"),
        ("good morning", "Hello!"),
        ("👍", "Sip!"),
        ("😭😭", "Aku di sini"),
    ],
)
def test_greetings_and_thanks_get_a_short_reply_and_no_model(chat, provider, message, opening):
    record = chat.ask(message)

    assert record["answer"].startswith(opening)
    assert (record["source"], provider.requests) == ("rule", [])


def test_a_change_of_topic_gets_the_evidence_of_a_new_conversation(chat, student, course):
    chat.ask("apa itu dictionary")
    turns = [each.ask("cara hapus elemen list")["id"] for each in (chat, Chat(student, course))]

    after, fresh = Turn.objects.filter(pk__in=turns).values_list("evidence", flat=True)
    assert after == fresh != []
