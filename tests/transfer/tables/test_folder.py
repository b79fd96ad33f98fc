"""A course folder's glossary and schedule."""

import pytest

from courses.mentoring.bookings import book
from courses.models import GlossaryEntry, Lesson, Sentence, Slot
from formats.base.errors import ImportRefused
from formats.tables.glossary import read_glossary
from pandu.demo.seed import COURSE_FOLDER
from tests.courses.folders import write
from tests.formats.tables.files import calendar, table, workbook
from transfer.imports.pipeline import import_course

GLOSSARY = "term,definition\nCPC,Biaya per klik.\nCPM,Biaya per seribu tayangan.\n"
ROWS = [f"Sesi {day},Guru Tamu,{day}/05/2077,14.30,15.30,2" for day in (15, 16, 17)]


@pytest.fixture
def load(course, tmp_path):
    def load(files, path="", **options):
        root = write(tmp_path, {"a.md": "Isi.", **files})
        return "\n".join(import_course(root / path, "uji", **options).notes)

    return load


def glossary():
    return dict(GlossaryEntry.objects.values_list("term", "definition"))


def held():
    return [each.title for each in Slot.objects.filter(is_cancelled=False)]


def test_glossary_is_searchable_and_follows_its_file(load):
    assert "glossary.csv: 2 new" in load({"glossary.csv": GLOSSARY})
    assert Sentence.objects.get(text="Biaya per klik.").embedding is not None
    before = GlossaryEntry.objects.get(term="CPC").pk
    assert "2 unchanged" in load({})
    assert "removed: 1" in load({"glossary.csv": "istilah;arti\nCpc;Harga satu klik."})
    assert glossary() == {"Cpc": "Harga satu klik."}
    assert GlossaryEntry.objects.get().pk == before
    load({"glossary.csv": None})
    assert [each.text for each in Sentence.objects.all()] == ["Isi."]


def test_terms_written_in_the_admin_are_kept(load, course):
    load({"glossary.csv": GLOSSARY})
    for term, text in {"CPC": "Milikku.", "CPM": "Juga.", "CTR": "Baru."}.items():
        course.glossary.update_or_create(term=term, defaults={"definition": text})
    assert "CPC: kept “definition”" in load({"glossary.csv": "term,arti\nCPC,Lain."})
    assert glossary() == {"CPC": "Milikku.", "CPM": "Juga.", "CTR": "Baru."}
    load({}, overwrite=True)
    assert glossary() == {"CPC": "Lain.", "CTR": "Baru."}


def test_wrong_row_stops_the_whole_import(load):
    with pytest.raises(ImportRefused, match=r"schedule\.csv: Row 2, tanggal"):
        load({"glossary.csv": GLOSSARY, "schedule.csv": table("A,,31/02/2077,9.00,10.00,")})
    assert not Lesson.pages.exists()
    assert glossary() == {}


def test_empty_file_is_skipped_and_its_earlier_version_stays(load):
    load({"glossary.csv": GLOSSARY, "schedule.csv": table(*ROWS)})
    assert load({"glossary.csv": "", "schedule.csv": table()}).count("was skipped") == 2
    assert (len(glossary()), len(held())) == (2, 3)


def test_workbook_is_read_unless_its_export_lies_beside_it(load):
    load({"Glosarium.XLSX": workbook(["Istilah", "Definisi"], ["CTR", "Rasio klik."])})
    assert list(glossary()) == ["CTR"]
    assert "glossary.csv is read instead" in load({"glossary.csv": GLOSSARY})
    assert list(glossary()) == ["CPC", "CPM"]


def test_one_table_alone_removes_nothing(load):
    load({"glossary.csv": GLOSSARY, "schedule.csv": table(*ROWS)})
    load({"glossary.csv": "term,arti\nCTR,Rasio."}, path="glossary.csv")
    assert (len(glossary()), len(held())) == (3, 3)
    assert Lesson.objects.get().published


def test_slot_that_left_the_folder_is_cancelled_unless_it_is_booked(load, run, student):
    assert "“Guru Tamu” is not a mentor" in load({"schedule.csv": table(*ROWS)})
    run("import_schedule", table("Lain,,01/06/2077,9.00,10.00,", ROWS[0]), name=".schedule.csv")
    book(student, Slot.objects.get(title="Sesi 16").pk)
    assert "were kept (2): Sesi 16" in load({"schedule.csv": table(ROWS[0])})
    assert held() == ["Sesi 15", "Sesi 16", "Lain"]
    load({"schedule.csv": table(*ROWS)})
    assert Slot.objects.count() == len(held()) == 4


def test_table_and_calendar_go_to_the_named_cohort(load, course, cohort):
    course.cohorts.create(name="Nanti", starts_on="2077-01-01")
    events = ["SUMMARY:Sesi 15|DTSTART:20770515T143000", "SUMMARY:Kelas|DTSTART:20770520T190000"]
    load({"schedule.csv": table(ROWS[0]), "schedule.ics": calendar(*events)}, cohort=cohort.name)
    assert list(cohort.slots.values_list("title", "capacity")) == [("Sesi 15", 2), ("Kelas", None)]


def test_every_term_of_the_demo_glossary_is_taught_in_a_lesson():
    terms, notes = read_glossary((COURSE_FOLDER / "glossary.csv").read_bytes())
    lessons = " ".join(each.read_text() for each in COURSE_FOLDER.rglob("*.md"))
    assert notes == []
    assert [each.term for each in terms if f"**{each.term}**" not in lessons] == []
