import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from budgets.api import Message, ToolCall, stream
from budgets.gateway.contact_details import ContactMasker
from tests.budgets.calling import SEARCH


def hide(text):
    return ContactMasker().hide(text)


@st.composite
def phones(draw):
    digits = f"8{draw(st.integers(10**7 + 10**6, 10**10 - 1))}{draw(st.integers(1, 9))}"
    gap = draw(st.sampled_from(["", " ", "-", "\u2011", " - "]))
    prefix = draw(st.sampled_from(["0", "62", "+62", "+62 ", "(+62) ", "+62-"]))
    return prefix + gap.join([digits[:3], digits[3:7], digits[7:]])


@st.composite
def niks(draw):
    born, extra = draw(st.dates()), draw(st.sampled_from([0, 40]))
    place = f"{draw(st.sampled_from([11, 31, 32, 62, 73, 94]))}{draw(st.integers(101, 7999)):04}"
    birth = f"{born.day + extra:02}{born.month:02}{born.year % 100:02}"
    serial = f"{draw(st.integers(1, 9999)):04}"
    return draw(st.sampled_from(["", " ", "-"])).join([place, birth, serial])


@st.composite
def amounts(draw):
    value = draw(st.integers(0, 10**16))
    grouped = f"{value:,}"
    forms = [f"Rp {value}", f"Rp{value}", f"{value} rupiah", grouped, grouped.replace(",", ".")]
    return draw(st.sampled_from([*forms, f"Rp. {forms[-1]},00", f"+{forms[-1]}"]))


emails = st.builds(
    "{}@{}".format,
    st.text("abz089._+-", min_size=1, max_size=20),
    st.sampled_from(["example.com", "surel.example.co.id", "EXAMPLE.org"]),
)
moments = st.datetimes().filter(lambda moment: moment.year > 1900)
ordinary = st.one_of(
    amounts(),
    st.integers(-(10**10), 10**10).map(str),
    st.floats(-999, 999).map(str),
    moments.map(lambda moment: f"{moment:%d-%m-%Y %H.%M}"),
    moments.map(str),
)
openings = st.sampled_from(["", "nomorku ", "kak:", "(", "ke\n", '"'])
endings = st.sampled_from(["", ".", " ya", ", makasih", ")", "\n"])


@given(openings, phones() | niks() | emails, endings)
def test_personal_data_is_hidden_whole(before, value, after):
    hidden = hide(f"{before}{value}{after}")

    assert re.fullmatch(rf"{re.escape(before)}\[(phone|nik|email)-1\]{re.escape(after)}", hidden)


@given(openings, ordinary, endings)
def test_amounts_dates_and_ordinary_numbers_stay(before, value, after):
    text = f"{before.replace('nomorku', 'omzet')}{value}{after}"

    assert hide(text) == text


@given(st.lists(phones() | niks() | emails | ordinary | st.text("ab [\\-1\n")), st.integers(1, 7))
def test_a_reply_is_restored_however_it_is_cut(words, size):
    mask, text = ContactMasker(), " dan ".join(words)
    hidden, shown, held = mask.hide(text), "", ""
    for start in range(0, len(hidden), size):
        ready, held = mask.split(held + hidden[start : start + size])
        shown += mask.restore(ready)

    assert shown + held == text


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("telp (021) 555-1234 atau 0274 123456", "telp [phone-1] atau [phone-2]"),
        ("0812.3456.7890 / +1 415 555 0100", "[phone-1] / [phone-2]"),
        ("081234567890,081298765432,081234567890", "[phone-1],[phone-2],[phone-1]"),
        ("wa.me/6281234567890", "wa.me/[phone-1]"),
        ("WA081234567890 2 kali", "WA[phone-1] 2 kali"),
        ("wa saya 81234567891", "wa saya [phone-1]"),
        ("NIK saya 1234567890123456", "NIK saya [nik-1]"),
        ("3201 0145 0890 0001", "[nik-1]"),
        ('"a\\nbudi@example.com\\n081234567890"', '"a\\n[email-1]\\n[phone-2]"'),
    ],
)
def test_as_people_write_them(text, hidden):
    assert hide(text) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "Sesi 08.30-10.00 dan 08.15 - 09.45, tgl. 08-12-2025",
        "omzet 628500000000, harga hp 8500000000",
        "2**53 = 9007199254740992, lalu 2021 2022 2023 2024",
        "akurasi 0.081234567890 atau 0,0212345678, lintang +6.2087634123",
        "omzet 5.020.000.000.000, bobot [-0.02187235 -0.04340085]",
        "@dekorator, pandas@2.1.0, a @ b, 192.168.100.200",
    ],
)
def test_lookalikes_stay(text):
    assert hide(text) == text


def test_the_provider_sees_marks_and_the_caller_sees_values(call, provider):
    provider.says("Kirim ke [email-2], [phone-9] [1]. [", [("ask", {"q": "WA [phone-1]"})])
    earlier = ToolCall("c1", "search_modules", '{"query": "\\u0030812-3456-7890"}')
    request = call.request(
        Message("user", "WA saya 0812-3456-7890, modal Rp 1.500.000"),
        Message("assistant", "", (earlier,)),
        Message("tool", "Hubungi info@example.com.", tool_call_id="c1"),
        tools=[SEARCH],
    )

    *text, asked = stream(request)

    assert not re.search("3456|example.com", json.dumps(provider.requests))
    assert "WA saya [phone-1], modal Rp 1.500.000" in provider.prompt
    assert "".join(text) == "Kirim ke info@example.com, [phone-9] [1]. ["
    assert asked.arguments == '{"q": "WA 0812-3456-7890"}'
