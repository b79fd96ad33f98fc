"""A date or time that is written in any usual way is read back as it was."""

from contextlib import suppress
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.base.clocks import clocks, duration
from formats.base.dates import DateOrder, infer_date_order, split_date
from formats.base.values import BadValue

BULAN = "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember"
HARI = "Senin Selasa Rabu Kamis Jum'at Sabtu Minggu"

days = st.dates(date(2000, 1, 1), date(2099, 12, 31))
moments = st.times().map(lambda each: each.replace(second=0, microsecond=0))
cases = st.sampled_from([str, str.upper, str.lower, " {}\xa0".format])


def since_midnight(moment):
    return timedelta(hours=moment.hour, minutes=moment.minute)


@given(days, st.booleans(), cases)
def test_date_that_names_its_month_or_leads_with_its_year_needs_no_order(day, day_first, case):
    bulan, hari = BULAN.split()[day.month - 1], HARI.split()[day.weekday()]
    for text in (
        f"{day.day} {bulan} {day.year}",
        f"{hari}, {day:%d} {bulan[:3]} {day.year}",
        f"{day:%d-%b-%y}",
        f"{day:%A, %B} {day.day}, {day.year}",
        f"{day:%Y-%m-%d}",
        f"{day.year}/{day.month}/{day.day}",
        str((day - date(1899, 12, 30)).days),
    ):
        assert split_date(case(text), DateOrder(day_first)) == (day, ""), text


@given(days, st.sampled_from("/-."), st.sampled_from(["%Y", "%y"]), st.sampled_from([1, 2]))
def test_numeric_date_follows_the_order(day, gap, year, width):
    d, m, y = f"{day.day:0{width}}", f"{day.month:0{width}}", day.strftime(year)
    assert split_date(gap.join([d, m, y]), DateOrder(day_first=True)) == (day, "")
    assert split_date(gap.join([m, d, y]), DateOrder(day_first=False)) == (day, "")


@given(st.lists(days, min_size=1, max_size=6))
def test_table_in_its_language_s_order_is_never_turned_round(dates):
    assert infer_date_order([f"{each:%d/%m/%Y}" for each in dates], "id").day_first
    assert not infer_date_order([f"{each:%m/%d/%Y}" for each in dates], "en").day_first


def test_one_slip_does_not_turn_an_indonesian_table_round():
    assert infer_date_order(["03/05/2027", "10/05/2027", "05/17/2027"], "id").day_first


@given(moments, cases)
def test_time_is_read_back(moment, case):
    for form in ("%H.%M", "%-H:%M", "%H:%M:%S", "%H.%M.%S", "pukul %H.%M", "%-I:%M %p", "%I.%M%p"):
        text = moment.strftime(form)
        assert [each.since_midnight for each in clocks(case(text))] == [since_midnight(moment)], (
            text
        )


@given(moments)
def test_time_that_a_spreadsheet_took_for_a_number_is_right_or_refused(moment):
    as_decimal = f"{float(f'{moment:%H.%M}'):g}"
    as_fraction = f"{since_midnight(moment) / timedelta(days=1):.15g}"
    for text in (as_decimal, as_decimal.replace(".", ","), as_fraction):
        with suppress(BadValue):
            assert clocks(text)[0].since_midnight == since_midnight(moment), text


@given(moments, moments, st.sampled_from(["-", " – ", " s/d ", " sampai "]), st.integers(0, 2))
def test_range_gives_both_ends_its_zone(start, end, to, east):
    found = clocks(f"{start:%H.%M}{to}{end:%H.%M} {['WIB', 'WITA', 'WIT'][east]}")
    assert [each.since_midnight for each in found] == [since_midnight(start), since_midnight(end)]
    offsets = {datetime(2027, 5, 15, tzinfo=each.zone).utcoffset() for each in found}
    assert offsets == {timedelta(hours=7 + east)}


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("jam 7 malam", [19]),
        ("11 siang", [11]),
        ("1 siang", [13]),
        ("2-4 sore", [14, 16]),
        ("11:00-1:00 PM", [11, 13]),
        ("19.00 - selesai", [19]),
        ("1.9E+01", [19]),
    ],
)
def test_spoken_times(text, hours):
    assert [each.since_midnight for each in clocks(text)] == [timedelta(hours=n) for n in hours]


WORDS = [*"0123456789", "14", "2027", *"/-.:, +", "mei", "pm", "wita", "gmt", "t", "z", "jam", "²"]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_possible_value_or_a_cause(text):
    with suppress(BadValue):
        assert 2000 <= split_date(text, DateOrder(day_first=True))[0].year < 2100
    with suppress(BadValue):
        assert all(timedelta(0) <= each.since_midnight <= timedelta(1) for each in clocks(text))
    with suppress(BadValue):
        assert duration(text) > timedelta(0)
