import pytest

from courses.models import LikelyQuestion
from formats.base.errors import ImportRefused
from pandu.demo.seed import COURSE_FOLDER
from tests.formats.tables.files import workbook
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.pipeline import import_course
from transfer.tables import likely_questions

FILE = "likely-questions.csv"
LESSONS = {
    "m/pixel.md": "# Pixel\n\nPembuka.\n\n## Meta\n\n### Pasang\n\nTempel kodenya.",
    "m/roas.md": "# ROAS\n\n## Rumus\n\nDibagi biaya.\n\n## Contoh\n\nEmpat kali.",
}
ROWS = [
    ("m/pixel", "", "pixel itu apa?"),
    ("m/pixel", "Meta > Pasang", "kodenya ditaruh di mana?"),
    ("m/roas", "Rumus", "cara ngitung balik modal iklan"),
]


def table(*rows):
    return "\n".join(",".join(row) for row in [("lesson", "heading", "question"), *rows])


def stored(slug="kecil"):
    questions = LikelyQuestion.objects.filter(lesson__course__slug=slug).order_by("pk")
    return list(questions.values_list("lesson__key", "heading", "text"))


@pytest.fixture
def cut(monkeypatch):
    """The keys of the lessons that are cut again for their questions."""
    keys, index_lesson = [], likely_questions.index_lesson
    monkeypatch.setattr(
        likely_questions, "index_lesson", lambda each: (keys.append(each.key), index_lesson(each))
    )
    return keys


def test_second_import_changes_nothing(load, cut):
    first = load({**LESSONS, FILE: table(*ROWS, ROWS[0])})
    before = list(LikelyQuestion.objects.order_by("pk").values_list("pk"))
    assert (stored(), sorted(cut)) == (ROWS, ["m/pixel", "m/roas"])

    second = load({})

    assert first.notes == [f"{FILE}: 3 new, 0 unchanged, 0 removed."]
    assert second.notes == [f"{FILE}: 0 new, 3 unchanged, 0 removed."]
    assert list(LikelyQuestion.objects.order_by("pk").values_list("pk")) == before
    assert len(cut) == 2


def test_changed_row_leaves_the_others_and_their_lessons_alone(load, cut):
    load({**LESSONS, FILE: table(*ROWS)})
    kept = set(LikelyQuestion.objects.exclude(heading="").values_list("pk"))
    cut.clear()

    load({FILE: table(*ROWS[1:], new := ("m/pixel", "Meta", "pixel fb"))})

    assert (stored(), cut) == ([*ROWS[1:], new], ["m/pixel"])
    assert kept < set(LikelyQuestion.objects.values_list("pk"))


def test_file_alone_only_adds_and_a_folder_without_it_removes(load, tmp_path):
    load({**LESSONS, FILE: table(*ROWS[:2])})
    (tmp_path / FILE).write_text(table(ROWS[2]))
    import_course(tmp_path / FILE, "kecil")
    assert stored() == ROWS

    (tmp_path / FILE).unlink()

    assert load({}).notes == [f"{FILE}: 0 new, 0 unchanged, 3 removed."]
    assert stored() == []


def test_wrong_rows_are_reported_and_stop_nothing(load):
    kept = [("m/pixel", "Hilang", "satu"), ("m/pixel", "Hilang", "dua"), ("m/roas", "", "tiga")]
    unknown = [("m/tiada", "", "empat"), ("m/tiada", "", "lima")]
    broken = [("m/roas", "Rumus", ""), ("", "", "enam"), ("m/roas", "", "a" * 301)]
    broken += [("m/roas", "a" * 301, "tujuh"), ("m/roas", "", "satu, dua")]

    report = load({**LESSONS, FILE: table(*kept, *unknown, *broken)})

    assert stored() == kept
    whole = "Its questions count for the whole lesson."
    assert report.remarks[:2] == [
        f"{FILE}: Row 2: m/pixel has no section “Hilang”. {whole}",
        f"{FILE}: Row 4: m/roas has no text before its first heading. {whole}",
    ]
    assert [each.split()[2].strip(",:") for each in report.left_out] == [
        "7",
        "8",
        "9",
        "10",
        "11",
        "5",
    ]
    assert report.left_out[-1].endswith("does not name exactly one lesson. Rows skipped: 2.")


def test_longest_row_fits_in_the_database(load):
    wide = "".join(chr(0x20000 + number * 131) for number in range(300))
    load({**LESSONS, FILE: table(row := ("m/roas", wide, wide[::-1]))})
    assert stored() == [row]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (FILE, "Pelajaran;Bagian;Pertanyaan\r\nm/roas.md; Rumus ;apa, sih?\r\n".encode("utf-16")),
        (
            "Kemungkinan Pertanyaan.xlsx",
            workbook(
                ["Daftar"], ["Pertanyaan", "Subjudul", "Materi"], ["apa, sih?", "Rumus", "ROAS"]
            ),
        ),
    ],
    ids=["csv", "xlsx"],
)
def test_table_is_read_as_people_save_it(load, name, content):
    assert load({**LESSONS, name: content}).left_out == []
    assert stored() == [("m/roas", "Rumus", "apa, sih?")]


def test_preview_or_a_file_that_cannot_be_read_keeps_the_questions(load, cut):
    load({**LESSONS, FILE: table(*ROWS)})
    cut.clear()
    preview = load({FILE: table(ROWS[0])}, preview=True)
    assert [(e.removed, e.total) for e in preview.counts if e.label == "Likely questions"] == [
        (2, 1)
    ]
    assert load({FILE: ""}).left_out == [f"{FILE} was skipped. The file is empty."]
    with pytest.raises(ImportRefused, match=r"likely-questions\.csv: A column is missing"):
        load({FILE: "lesson,heading\nm/roas,Rumus"})
    assert (stored(), cut) == (ROWS, [])


def test_export_carries_them_as_text(load, tmp_path_factory):
    rows = [*ROWS, ("m/roas", "Contoh", "=1+1 itu apa"), ("m/roas", "Contoh", '"@a,-b ""c"""')]
    shipment = build_bundle(load({**LESSONS, FILE: table(*rows)}).course)
    write_folder(shipment, folder := tmp_path_factory.mktemp("export"))

    copy = import_course(folder, "salinan").course

    assert "m/roas,Contoh,\u200b=1+1 itu apa" in shipment.files[FILE].decode()
    assert stored("salinan") == stored()
    assert stored()[-1][2] == '@a,-b "c"'
    assert build_bundle(copy).files[FILE] == shipment.files[FILE]


def test_every_row_of_the_demo_finds_its_section(db):
    notes = import_course(COURSE_FOLDER, "demo", preview=True).notes
    rows = len((COURSE_FOLDER / FILE).read_text().splitlines()) - 1
    assert [each for each in notes if FILE in each] == [
        f"{FILE}: {rows} new, 0 unchanged, 0 removed."
    ]
