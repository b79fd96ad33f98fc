"""The citation judge's policy: what a reply states, and whether its evidence supports that."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from assistant.quality.judge.negation import is_reversed
from assistant.quality.judge.numbers import unsupported_numbers
from assistant.quality.judge.statements import statements_in
from assistant.quality.judge.support import CitedText, Verdict, judge

CPM = "CPM (cost per mille) adalah biaya untuk setiap 1.000 tayangan iklan."
BOTS = "Eliza, an early chatbot from 1966, could act as a simple therapist."
FACE = "Kamu tidak harus menampilkan wajah untuk membuat video jualan."
COLD = "Audiens dingin adalah orang yang belum mengenal usahamu."


def stated(reply):
    return [(each.text, each.marks) for each in statements_in(reply, {1, 2})]


@pytest.mark.parametrize(
    ("statement", "source", "verdict"),
    [
        ("CPM itu ongkos yang kamu bayar tiap seribu kali iklan tampil.", CPM, Verdict.SUPPORTED),
        ("CPM is what you pay for a thousand ad impressions.", CPM, Verdict.SUPPORTED),
        ("Eliza, chatbot tahun 1966, bisa berperan sebagai terapis.", BOTS, Verdict.SUPPORTED),
        ("Video jualan tidak wajib memperlihatkan wajah.", FACE, Verdict.SUPPORTED),
        ("CPM adalah biaya untuk setiap seratus tayangan iklan.", CPM, Verdict.OTHER_NUMBER),
        ("CPC adalah biaya untuk setiap 1.000 tayangan iklan.", CPM, Verdict.OTHER_NAME),
        ("Shakey was an early chatbot that acted as a therapist.", BOTS, Verdict.OTHER_NAME),
        ("Audiens panas adalah orang yang belum mengenal usahamu.", COLD, Verdict.OTHER_NAME),
        ("Kamu harus menampilkan wajah dalam video jualan.", FACE, Verdict.REVERSED),
        ("Audiens dingin adalah mereka yang sudah tahu tentang bisnismu.", COLD, Verdict.REVERSED),
        ("CPM adalah biaya seribu tayangan iklan.", FACE, Verdict.OTHER_MEANING),
        (f"{COLD[:-1]}, dan printer bekas wajib dicuci Jumat.".lower(), COLD, Verdict.ADDS),
    ],
)
def test_a_statement_gets_its_verdict(statement, source, verdict):
    assert judge(statement, [CitedText(source, ("Metrik: CPM dan CPC",))]).verdict == verdict


def test_a_statement_may_name_what_its_source_only_points_to():
    statement, text = (
        "Matplotlib bisa menggambar grafik garis.",
        "Pustaka ini menggambar grafik garis.",
    )
    named = f"Pustaka {statement}"

    assert judge(named, [CitedText(text)]).foreign == ("Matplotlib",)
    assert (
        judge(named, [CitedText(text, lead_in="Pasang Matplotlib.")]).verdict == Verdict.SUPPORTED
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Rp1.500.000", "1,5 juta"),
        ("Rp. 1.500.000,00", "satu setengah juta"),
        ("$1,500,000", "1.5 million"),
        ("Rp80rb", "delapan puluh ribu"),
        ("2.500.000", "dua juta lima ratus ribu"),
        ("125", "seratus dua puluh lima"),
        ("15", "lima belas"),
        ("25k", "twenty-five thousand"),
        ("40%", "0,4"),
        (".53", "0.53"),
        ("2-3 juta", "Rp2.000.000 sampai Rp3.000.000"),
        ("pukul 14.00", "2 PM"),
        ("10M", "10 juta"),
        ("the '70s", "1970-an"),
        ("3x", "tiga kali"),
    ],
)
def test_a_number_is_the_same_in_any_notation(one, other):
    assert unsupported_numbers(one, other) == unsupported_numbers(other, one) == []
    assert all(unsupported_numbers(each, "77") for each in (one, other))


@pytest.mark.parametrize(
    ("statement", "source", "foreign"),
    [
        ("15 juta", "Rp1.500.000", ["15 juta"]),
        ("sekitar 67%", "66,7%", []),
        ("67%", "66,7%", ["67"]),
        ("selama 7 hari", "selama seminggu", []),
        ("salah satu cara di GA4, langkah 2", "", []),
        ("ada tiga faktor", "relevansi, jarak, dan ulasan", []),
        ("ada lima faktor", "relevansi, jarak, dan ulasan", ["lima"]),
    ],
)
def test_only_a_claimed_amount_must_be_in_the_source(statement, source, foreign):
    assert unsupported_numbers(statement, source) == foreign


@given(st.integers(2, 10**12))
def test_grouping_does_not_change_a_number(number):
    indonesian = f"Rp{number:,}".replace(",", ".")

    assert unsupported_numbers(indonesian, f"{number:,}") == []
    assert unsupported_numbers(indonesian, f"{number + 1}") != []


_PIECES = ["1", ".", ",", "²", "٣", " ", "\n", "-", "puluh", "juta", "tidak", "`", "[1]", "|", ">"]


@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=20).map("".join))
@example("²1")
def test_any_text_agrees_with_itself_and_borrows_only_real_marks(text):
    assert unsupported_numbers(text, text) == []
    assert not is_reversed(text, text, lambda one, other: float(one == other))
    assert all(set(marks) <= {1, 2} for _, marks in stated(text))


def test_courtesies_questions_headings_code_and_own_work_are_not_statements():
    reply = (
        "Halo Budi! Pertanyaan bagus. Berikut penjelasannya:\n\n## Biaya iklan\n\n"
        "**Rumus CPC**\n\nCPC adalah **biaya** per klik [1]. Sudah jelas?\n\n"
        "```python\nharga = biaya / klik\n```\n\n"
        "> Misalnya biayamu Rp9.000 untuk 3 klik.\n\n"
        "Kalau mau, aku bisa bantu menghitung iklanmu. Semoga membantu! Feel free to ask more."
    )

    assert stated(reply) == [("CPC adalah biaya per klik.", (1,))]


@pytest.mark.parametrize(
    ("reply", "marks"),
    [
        ("Iklan itu mahal. Klik itu murah. [1][2]", [(1, 2), (1, 2)]),
        ("Iklan itu mahal [1]. Klik itu murah.", [(1,), ()]),
        ("Iklan itu mahal.\n\nKlik itu murah [2].", [(), (2,)]),
        ("Tahapnya [1]:\n\n1. Kenal\n2. Timbang", [(1,), (1,)]),
        ("- Kenal\n- Timbang [2]\n\n  > Contoh buatan sendiri.", [(2,), (2,)]),
        ("Urutkan list memakai `sort`.\n\n```\nx.sort()\n```\n[1]", [(1,)]),
        ("| Metrik | Arti |\n|---|---|\n| CPC | per klik [2] |", [(2,)]),
        ("Ambil elemen lewat `a[1]` atau grid[0][1].", [()]),
    ],
)
def test_a_mark_covers_its_sentence_and_what_leads_up_to_it(reply, marks):
    assert [each for _, each in stated(reply)] == marks
