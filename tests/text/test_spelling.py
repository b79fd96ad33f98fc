import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courses.search.typos import closest_word
from text.clean import clean
from text.spelling import normalise
from text.terms import indonesian_root, language_of, stem
from text.word_order import to_written_order
from text.wordlists import spellings

CHAT_WORDS = st.sampled_from(sorted(spellings("chat-id")))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("gmn cara ngitung roas kak", "bagaimana cara menghitung roas"),
        ("GMN CARA NGITUNG ROAS", "bagaimana CARA menghitung ROAS"),
        ("bedanya cpc sm cpm apaaa sih 😭", "perbedaan cpc sama cpm apa"),
        ("cara ngumpulin data2 yg ga dipake", "cara mengumpulkan data-data yang tidak dipakai"),
        ("makasih Kak, kasih contoh dong", "terima kasih, beri contoh"),
        ("jadwalnya kpn min?", "jadwalnya kapan?"),
        ("wat is the diff btwn them pls", "what is the difference between them"),
    ],
)
def test_chat_spelling_becomes_standard(typed, standard):
    assert normalise(typed) == standard


@pytest.mark.parametrize(
    "text",
    [
        "apa itu fungsi min?",
        "cara mencari nilai min",
        "terima kasih",
        "apa itu gan",
        "berapa ad set yang ideal",
        "rumus tf-idf",
        "kenapa `yg = dr + 1` error?",
        "apa hasil pd.read_csv(fn) dan g(x)?",
        "kapan Dr. Budi mengajar di SMP?",
        "apa arti C++ dan C#",
        "harganya Rp 1.500.000, bukan 2,5?",
    ],
)
def test_code_names_and_numbers_are_not_respelled(text):
    assert normalise(text) == text


@given(st.lists(CHAT_WORDS | st.integers(0, 9999).map(str), max_size=12))
def test_respelling_keeps_every_number_in_order(words):
    numbers = [word for word in words if word.isdigit()]
    assert re.findall(r"\b\d+\b", normalise(" ".join(words))) == numbers


@given(st.text(max_size=300))
def test_any_message_becomes_one_line_that_ends_as_a_question(text):
    written = to_written_order(normalise(clean(text)))
    assert written.endswith("?")
    assert "\n" not in written


@pytest.mark.parametrize(
    ("chat", "written"),
    [
        ("terus lead magnet itu apa", "Apa itu lead magnet?"),
        ("list sama tuple perbedaan apa", "Apa perbedaan list dan tuple?"),
        ("ingin menghapus file bagaimana", "Bagaimana cara menghapus file?"),
        ("isi tuple diubah bisa tidak", "Apakah bisa isi tuple diubah?"),
        ("Kapan kuis modul 3 ditutup?", "Kapan kuis modul 3 ditutup?"),
    ],
)
def test_a_chat_question_is_put_in_written_order(chat, written):
    assert to_written_order(chat) == written


@pytest.mark.parametrize(
    "family",
    [
        ["menulis", "tulis", "ditulis", "penulisan"],
        ["mengirim", "kirim", "pengiriman"],
        ["penilaian", "nilai", "nilainya"],
        ["campaigns", "campaign"],
        ["roas", "roasnya"],
    ],
)
def test_a_family_of_words_has_one_stem(family):
    assert len(set(map(stem, family))) == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dictionray", "dictionary"),
        ("prulangan", "perulangan"),
        ("diprint", "print"),
        ("dekorator", "decorator"),
        ("storm", None),
        ("bitcoin", None),
    ],
)
def test_an_unknown_word_is_mended_only_when_the_course_has_its_like(typed, meant):
    vocabulary = {"dictionary", "perulangan", "print", "decorator", "story"}
    assert closest_word(typed, vocabulary) == meant


def test_a_bare_term_takes_the_default_language():
    assert language_of("gmn cara pakenya", "en") == "id"
    assert language_of("what does it do", "id") == "en"
    assert language_of("ROAS", "id") == "id"


@pytest.mark.parametrize(
    ("word", "root"), [("tuliskan", "tulis"), ("print(nilai", None), ("[tuliskan", None)]
)
def test_a_word_with_a_bracket_has_no_root(word, root):
    assert indonesian_root(word) == root
