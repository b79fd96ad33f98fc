"""Tables as people save them."""

import re
import zipfile
from contextlib import suppress
from datetime import date, datetime, time
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.base.errors import ImportRefused, UnreadableFile
from formats.tables.glossary import read_glossary
from formats.tables.roster import MAX_PEOPLE, read_roster
from formats.tables.schedule import read_schedule
from tests.formats.tables.files import HEADER, JAKARTA, events, spans, table, workbook
from tests.paths import DATA

OFFICE = DATA / "files" / "office"
ROSTER = "name,email,role\nSiswa Kafé,siswa@example.com,student\nGuru,guru@example.com,mentor\n"
PEOPLE = [("Siswa Kafé", "siswa@example.com", "student"), ("Guru", "guru@example.com", "mentor")]
CELLS = [line.split(",") for line in ROSTER.splitlines()]

SAVED = {
    "semicolons": ROSTER.replace(",", ";").encode(),
    "sep line": ("sep=;\n" + ROSTER.replace(",", ";")).encode(),
    "unicode text": ROSTER.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": ROSTER.encode("cp1252"),
    "bom and old mac lines": ROSTER.replace("\n", "\r").encode("utf-8-sig"),
    "title and gaps": ("Daftar nama, 2027\n\n" + ROSTER.replace("\n", "\n,,\n")).encode(),
    "indonesian": ROSTER.replace("name,email,role", "NAMA, Surel ,Peran")
    .replace("student", "Siswa.")
    .encode(),
    "form headings": ROSTER.replace("name,email", "Nama Lengkap,Alamat e-mail (aktif)").encode(),
    "pasted addresses": ROSTER.replace("siswa@", "\xa0mailto:Siswa\u200b@").encode(),
    "total": (ROSTER + "Total,2\n").encode(),
    "repeated row": (ROSTER + "Guru,GURU@example.com,mentor\n").encode(),
    "xlsx": workbook(["Daftar"], [], *[[None, *row] for row in CELLS]),
    "csv in column A": workbook(*[[line] for line in ROSTER.splitlines()]),
}


@pytest.mark.parametrize("form", SAVED)
def test_roster_reads_the_same_however_it_was_saved(form):
    people, _notes = read_roster(SAVED[form])
    assert [(each.name, each.email, each.role) for each in people] == PEOPLE


def test_split_name_is_joined_and_other_columns_are_reported():
    content = table("Siswa,Ma’ruf,a@example.com,0812", header="First name,Last name,Email,HP")
    [person], notes = read_roster(content)
    assert person.name == "Siswa Ma'ruf"
    assert notes == ["Columns that were not read: HP."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,email\n\nA,bukan\nB,\n", r"Row 3, email, “bukan”: Write one.*\nRow 4, email: This"),
        ("name,email,role\nA,a@example.com,admin", "Row 2, role, “admin”: Write student"),
        ("name,email\nA,a@example.com\nB,a@example.com", "Row 3.*Row 2 has this address"),
        ("name,phone\nA,1", "A column is missing: “email / surel”"),
        ("email,Email\na@example.com,b@example.com", "two columns are named"),
        ('name,email\n"A,a@example.com\nB,b@example.com', "Row 2: a quotation mark"),
        ("email,name\na@example.com,A, S.Kom", "Row 2 has more cells"),
        ("name,email\n#REF!,a@example.com", "Row 2, name.*formula"),
        ("email\n" + "x\n" * 40, "Row 31.*\n… and 10 more"),
        pytest.param("email\n" + "x\n" * (MAX_PEOPLE + 1), "more than 2000 rows", id="long"),
        ("%PDF-1.7", "Save it as .xlsx or .csv"),
        ("PK\x03\x04 cut short", "Save it as .xlsx or .csv"),
    ],
)
def test_wrong_roster_is_refused_with_row_and_cause(text, cause):
    with pytest.raises(ImportRefused, match=cause):
        read_roster(text.encode())


def test_workbook_that_unpacks_to_too_much_is_refused():
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21 * 1024 * 1024))
    with pytest.raises(ImportRefused, match="20 MB"):
        read_roster(content.getvalue())


@pytest.mark.skipif(not OFFICE.exists(), reason="the shared office files are not here")
@pytest.mark.parametrize("name", ["excel.xlsx", "libreoffice-titled-table.xlsx"])
def test_real_workbook_of_something_else_is_refused_for_its_columns(name):
    with pytest.raises(ImportRefused, match="A column is missing"):
        read_roster((OFFICE / name).read_bytes())


def test_definition_keeps_its_separators_quotes_and_lines():
    [term], _notes = read_glossary(b'Istilah;Arti\nCPC;"Satu; ""dua"", tiga\r\nempat\0"')
    assert (term.term, term.definition) == ("CPC", 'Satu; "dua", tiga\nempat')


