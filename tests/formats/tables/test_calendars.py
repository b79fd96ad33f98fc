"""The expected dates were worked out from each file's text, without the calendar libraries."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest

from formats.base.errors import ImportRefused
from tests.formats.tables.files import calendar, events, span, spans
from tests.paths import DATA

REAL = DATA / "files" / "ics"
WEEKLY = "UID:a|SUMMARY:Kelas|DTSTART;TZID=Asia/Jakarta:20270503T190000|DURATION:PT1H"

needs_real_files = pytest.mark.skipif(not REAL.exists(), reason="the shared calendars are not here")


def every(step, first, last, but=()):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    days = (first + timedelta(n) for n in range(0, (last - first).days + 1, step))
    return [str(each) for each in days if str(each) not in but]


def at(hours, *days):
    return [f"{each} {hours}" for each in days]


def school():
    """Read on 1 January 2021, so the endless series run for 366 days from then."""

    def weekly(first, *but):
        return every(7, f"2020-{first}", "2022-01-02", [f"2020-{each}" for each in but])

    september = ["2020-09-15", "2020-09-17", "2020-09-18", "2020-09-21", "2020-09-22"]
    return [
        *at("08:15-08:30", *september, "2020-11-13", *weekly("11-16"), *weekly("11-17")),
        *at("08:15-08:30", *weekly("11-19", "11-26"), *weekly("11-20", "11-27")),
        *at("10:15-10:30", *weekly("09-25", "10-23", "11-27"), *weekly("09-28")),
        *at("10:15-10:30", *weekly("09-29"), *weekly("10-01", "11-12", "11-26")),
        *at("12:30-12:45", *weekly("11-09"), *weekly("11-06", "11-06", "11-27")),
        *at("12:30-12:45", *weekly("11-05", "11-12", "11-26"), *weekly("11-03")),
        *at("14:15-14:30", *weekly("09-25", "10-23", "11-06", "11-27"), *weekly("11-03")),
    ]


MOVED_BINS = {"2020-04-16": "2020-04-17", "2020-05-28": "2020-05-29", "2020-09-03": "2020-09-04"}
EXPECTED = {
    "exchange-exdate": ("Europe/Berlin", at("14:00-14:30", "2020-04-26", "2020-04-28")),
    # Each series ends at 23:00 UTC, which in a British summer is its last Thursday's midnight.
    "exchange-overrides": (
        "Asia/Jakarta",
        at("00:00-00:00", *(MOVED_BINS.get(d, d) for d in every(7, "2020-04-02", "2020-09-24"))),
    ),
    "google-exdate-and-override": (
        "America/Los_Angeles",
        at("18:30-19:30", "2014-08-01")
        + at("19:00-20:00", *(f"{year}-08-01" for year in (2015, 2017, 2018, 2019, 2020, 2021))),
    ),
    "google-moved": (
        "Australia/Sydney",
        at("14:00-15:00", "2023-08-08", "2023-08-14", "2023-08-22")
        + at("00:00-00:00", "2023-08-10", "2023-08-16", "2023-08-24"),
    ),
    "google-school-exdates": ("America/Chicago", school()),
    "google-x-wr-timezone": (
        "America/New_York",
        ["2021-12-22 12:00-13:00", "2021-12-22 21:00-22:00"],
    ),
    "sabredav-two-deleted": (
        "Europe/Berlin",
        at("00:30-01:00", *every(7, "2019-03-04", "2019-04-22", ["2019-03-11", "2019-03-25"])),
    ),
    "thunderbird-moved": (
        "Europe/Berlin",
        at("02:00-03:00", "2019-03-07", "2019-03-10")
        + at("01:00-02:00", "2019-03-08")
        + at("03:00-04:00", "2019-03-09")
        + at("04:00-05:00", "2019-03-18", "2019-03-19", "2019-03-20"),
    ),
}


@needs_real_files
@pytest.mark.parametrize("name", EXPECTED)
def test_real_calendar_gives_its_occurrences(name):
    zone, expected = EXPECTED[name]
    found = events((REAL / f"{name}.ics").read_bytes(), zone=ZoneInfo(zone), today=date(2021, 1, 1))
    assert [span(each, ZoneInfo(zone)) for each in found] == sorted(expected)
    assert len({each.key for each in found}) == len(found)


@needs_real_files
def test_every_real_calendar_is_checked():
    assert {each.stem for each in REAL.glob("*.ics")} == set(EXPECTED)


def test_series_honours_its_exceptions():
    content = calendar(
        f"{WEEKLY}|RRULE:FREQ=WEEKLY;COUNT=4|EXDATE:20270510T120000Z",
        "UID:a|SUMMARY:Pindah|RECURRENCE-ID:20270517T120000Z|DTSTART:20270518T130000Z",
        "UID:a|RECURRENCE-ID:20270524T120000Z|DTSTART:20270524T120000Z|STATUS:CANCELLED",
    )
    assert [(span(each), each.is_cancelled) for each in events(content)] == [
        ("2027-05-03 19:00-20:00", False),
        ("2027-05-18 20:00-21:00", False),
        ("2027-05-24 19:00-20:00", True),
    ]


@pytest.mark.parametrize(
    ("start", "head"),
    [
        (":20270515T143000", ""),
        (":20270515T153000", "X-WR-TIMEZONE:Asia/Makassar"),
        (";TZID=SE Asia Standard Time:20270515T143000", ""),
        (";TZID=WIT:20270515T163000", ""),
    ],
)
def test_zone_is_found_wherever_it_is_stated(start, head):
    content = calendar(f"SUMMARY:A|DTSTART{start}", head=head)
    assert spans(content) == spans(content.decode().encode("utf-16")) == ["2027-05-15 14:30-15:30"]


@pytest.mark.parametrize("name", ["Customized Time Zone", "(UTC+07:00) Bangkok, Jakarta"])
def test_one_calendar_s_own_zone_does_not_leak_into_the_next(name):
    escaped = name.replace(",", "\\,")
    for offset, hours in [("+0800", "13:00-14:00"), ("+0900", "12:00-13:00")]:
        rule = f"DTSTART:16010101T000000|TZOFFSETFROM:{offset}|TZOFFSETTO:{offset}"
        head = f"BEGIN:VTIMEZONE|TZID:{escaped}|BEGIN:STANDARD|{rule}|END:STANDARD|END:VTIMEZONE"
        content = calendar(f'SUMMARY:A|DTSTART;TZID="{name}":20270515T140000', head=head)
        assert spans(content) == [f"2027-05-15 {hours}"]


def test_description_may_give_mentor_and_capacity():
    stated = "DESCRIPTION:<b>Bawa laptop</b><br>Mentor: Guru<br>Kuota: 4"
    [event] = events(calendar(f"{WEEKLY}|{stated}|LOCATION:https://example.com/ruang"))
    assert (event.mentor, event.capacity, event.place) == ("Guru", 4, "")
    assert event.link == "https://example.com/ruang"
    assert event.description.startswith("Bawa laptop\n")


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("SUMMARY:A", "“A”: Its DTSTART is missing"),
        ("SUMMARY:A|DTSTART:besok", "DTSTART"),
        ("SUMMARY:A|DTSTART;TZID=Bulan:20270515T143000", "“Bulan” is not known"),
        ("SUMMARY:A|DTSTART:20270515T143000|DTEND:20270514T143000", "must come after"),
        (f"{WEEKLY}|RRULE:FREQ=SECONDLY", "too often"),
        (f"{WEEKLY}|RRULE:FREQ=DAILY;INTERVAL=0", "can't be read"),
        (f"{WEEKLY}|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "no further date"),
        (f"{WEEKLY}|RRULE:FREQ=DAILY;COUNT=999999", "more than 10000 dates"),
    ],
)
def test_wrong_event_is_refused_with_its_cause(event, cause):
    with pytest.raises(ImportRefused, match=cause):
        events(calendar(event))


def test_calendar_that_was_cut_short_is_refused():
    with pytest.raises(ImportRefused, match="cut short"):
        events(calendar(WEEKLY, WEEKLY)[:-40])
