"""The times that a student rules out, and the two sides of a move."""

from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.understand.moves import asks_to_move, move_in
from assistant.understand.periods import period_in
from tests.courses.mentoring.planning import WIB

pytestmark = pytest.mark.quick

MONDAY = date(2027, 5, 10)
DAYS = ["senin", "selasa", "rabu", "kamis", "jumat", "sabtu", "minggu"]
STARTS = {
    "thu": datetime(2027, 5, 13, 19, tzinfo=WIB),
    "sat": datetime(2027, 5, 15, 9, tzinfo=WIB),
    "sun": datetime(2027, 5, 16, 16, tzinfo=WIB),
    "next-sat": datetime(2027, 5, 22, 16, tzinfo=WIB),
}


def fits(text, is_missed=False):
    period = period_in(text, MONDAY, is_missed=is_missed)
    return " ".join(name for name, start in STARTS.items() if period.holds(start))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("booking mentoring tp jgn hari sabtu ya kak", "thu sun"),
        ("any day but Saturday", "thu sun"),
        ("I can't do saturdays", "thu sun"),
        ("yang sabtu jangan deh", "thu sun"),
        ("selain sabtu, sabtu ada kondangan", "thu sun"),
        ("kecuali kamis, jumat, dan sabtu", "sun"),
        ("asal bukan pagi", "thu sun next-sat"),
        ("jangan sabtu pagi", "thu sun next-sat"),
        ("jangan sebelum jam 5", "thu"),
        ("sabtu aku ga bisa, minggu aja", "sun"),
        ("jangan sabtu minggu aja", "sun"),
        ("weekend tapi bukan sabtu", "sun"),
        ("sabtu tapi jangan pagi", "next-sat"),
        ("sabtu ga bisa, sabtu depan aja", "next-sat"),
        ("selain minggu ini", "next-sat"),
        ("sabtu bisa ga", "sat next-sat"),
        ("sabtu ga bisa ya?", "sat next-sat"),
        ("sabtu ga ada kelas ya", "sat next-sat"),
        ("link sabtu ga bisa dibuka", "sat next-sat"),
        ("jangan lupa booking sabtu", "sat next-sat"),
        ("selamat pagi, mau booking sabtu", "sat next-sat"),
    ],
)
def test_what_is_ruled_out_does_not_fit(text, left):
    assert fits(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "kamis aku ga bisa, batalin ya",
        "I will not attend Thursday",
        "aku ga mau yang kamis",
        "batalin semua kecuali sabtu dan minggu",
        "malam kak, batalin yang kamis, bukan yang sabtu",
    ],
)
def test_the_day_that_one_cannot_come_is_the_one_to_cancel(text):
    assert fits(text, is_missed=True) == "thu"


@given(st.sampled_from(["jangan", "selain", "ga bisa"]), st.integers(0, 6), st.integers(0, 900))
def test_a_weekday_is_ruled_out_however_far_ahead(word, weekday, days):
    start = datetime(2027, 5, 10, 12, tzinfo=WIB) + timedelta(days)

    assert period_in(f"{word} {DAYS[weekday]}", MONDAY).holds(start) == (start.weekday() != weekday)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("pindahkan booking saya ke kamis", None, "thu"),
        ("ganti kamis aja", None, "thu"),
        ("yg kamis ganti ke mgg dpn", "thu", "next-sat"),
        ("reschedule from Thursday to Sunday", "thu", "sun"),
        ("I want to move my Sunday session to Thursday", "sun", "thu"),
        ("pindahin ke kamis dari hari minggu", "sun", "thu"),
        ("Thursday instead of Sunday", "sun", "thu"),
        ("tukar sabtu pagi dengan kamis", "sat", "thu"),
        ("reschedule mentoring sabtu pagi", "sat", None),
        ("pindah ke kamis soalnya sabtu pagi ada acara", "sat", "thu"),
        ("pindahin bookingku asal jangan sabtu", None, "thu sun"),
    ],
)
def test_a_move_has_an_old_and_a_new_time(text, old, new):
    move, any_time = move_in(text, MONDAY, [STARTS["sat"]]), " ".join(STARTS)

    assert asks_to_move(text)
    assert (fits(move.old, is_missed=True), fits(move.new)) == (old or any_time, new or any_time)


@pytest.mark.parametrize(
    "text",
    [
        "booking kamis buat bahas ganti logo",
        "booking sabtu, mau tanya cara ubah jadwal posting",
        "batalin booking, aku pindah kota",
    ],
)
def test_other_changes_are_no_move(text):
    assert not asks_to_move(text)


WORDS = ["ke", "dari", "jangan", "ga bisa", "sabtu", "depan", "pagi ini", "jam", "99", ",", "atau"]


@given(st.lists(st.sampled_from(WORDS), max_size=60))
def test_any_words_are_read_and_name_no_time_that_was_not_said(words):
    move = move_in(" ".join(words), MONDAY, list(STARTS.values()))

    for side in (move.old, move.new):
        assert period_in(side, MONDAY).weekdays <= ({5} if "sabtu" in words else set())
