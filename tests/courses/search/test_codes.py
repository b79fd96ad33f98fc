"""A code that the course lacks is told from one that it has, however it is typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.document import Document
from courses.search.codes import code_terms, names_absent_code, respell_codes
from tests.courses.search.test_extraction import quotes_of
from text.terms import terms

pytestmark = pytest.mark.quick

TABLE = "| Kode | Sisa |\n|---|---|\n| SKU-1000 | 3 |\n| SKU-1007 | 16 |\n| A12 | 30 |"
PARTED = "| Kode | Isi |\n|---|---|\n| IF 2110 | 4 |\n| R.201 | 30 |"
ERRORS = "- E101: kertas habis.\n- E102: laci macet."
INVOICES = "Faktur INV/2026/0412 sudah lunas."


def is_absent(question, lesson):
    quotes = quotes_of(Document(lesson).sections[0].pieces)
    return names_absent_code(question, quotes, quotes)


@pytest.mark.parametrize(
    ("question", "lesson"),
    [
        ("stok SKU-100 berapa", TABLE),
        ("sisa sku 2044", TABLE),
        ("stok XYZ-12", TABLE),
        ("kapasitas ruang c15", TABLE),
        ("IF 2130 berapa sks", PARTED),
        ("kapasitas r.203", PARTED),
        ("galat e103 artinya apa", ERRORS),
        ("INV/2026/0499 sudah lunas?", INVOICES),
    ],
)
def test_a_code_like_those_listed_is_absent(question, lesson):
    assert is_absent(question, lesson)


@pytest.mark.parametrize(
    ("question", "lesson"),
    [
        ("SKU-1007 dan SKU-5555", TABLE),
        ("stok minggu ke-12 seharga Rp15.000", TABLE),
        ("if2110 berapa sks", PARTED),
        ("kapasitas R.201", PARTED),
        ("galat E-102", ERRORS),
        ("inv/2026/0412 sudah lunas?", INVOICES),
        ("kalau datanya di B20?", "Ketik harga di sel B10, lalu jumlahnya di B11."),
        ("kenapa punyaku int32?", "Tipe bawaannya `int64`."),
    ],
)
def test_a_listed_code_or_an_ordinary_name_is_not(question, lesson):
    assert not is_absent(question, lesson)


@given(*[st.sampled_from(gaps) for gaps in (["", "-"], ["", "-", " "])], st.integers(10, 99999))
def test_a_code_is_found_however_its_parts_are_joined(written, typed, number):
    lesson, question = f"Sisa QRT{written}{number} habis.", f"qrt{typed}{number}"
    known = set(terms(lesson))

    assert set(terms(respell_codes(question, known & code_terms(question)))) <= known
    assert not is_absent(question, lesson)
    assert is_absent(f"qrt{written}{number + 1}", lesson)
