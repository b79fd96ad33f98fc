from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection

from courses.mentoring.bookings import book
from courses.mentoring.slots import cancel_slots, save_slot
from courses.models import Role, Slot, User
from tests.conftest import enrol
from tests.formats.tables.files import HEADER, calendar, span, table
from transfer.imports.edits import EditMerger
from transfer.tables.schedule import import_schedule

FIRST = "Konsultasi,Example mentor,15/05/2077,14.30,15.30,2"
SECOND = "Konsultasi,Example mentor,22/05/2077,14.30,15.30,2"
SERIES = "UID:a|SUMMARY:Kelas|DTSTART;TZID=Asia/Jakarta:20770503T190000|RRULE:FREQ=WEEKLY;COUNT=3"


@pytest.fixture
def load(run):
    def load(*rows, header=HEADER, **options):
        return run("import_schedule", table(*rows, header=header), **options)

    return load


@pytest.fixture
def load_calendar(run):
    return lambda *events: run("import_schedule", calendar(*events), "kalender.ics")


def held():
    return [span(each) for each in Slot.objects.filter(is_cancelled=False)]


def test_importing_twice_duplicates_nothing(load, mentor):
    rows = [FIRST, f"Kelas,{mentor.email.upper()},16 Mei 2077,20.00 WITA,21.00,"]
    assert "2 new" in load(*rows)
    assert "0 new, 0 changed, 2 unchanged" in load(*reversed(rows), name="salinan.csv")
    assert held() == ["2077-05-15 14:30-15:30", "2077-05-16 19:00-20:00"]
    assert [(each.mentor, each.capacity) for each in Slot.objects.all()] == [
        (mentor, 2),
        (mentor, None),
    ]


def test_two_imports_at_once_duplicate_nothing(transactional_db, cohort):
    def load(_number):
        try:
            return import_schedule(table(FIRST, SECOND), "a.csv", cohort, EditMerger(False, []))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(len(each.changes) for each in pool.map(load, range(4))) == 2
    assert Slot.objects.count() == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Konsultasi", "Bedah iklan"),
        ("Example mentor", "Example editor"),
        ("15/05", "17/05"),
        ("14.30,15.30", "19.00,20.00"),
        ("15.30,2", "16.00,9"),
    ],
)
def test_changed_row_keeps_its_slot_and_booking(load, student, mentor, editor, inbox, old, new):
    load(FIRST, SECOND)
    booking = book(student, Slot.objects.first().pk)
    inbox.take()
    assert "0 new, 1 changed, 1 unchanged" in load(FIRST.replace(old, new), SECOND, name="baru.csv")
    assert Slot.objects.first().bookings.held().get() == booking
    assert sum(student.email in each["To"] for each in inbox.take()) == 1
    assert "2 unchanged" in load(FIRST.replace(old, new), SECOND)


def test_another_file_adds_slots_and_moves_none(load, mentor):
    load(FIRST)
    assert "1 new" in load(SECOND, name="pekan-2.csv")
    assert "1 new" in load(FIRST.replace("Example mentor", "Tamu"), name="tamu.csv")
    assert Slot.objects.count() == 3


def test_slot_that_has_taken_place_stays_on_its_day(load):
    load(FIRST.replace("2077", "2020"))
    assert "1 new" in load(FIRST)
    assert len(held()) == 2


def test_slot_that_was_made_on_the_site_is_not_doubled(load, mentor):
    load(FIRST)
    Slot.objects.update(key="", imported={})
    assert "1 unchanged" in load(FIRST)


def test_row_that_is_gone_is_kept_and_reported(load):
    load(FIRST, SECOND)
    assert "no longer in the file were kept (1): Konsultasi (Saturday, 22 May" in load(FIRST)
    assert len(held()) == 2


def test_status_cancels_a_slot_and_brings_it_back(load):
    header = f"{HEADER},status"
    load(FIRST, f"{SECOND},batal", header=header)
    assert Slot.objects.count() == 1
    assert "1 cancelled" in load(f"{FIRST},Batal", header=header)
    assert held() == []
    load(FIRST)
    assert len(held()) == 1