def test_term_with_two_definitions_is_refused():
    with pytest.raises(ImportRefused, match=r"Row 3.*Row 2 has this term"):
        read_glossary(b"term,definition\nCPC,Satu\ncpc,Dua")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (HEADER, "A,,15/05/2027,14.30,16.00,5"),
        (HEADER, 'A,,"Sabtu, 15 Mei 2027",15.30 WITA,17.00,5 orang'),
        (HEADER, "A,,15-May-27,2:30 PM,4 PM,5.0"),
        (HEADER, "A,,46522,14.3,16,5"),
        (HEADER, "A,,2027-05-15 00:00:00,14.30.00,16.00.00,5"),
        ("Topik,Hari/Tanggal,Waktu (WIT)", "A,15 Mei 2027,16.30 s/d 18.00"),
        ("title,start,end", "A,2027-05-15T07:30:00Z,2027-05-15T16:00:00+07:00"),
        ("title,date,time,duration,time zone", 'A,15.05.2027,15:30,"1,5 jam",Asia/Makassar'),
    ],
)
def test_one_slot_written_in_many_ways(header, row):
    assert spans(table(row, header=header)) == ["2027-05-15 14:30-16:00"]


def test_workbook_gives_its_dates_times_and_merged_cells():
    content = workbook(
        HEADER.split(","),
        ["A", "Guru", date(2027, 5, 3), time(14, 29, 59, 900_000), 16.3, 10_000.0],
        ["B", None, None, time(19), time(20), None],
        merged=["B2:B3", "C2:C3"],
    )
    assert spans(content, language="en") == ["2027-05-03 14:30-16:30", "2027-05-03 19:00-20:00"]
    assert [(e.mentor, e.capacity) for e in events(content)] == [("Guru", 10_000), ("Guru", None)]


def test_dates_that_excel_half_converted_are_refused():
    swapped = datetime.fromisoformat("2027-03-05")
    rows = [["A", "", day, "14.30", "15.30"] for day in (swapped, "15/05/2027")]
    with pytest.raises(ImportRefused, match=r"Row 2.*swapped day and month"):
        events(workbook(HEADER.split(","), *rows))


@pytest.mark.parametrize(("language", "day"), [("id", "2027-05-03"), ("en", "2027-03-05")])
def test_language_settles_day_and_month(language, day):
    assert spans(table("A,,03/05/2027,9.00,10.00,"), language=language) == [f"{day} 09:00-10:00"]


@pytest.mark.parametrize(
    ("written", "language", "taken"),
    [
        ("03/05/2027", "id", ["3 May 2027"]),
        ("03/05/2027", "en", ["5 March 2027"]),
        ("05/05/2027", "en", []),
        ("2027-03-05", "id", []),
    ],
)
def test_date_that_fits_both_orders_is_reported_as_it_was_read(written, language, taken):
    content = table(f"A,,{written},9.00,10.00,")
    notes = read_schedule(content, language, JAKARTA, date(2027, 1, 1)).notes
    assert re.findall(r"read as ([\w ]+)", " ".join(notes)) == taken


def test_table_that_shows_the_other_order_is_read_so_with_a_note():
    content = table("A,,03/05/2027,9.00,10.00,", "A,,15/05/2027,9.00,10.00,")
    schedule = read_schedule(content, "en", JAKARTA, date(2027, 1, 1))
    assert [each.starts_at.month for each in schedule.events] == [5, 5]
    assert "day first" in schedule.notes[0]


def test_slot_may_run_past_midnight():
    [event] = events(table("A,,15/05/2027,23.00,00.30,"))
    assert (event.ends_at - event.starts_at).total_seconds() == 90 * 60


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("31/02/2027,14.30,16.00,5", "tanggal, “31/02/2027”: There is no such date"),
        ("05/16/2027,14.30,16.00,5", "tanggal.*The day comes before the month"),
        ("15 Mei,14.30,16.00,5", "tanggal.*with its year"),
        ("Senin 15 Mei 2027,14.30,16.00,5", "tanggal.*This date is a Saturday"),
        ("15/05/2027,14.5,16.00,5", "mulai.*two ways"),
        ("15/05/2027,25.00,26.00,5", "mulai.*no such time"),
        ("15/05/2027,,16.00,5", "mulai: The starting time is missing"),
        ("15/05/2027,14.30,13.00,5", "selesai.*must come after"),
        ("15/05/2027,14.30,16.00,0", "kuota.*from 1 to 10000"),
        ("15/05/2027,14.30,16.00,10001", "kuota.*from 1 to 10000"),
        ("15/05/2027,14.30,16.00,2.5", "kuota.*whole number"),
        ("20/05/2027,09.00,11.00,5", "judul.*same slot with other details"),
    ],
)
def test_wrong_slot_is_refused_with_row_and_cause(row, cause):
    with pytest.raises(ImportRefused, match=f"Row 3, {cause}"):
        events(table("A,,20/05/2027,09.00,10.00,5", f"A,,{row}"))


PIECES = [*',;\t"\n\0 -/.:', "A", "15", "05", "2027", "Mei", "14.30", "WITA", "a@example.com", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.binary(max_size=8))
def test_any_file_is_read_or_refused(text, noise):
    for read, header in [(events, HEADER), (read_roster, "email"), (read_glossary, "term,arti")]:
        with suppress(ImportRefused, UnreadableFile):
            assert read(table(text, header=header) + noise) is not None


@pytest.mark.parametrize(
    "table",
    [
        "No,Nama Lengkap dan Gelar,E-mail\n1,Sari Contoh,s@example.com",
        "Nama lengkap orang tua,Nama,E-mail\nBudi,Sari Contoh,s@example.com",
        "Nama depan,Nama akhir,Alamat surel\nSari,Contoh,s@example.com",
    ],
)
def test_roster_gives_the_whole_name(table):
    assert [person.name for person in read_roster(table.encode())[0]] == ["Sari Contoh"]
