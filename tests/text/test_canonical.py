import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench import reuse
from bench.common import read_lines
from text.canonical import canonical
from text.wordlists import roles, spellings, words

NEGATIONS = ["tidak", "ga", "gak", "nggak", "tdk", "bukan", "belum", "blm", "jangan", "not"]
OPERATORS = ["==", "!=", "<=", ">", "+=", "**", "//", "%", "-", "&", ":=", "->"]
NUMBERS = ["1.500", "1,5", "15", "-3", "0.1", "3.10", "50%"]
KNOWN = {*spellings("chat-id"), *spellings("canonical-words"), *words("fillers")}.union(
    *roles("canonical-roles").values()
)
SMALL_WORDS = ["apa", "itu", "saja", "cara", "bagaimana", "perbedaan", "dan", "sama", "buat"]
WORDS = st.sampled_from(sorted(w for w in KNOWN if w.isalpha())) | st.sampled_from(SMALL_WORDS)
TYPED = st.builds(
    lambda word, case, stop: case(word) + stop,
    WORDS | st.sampled_from(NUMBERS + OPERATORS + NEGATIONS + ["`A  b`", "f(x)", "😀", ""]),
    st.sampled_from([str, str, str.upper, str.title]),
    st.sampled_from(["", "", "", "?", ",", ".", "!", "\n"]),
)


def among_words(kept):
    return st.lists(WORDS | st.sampled_from(kept), max_size=10)


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Bagaimana cara menghitung ROAS?", "gmn cara ngitung roas kak"),
        ("Bagaimana cara menghitung ROAS?", "Gimana Cara Ngitung ROAS Kak"),
        ("Bagaimana cara menghitung ROAS?", "GMN CARA NGITUNG ROAS"),
        ("Bagaimana cara menghitung ROAS?", "cara hitung roas\ngimana ya min 🙏"),
        ("Apa itu SEO?", "seo itu apa sih kak"),
        ("Apa perbedaan list dan tuple?", "list sama tuple bedanya apa"),
        ("Mengapa `x = 1` salah?", "knp `x = 1` salah??"),
    ],
)
def test_one_question_has_one_form(written, typed):
    assert canonical(written) == canonical(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("kok bisa diubah?", "bisa diubah?"),
        ("tidak, boleh diulang?", "tidak boleh diulang?"),
        ("apa itu gan", "apa itu bang"),
        ("apa itu ikan mas", "apa itu ikan"),
        ("min budget iklan berapa", "budget iklan berapa"),
        ("apakah GA gratis", "apakah tidak gratis"),
        ("di mana Kartini tinggal", "di mana Kartini meninggal"),
        ("modul berapa", "berapa modul"),
        ("apa arti aku", "apa arti saya"),
        ("apa arti 😂", "apa arti 😭"),
        ("apa arti .*?", "apa arti .*"),
        ("apa hasil 1, 5", "apa hasil 1 5"),
        ("apa beda Nama dan nama", "apa beda nama dan nama"),
        ("berapa massa Co", "berapa massa CO"),
        ("kak", "dong"),
    ],
)
def test_a_near_miss_keeps_its_own_form(one, other):
    assert canonical(one) != canonical(other)


def test_the_labelled_pairs_meet_their_target():
    pairs = read_lines(reuse.PAIRS)
    same = [(each["a"], each["b"]) for each in pairs if each["same"]]
    assert reuse.merged([(each["a"], each["b"]) for each in pairs if not each["same"]]) == []
    assert len(reuse.merged(same)) >= reuse.LEAST_MERGED * len(same)


@given(st.text(max_size=200) | st.lists(TYPED, max_size=12).map(" ".join))
def test_a_canonical_question_is_its_own_form(text):
    assert canonical(canonical(text)) == canonical(text)


@given(st.text(max_size=200) | st.lists(TYPED, max_size=12).map(" ".join))
def test_digits_survive_in_order(text):
    assert re.findall("[0-9]", canonical(text)) == re.findall("[0-9]", text)


@given(among_words(NUMBERS + OPERATORS))
def test_numbers_and_operators_survive_whole_and_in_order(typed):
    def signs(pieces):
        return [each for each in pieces if each in NUMBERS + OPERATORS]

    assert signs(canonical(" ".join(typed)).split()) == signs(typed)


@given(st.lists(WORDS, max_size=5), st.sampled_from(NEGATIONS), st.lists(WORDS, max_size=5))
def test_a_negation_always_changes_the_form(before, negation, after):
    assert canonical(" ".join([*before, negation, *after])) != canonical(" ".join(before + after))


@given(WORDS, st.text("aB =:,.?'\n😀", min_size=1, max_size=20), WORDS)
def test_code_in_backticks_is_untouched(before, code, after):
    assert f"`{code}`" in canonical(f"{before} `{code}` {after}")


def test_text_that_cannot_be_stored_is_cleaned():
    assert canonical("apa\x00 itu \ud800ROAS") == "apa itu roas"
