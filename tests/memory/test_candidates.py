"""What a message tells about its writer, and which older fact it replaces."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.facts.candidates import extract_candidates
from memory.facts.claims import claim_of, denies, repeats, superseded
from memory.models import Turn

pytestmark = pytest.mark.quick

PIECES = [
    *("aku", "saya jualan", "kopi", "bukan", "sekarang", "dulu", "budgetku", "2jt", "gmn", "kak"),
    *("I sell", "my", "not", "if", "dan", "jadi", "caption", "gabisa", "panggil aku", "tokoku"),
    *(",", ".", "?", ":", "\n", '"', "```", "😀"),
]
MESSAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=14).map(" ".join)


def facts_in(message, intent="question"):
    return [
        (each.topic, each.text) for each in extract_candidates(message, intent).told if each.topic
    ]


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("halo kak saya jualan kopi", [("business", "saya jualan kopi")]),
        (
            "aku jualan keripik di lampung, contoh funnelnya gmn",
            [("business", "aku jualan keripik di lampung")],
        ),
        ("gw jualan keripik contoh funnelnya gmn", [("business", "gw jualan keripik")]),
        ("cara bikin funnel gimana? soalnya aku jualan kue", [("business", "aku jualan kue")]),
        (
            "namaku budi aku jualan kopi umurku 30",
            [("name", "namaku budi"), ("business", "aku jualan kopi"), ("age", "umurku 30")],
        ),
        (
            "I run a small bakery and my budget is $200. How should I start?",
            [("business", "I run a small bakery"), ("budget", "my budget is $200")],
        ),
        ("I sell coffee, tea and cakes", [("business", "I sell coffee, tea and cakes")]),
        ("budget iklan saya Rp. 500.000", [("budget", "budget iklan saya Rp. 500.000")]),
        ('tokoku namanya "Dapur Ibu"', [("brand", 'tokoku namanya "Dapur Ibu"')]),
        ("tujuanku jadi data analyst", [("goal", "tujuanku jadi data analyst")]),
        ("aku kerja jadi barista", [("job", "aku kerja jadi barista")]),
        (
            "aku lebih paham kalau pakai contoh",
            [("preference", "aku lebih paham kalau pakai contoh")],
        ),
        ("nama kucingku Oyen", [("pet", "nama kucingku Oyen")]),
        ("kakak saya jualan kopi", [("family", "kakak saya jualan kopi")]),
        ("sekarang saya jualan baju bukan kopi", [("business", "sekarang saya jualan baju")]),
    ],
)
def test_plain_statements_are_caught_in_the_students_words(message, facts):
    assert facts_in(message) == facts


@pytest.mark.parametrize(
    "message",
    [
        "halo kak selamat pagi",
        "aku jualan apa ya",
        "aku kuliah ambil apa",
        "aku jualan kopi kan?",
        "aku jualan di shopee bagus ga",
        "kalau aku jualan kopi, funnelnya gimana?",
        "misalnya saya punya toko baju, terus budget saya 1 juta",
        "Suppose I sell shoes. What is my funnel?",
        "cek captionku: Saya jual kopi asli Gayo, harga saya 15rb",
        'tolong review "Saya menjual rumah murah di Bekasi dekat tol"',
        "Aku jualan kopi paling enak sedunia. Cobain deh. gimana caption ini?",
        "Kami menjual kopi Gayo. Order sekarang!",
        "> Saya jualan kopi di pasar\njelaskan",
        "tetangga saya jualan kopi",
        "kata mentor, aku jualan kopi aja",
        "saya mau belajar cara jualan di shopee",
        "my target variable is categorical",
        "nama variabel saya salah",
        "aku suka penjelasanmu",
        "aku pindah ke modul 3",
    ],
)
def test_what_is_asked_supposed_pasted_or_about_others_is_no_fact(message):
    assert facts_in(message) == []


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("password akun saya kopi susu", "statement"),
        ("hp saya Redmi nomor 0812-3456-7890", "statement"),
        ("aku takut hidup lagi", "distress"),
    ],
)
def test_secrets_and_distress_are_not_kept_at_all(message, intent):
    assert extract_candidates(message, intent).told == ()


def test_a_figure_inside_a_question_is_kept_without_the_question():
    assert [told.text for told in extract_candidates("ctr iklanku 0,5% jelek ga?").told] == [
        "ctr iklanku 0,5%"
    ]


def replaces(newer, older):
    found, [(topic, text)] = extract_candidates(newer, "statement"), facts_in(older, "statement")
    old, told = claim_of(text, topic), [each for each in found.told if each.topic]
    claims = [(claim_of(each.text, each.topic), each.is_change) for each in told]
    return any(denies(each, old) for each in found.denials) or any(
        superseded(new, is_change, [old]) and not repeats(new, old) for new, is_change in claims
    )


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Saya jualan kopi", "sekarang saya jualan baju, bukan kopi"),
        ("aku jualan kopi", "ralat, aku jualan teh"),
        ("aku jualan kopi", "aku udah ga jualan kopi"),
        ("aku jualan kue", "aku ga jualan kue lagi, pindah ke minuman"),
        ("I sell candles", "I no longer sell candles"),
        ("saya belum punya bisnis", "aku jualan kopi"),
        ("budget iklanku 500rb", "budgetku 2 juta"),
        ("budgetku 2 juta", "budgetku 2 ribu"),
        ("aku tinggal di Jakarta Selatan", "aku pindah ke Jakarta Timur"),
        ("tujuanku jadi data analyst", "tujuanku sekarang jadi backend developer"),
        ("aku tinggal di Bandung", "aku tinggal di Solo"),
        ("budgetku 2 juta", "anggaranku 3 juta"),
        ("targetku buka cabang", "Targetku berubah, aku mau ekspor"),
        ("I want to become a tester", "Change of plans: I'm aiming for a data role"),
        ("I prefer short answers", "I prefer long answers"),
        ("aku suka video", "aku ga suka video"),
        ("anakku dua", "anakku tiga"),
        ("aku pemula", "sekarang aku udah mahir"),
    ],
)
def test_a_newer_fact_replaces_the_one_it_contradicts(older, newer):
    assert replaces(newer, older)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("aku jualan kopi", "sekarang aku juga jualan teh"),
        ("aku jualan kopi", "sekarang aku jualan di shopee"),
        ("aku jualan kopi", "usahaku sekarang sepi"),
        ("aku jualan kopi", "aku udah ga minum kopi lagi"),
        ("aku jualan kopi di Bandung", "Saya jualan kopi kak"),
        ("aku suka minum kopi", "sekarang saya jualan baju, bukan kopi"),
        ("budget iklanku 500rb", "budget kemasanku 200rb"),
        ("aku tinggal di Bandung", "ibuku tinggal di Solo"),
        ("aku tinggal di Bandung", "aku tinggal di kos"),
        ("aku suka kopi", "aku suka teh"),
        ("aku jualan kopi", "aku jualan roti, bukan kue"),
        ("aku guru", "aku freelancer"),
        ("aku kerja di bank", "aku mengajar di bimbel"),
        ("targetku buka cabang", "targetku 100 order sebulan"),
        ("omzetku 5 juta", "gajiku 3 juta"),
        ("aku tinggal di Bandung", "aku tinggal di dekat kampus lama"),
        ("namaku Budi", "nama tokoku Maju"),
        ("aku pemula", "aku jago excel"),
    ],
)
def test_a_newer_fact_leaves_one_that_it_only_resembles(older, newer):
    assert not replaces(newer, older)


@given(MESSAGES, st.sampled_from(["question", "statement", "apply", "feedback"]))
def test_whatever_is_kept_is_a_piece_of_the_message(message, intent):
    told = extract_candidates(message, intent).told

    for each in told:
        assert each.text == " ".join(message[each.start : each.end].split())
        assert repeats(*[claim_of(each.text, each.topic)] * 2)
    assert len({each.start for each in told}) == len(told)


def test_a_turn_is_remembered_without_its_forgotten_pieces():
    turn = Turn(message="Aku jualan kopi, contoh funnelnya gmn? Umurku 30.")

    assert turn.remembered == turn.message
    turn.forgotten = [[39, 48], [0, 15], [4, 10]]
    assert turn.remembered == "contoh funnelnya gmn?"