def test_edits_on_the_site_are_kept_unless_overwritten(load, mentor):
    load(FIRST, SECOND)
    moved, off = Slot.objects.all()
    moved.ends_at, moved.link = moved.ends_at + timedelta(hours=1), "https://example.com/ruang"
    save_slot(moved)
    cancel_slots([off])
    output = load(FIRST.replace("15/05", "16/05"), SECOND)
    assert "kept “time”" in output
    assert "kept “cancelled”" in output
    assert held() == ["2077-05-15 14:30-16:30"]
    load(FIRST.replace("15/05", "16/05"), SECOND, overwrite=True)
    assert held() == ["2077-05-16 14:30-15:30", "2077-05-22 14:30-15:30"]
    assert Slot.objects.first().link == moved.link


def test_fault_found_while_saving_names_its_row_and_changes_nothing(
    load, student, classmate, inbox
):
    load(FIRST)
    for each in (student, classmate):
        book(each, Slot.objects.get().pk)
    inbox.take()
    with pytest.raises(CommandError, match="Row 3: The capacity can’t be below"):
        load(SECOND, FIRST.replace("15.30,2", "16.00,1"))
    assert held() == ["2077-05-15 14:30-15:30"]
    assert inbox.take() == []


@pytest.mark.parametrize("name", ["GURU  contoh", "Kak Guru", '"Dr. Guru Contoh, S.Kom., MM"'])
def test_mentor_is_found_by_name(load, mentor, name):
    User.objects.update(name="Guru Contoh")
    load(FIRST.replace("Example mentor", name))
    assert Slot.objects.get().mentor == mentor


def test_name_that_fits_two_mentors_is_refused(load, course, mentor):
    enrol("second", course, Role.MENTOR)
    with pytest.raises(CommandError, match="Row 2: “Example” may be any of"):
        load(FIRST.replace("Example mentor", "Example"))


def test_schedule_makes_no_mentor_of_a_student_or_an_outsider(load, student, outsider):
    load(FIRST.replace("Example mentor", student.email), SECOND.replace("mentor", "outsider"))
    assert list(Slot.objects.values_list("mentor", "description")) == [
        (None, ""),
        (None, "Mentor: Example outsider"),
    ]


@pytest.mark.parametrize("by_roster", [True, False])
def test_slots_wait_for_a_mentor_who_has_no_account(load, run, course, by_roster):
    assert "not a mentor of this cohort yet" in load(FIRST)
    if by_roster:
        run("import_roster", b"name,email,role\nExample Mentor,mentor@example.com,mentor")
    else:
        enrol("mentor", course, Role.MENTOR)
        load(FIRST)
    slot = Slot.objects.get()
    assert (slot.mentor.email, slot.description) == ("mentor@example.com", "")
    assert load(FIRST).count("\n") == 1


def test_schedule_goes_to_the_newest_cohort_unless_one_is_named(load, course, cohort):
    newer = course.cohorts.create(name="Juni", starts_on=cohort.starts_on + timedelta(30))
    load(FIRST)
    load(FIRST, SECOND, cohort=cohort.name)
    assert (newer.slots.count(), cohort.slots.count()) == (1, 2)


def test_series_that_moves_keeps_its_slots_and_sends_one_mail(load_calendar, student, inbox):
    load_calendar(SERIES)
    before = set(Slot.objects.all())
    assert "3 changed" in load_calendar(SERIES.replace("T19", "T20"))
    assert set(Slot.objects.all()) == before
    assert len(inbox.take()) == 1


def test_date_that_left_its_series_is_cancelled_not_moved(load_calendar):
    load_calendar(SERIES)
    longer = SERIES.replace("COUNT=3", "COUNT=4") + "|EXDATE:20770510T120000Z"
    assert "1 new, 0 changed, 2 unchanged, 1 cancelled" in load_calendar(longer)
    assert [each[5:10] for each in held()] == ["05-03", "05-17", "05-24"]


def test_series_that_was_split_keeps_its_slots(load_calendar):
    load_calendar(SERIES)
    rest = SERIES.replace("UID:a", "UID:a_R").replace("0503T19", "0510T08").replace("=3", "=2")
    assert "0 new, 2 changed, 1 unchanged." in load_calendar(SERIES.replace("=3", "=1"), rest)
