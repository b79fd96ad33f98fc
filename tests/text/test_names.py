import re

import pytest

from text.names import NameFinder, name_regex, names_and_parts


def hidden(text):
    return re.sub(name_regex(["Siti", "Tan"]), "#", text)


@pytest.mark.parametrize("ending", ["nya", "ku", "mu", "lah", "kah", "pun", "-nya", "nyalah", "’s"])
def test_a_name_is_found_before_a_suffix(ending):
    assert hidden(f"kata Siti{ending}, _Siti_") == f"kata #{ending}, _#_"


def test_a_name_is_found_as_it_is_typed_in_chat():
    assert hidden("Sitiii Siti2 SitiNYA") == "# # #NYA"


def test_another_word_is_left_alone():
    assert hidden("Tanya Tanah Sitinjak SulTan") == "Tanya Tanah Sitinjak SulTan"


NAMES = ["Bulan Purnama Sari", "Indah", "Dewi", "Isti", "Wibisono"]


@pytest.mark.parametrize(
    "text",
    [
        "berapa bulan kursusnya?",
        "Bulan depan ada kelas? cicil 3 Bulan bisa?",
        "aku bulan ini belum bayar, bulannya salah",
        "desain yang indah, sari buah",
        "apa arti istilah ini",
    ],
)
def test_an_ordinary_word_is_not_a_name(text):
    assert NameFinder(names_and_parts(NAMES)).sub("#", text) == text


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("aku bulan, berapa bulan lagi?", "aku #, berapa bulan lagi?"),
        ("bulan mau tanya", "# mau tanya"),
        ("Indah suka kelas ini, kata Bulan itu", "# suka kelas ini, kata # itu"),
        ("sertifikat a.n. bulan ini ya", "sertifikat a.n. # ini ya"),
        ("akunnya bulan sari\n- indah", "akunnya # #\n- #"),
        ("punya dewi dan wibisono ini, istinya", "punya # dan # ini, #nya"),
    ],
)
def test_a_name_that_is_also_a_word_is_hidden_where_it_names_someone(text, hidden):
    assert NameFinder(names_and_parts(NAMES)).sub("#", text) == hidden
