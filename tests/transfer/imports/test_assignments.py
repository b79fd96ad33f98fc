"""Assignments from a course folder, Moodle and Canvas, and back out."""

from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.rubrics import Criterion, Level, Rubric
from courses.completion import complete_modules_in, record_read
from courses.models import Assignment, Course, Lesson, Module, Passage
from courses.progress.overview import overview
from formats.base.errors import ImportRefused
from formats.base.settings import split_front_matter
from formats.base.tree import FileTree
from formats.folder import assignments
from formats.folder.lessons import read_lesson
from formats.packages.moodle import activities
from tests.conftest import enrol
from tests.formats.packages.reader import read
from tests.formats.packages.samples import FAR_AHEAD, Backup, manifest, resource, tags, zipped
from tests.transfer.folders import files_in, sample
from transfer.exports.bundle import with_front_matter
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.assignments import settings_of
from transfer.imports.pipeline import import_course

WIB = ZoneInfo("Asia/Jakarta")
FILE = """---
title: Rencana iklan
due: 2027-10-21 21:00          # or "day 14"
Batas akhir: hari 20 dan 2027-10-30
weight: 3
mentor_notes: Kuncinya: zebracorn.
attachments: contoh.txt
rubric:
  - criterion: Anggaran
    levels: {10: Dihitung, dari target CPA, 0: Tidak ada, 2.5: Ditebak}
---
Susun rencana iklan tujuh hari untuk usahamu.
"""


def levels(rubric):
    return {c.name: [(e.figure, e.description) for e in c.levels] for c in rubric.criteria}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def assert_round_trip(course, tmp_path):
    write_folder(build_bundle(course), first := tmp_path / "first")
    assert import_course(first, course.slug, preview=True).updated == []
    copy = import_course(first, "salinan").course
    write_folder(build_bundle(copy), second := tmp_path / "second")
    assert files_in(first) == files_in(second)
    there, here = (Assignment.objects.filter(course=e) for e in (course, copy))
    assert {e.key: settings_of(e) for e in there} == {e.key: settings_of(e) for e in here}
    return files_in(first)


def test_a_folders_assignment_comes_in_keeps_edits_and_goes_out(site, tmp_path):
    files = {"iklan/rencana.md": "Pelajaran.", "iklan/rencana.assignment.md": FILE}
    folder = write(tmp_path / "beriklan", files | {"iklan/contoh.txt": "Contoh"})
    report = import_course(folder, "iklan")

    row = Assignment.objects.get()
    assert (report.notes, report.course.lessons.count()) == ([], 2)
    assert (row.due_at, row.cutoff_day) == (datetime(2027, 10, 21, 21, tzinfo=WIB), 20)
    assert row.cutoff_at == datetime(2027, 10, 30, 23, 59, 59, tzinfo=WIB)
    assert (row.weight, row.pass_mark, row.is_required) == (3, 70, True)
    assert levels(row.rubric) == {
        "Anggaran": [("0", "Tidak ada"), ("2.5", "Ditebak"), ("10", "Dihitung, dari target CPA")]
    }
    indexed = str([*Passage.objects.filter(lesson=row).values(), *row.versions.values()])
    assert "zebracorn" in row.mentor_notes
    assert "tujuh hari" in indexed
    assert "zebracorn" not in indexed

    Assignment.objects.update(pass_mark=0)
    write(folder, {"iklan/rencana.assignment.md": FILE.replace("Ditebak", "Dikira")})
    report = import_course(folder, "iklan")
    row.refresh_from_db()
    assert (report.updated, len(report.kept)) == ([row.key], 1)
    assert (row.pass_mark, row.rubric.criteria[0].levels[1].description) == (0, "Dikira")
    assert "iklan/rencana.assignment.md" in assert_round_trip(report.course, tmp_path)


def test_a_lessons_file_that_is_renamed_keeps_its_row(site, tmp_path):
    folder = write(tmp_path / "kursus", {"iklan/rencana.md": "Susun rencana."})
    lesson = import_course(folder, "iklan").course.lessons.get()
    (folder / "iklan/rencana.md").rename(folder / "iklan/rencana.assignment.md")

    assert import_course(folder, "iklan").updated == [lesson.key]
    assert Assignment.objects.get().pk == Lesson.objects.get().pk == lesson.pk

    write(folder, {"iklan/rencana.md": "Pelajaran baru."})
    with pytest.raises(ImportRefused, match="iklan/rencana"):
        import_course(folder, "iklan")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.assignment.md.txt", FILE),
        ("a.assignment.md", f"# Rencana\n\n{FILE}"),
        ("a.assignment.md", FILE.removeprefix("---\n")),
        ("a.assignment.md", FILE.replace("---", "—").replace("mentor_notes", "Catatan mentor")),
    ],
    ids=["notepad", "heading", "unopened", "dashes"],
)
def test_notes_for_mentors_are_never_taken_for_the_text(site, tmp_path, name, text):
    with pytest.raises(ImportRefused, match=name):
        import_course(write(tmp_path / "kursus", {name: text, "b.md": "Pelajaran."}), "iklan")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("0: Nol, 10: ROAS di atas 2,5", {"0": "Nol", "10": "ROAS di atas 2,5"}),
        ("5: Rp 1,5 juta, 3 materi, 9: Ada", {"5": "Rp 1,5 juta, 3 materi", "9": "Ada"}),
        ("0: Nol, 2,5: Separuh, 5: Ada", {"0": "Nol", "2.5": "Separuh", "5": "Ada"}),
        ("0: Tahap 1,5: Tahap 2,9: ", {"0": "Tahap 1", "5": "Tahap 2", "9": ""}),
        ("0: Nol, 5: &a Ada, 9: *a", {"0": "Nol", "5": "Ada", "9": "Ada"}),
        ("0,5,10", {"0": "", "5": "", "10": ""}),
    ],
)
def test_a_comma_between_braces_makes_no_level(tmp_path, written, meant):
    text = f"---\nrubric:\n  - criterion: A\n    levels: {{{written}}}\n---\nIsi"
    file = write(tmp_path, {"a.assignment.md": text}) / "a.assignment.md"
    assert dict(levels(read_lesson(FileTree(tmp_path), file, WIB).assignment.rubric)["A"]) == meant


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("due: besok", "due"),
        ("due: day 9\ncutoff: day 8", "cut-off"),
        ("pass mark: 101", "pass_mark"),
        ("rubric: bagus", "rubric"),
        ("rubric: [{criterion: A}]", "criterion 1"),
        ("rubric: [{criterion: A, levels: {baik: 10}}]", "baik"),
        ("rubric: [{criterion: A, levels: {1: [a]}}]", "levels"),
        ("rubric: [{criterion: A, levels: {1: a, 1.0: b}}]", "same points"),
        ("rubric: [{criterion: A, levels: {0: a}}]", "more than 0"),
        ("rubric: [{levels: {1: a}}]", "name"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, setting, named):
    write(tmp_path, {"a.assignment.md": f"---\n{setting}\n---\nIsi"})
    with pytest.raises(ImportRefused, match=f"a.assignment.md.*{named}"):
        read_lesson(FileTree(tmp_path), tmp_path / "a.assignment.md", WIB)


TEXT = st.text("a1 :#,{}'\"-~\né", max_size=12).map(str.strip)
POINTS = st.integers(1, 100_000).map(lambda cents: Decimal(cents) / 100)
LEVELS = st.lists(
    st.builds(Level, POINTS, TEXT), min_size=1, max_size=3, unique_by=lambda e: e.points
)
NAME = TEXT.map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=60)
@given(st.lists(st.builds(Criterion, NAME, LEVELS, TEXT), max_size=3), TEXT)
def test_any_rubric_is_read_as_it_was_written(criteria, notes):
    stated = assignments.AssignmentSettings(rubric=Rubric(tuple(criteria)), mentor_notes=notes)
    text = with_front_matter(stated.front_matter("a", lambda *_: ""), "Isi").decode()
    assert assignments.read_assignment(split_front_matter("a", text)[0], WIB) == stated


def grading(method, inner, status=20):
    form = f"<definition>{tags(method=method, status=status)}<plugin>{inner}</plugin></definition>"
    area = f"{tags(activemethod=method)}<definitions>{form}</definitions>"
    return f"<areas><area>{area}</area></areas>"


def moodle_criterion(place, name, *pairs):
    rows = "".join(f"<level>{tags(score=score, definition=text)}</level>" for score, text in pairs)
    return (
        f"<criterion>{tags(sortorder=place, description=name)}<levels>{rows}</levels></criterion>"
    )


def moodle(tmp_path):
    made = Backup().section(1, 1, name="Dasar").section(2, 2, name="Lanjut")
    made.add("page", 1, "Awal", content="Awal.").add("page", 9, "Akhir", section=2, content="Z.")
    made.add("assign", 2, "Rencana", intro="Susun.", duedate=FAR_AHEAD, cutoffdate=FAR_AHEAD + 60)
    made.add("assign", 3, "Panduan", intro="Tulis.", duedate=1_400_000_000, section=2)
    rubric = moodle_criterion(2, "Gaya", ("0.00000", "Kaku"), ("0", "Datar"), ("2.50000", "<3"))
    rubric += moodle_criterion(1, "Anggaran\nPer hari", (10, "Ada"), (0, "Tidak"))
    guide = tags(shortname="Isi", descriptionmarkers="Rahasia", maxscore="2.00000")
    made.files |= {
        "activities/assign_2/grading.xml": grading("rubric", rubric),
        "activities/assign_2/grades.xml": f"<a><b>{tags(gradepass=12, grademax=20)}</b></a>",
        "activities/assign_3/grading.xml": grading(
            "guide", f"<guidecriterion>{guide}</guidecriterion>"
        ),
    }
    return made.save(tmp_path)


def test_a_moodle_assignment_that_was_a_lesson_keeps_progress_and_gates_nothing(
    site, tmp_path, monkeypatch
):
    with monkeypatch.context() as earlier:
        earlier.setitem(activities.READERS, "assign", lambda activity: [activity.page()])
        course = import_course(moodle(tmp_path), "moodle").course
    first, second = course.modules.all()
    second.prerequisites.add(first)
    reader, other = enrol("reader", course), enrol("other", course)
    page, lesson = first.lessons.all()
    record_read(reader, lesson)

    import_course(moodle(tmp_path), "moodle")

    row, guided = Assignment.objects.all()
    assert (row.pk, row.pass_mark, row.is_required, row.weight) == (lesson.pk, 60, False, 0)
    assert (row.due_at.timestamp(), row.cutoff_at.timestamp()) == (FAR_AHEAD, FAR_AHEAD + 60)
    assert list(levels(row.rubric).items()) == [
        ("Anggaran", [("0", "Tidak"), ("10", "Ada")]),
        ("Gaya", [("0", "Kaku / Datar"), ("2.5", "<3")]),
    ]
    assert (guided.due_at, guided.mentor_notes) == (None, "Isi: Rahasia")
    assert levels(guided.rubric) == {"Isi": [("0", ""), ("1", ""), ("2", "")]}
    record_read(other, page)
    assert not Module.objects.locked_for(other).exists()
    assert overview(other, course.cohorts.get()).modules[0].done == 1

    Assignment.objects.filter(pk=row.pk).update(is_required=True)
    complete_modules_in([course.pk])
    import_course(moodle(tmp_path), "moodle")
    second.prerequisites.add(first)
    record_read(reader, page)
    record_read(late := enrol("late", course), page)
    record_read(late, row)
    assert [Module.objects.locked_for(e).exists() for e in (reader, other, late)] == [
        False,
        False,
        True,
    ]
    assert overview(reader, course.cohorts.get()).modules[0].done == 2
    assert "assign-2.assignment.md" in assert_round_trip(Course.objects.get(), tmp_path)


def test_canvas_assignments_come_with_their_rubrics(tmp_path):
    rating = tags(description="Baik", points="5.0", long_description="Rapi &amp; jelas")
    ratings = (
        f"<rating>{rating}</rating><rating>{tags(description='Kosong', points='0.0')}</rating>"
    )
    criteria = (
        f"<criterion>{tags(description='Isi', points=5)}<ratings>{ratings}</ratings></criterion>"
    )
    criteria += f"<criterion>{tags(description='Sikap', ignore_for_scoring='true')}</criterion>"
    criteria = f"<criteria>{criteria}</criteria>"
    dates = tags(due_at="2090-01-01T10:00:00", lock_at="2090-01-03T10:00:00")
    own = f"<extensions><assignment>{tags(rubric_identifierref='hilang')}</assignment></extensions>"
    files = {
        "imsmanifest.xml": manifest(
            {"Dasar": ["a", "b"]},
            resource(
                "a", "a/a.html", "a/assignment_settings.xml", kind="learning-application-resource"
            ),
            resource("b", "b/assignment.xml", kind="assignment_xmlv1p0"),
        ),
        "a/a.html": "<p>Susun.</p>",
        "a/assignment_settings.xml": f"<a>{dates}{tags(rubric_identifierref='r')}</a>",
        "b/assignment.xml": f"<assignment>{tags(instructor_text='Rahasia')}{own}</assignment>",
        "course_settings/rubrics.xml": f'<a><rubric identifier="r">{criteria}</rubric></a>',
    }
    found = read(zipped(tmp_path / "a.imscc", files))

    first, second = (found.lessons[name].assignment for name in "ab")
    assert levels(first.rubric) == {"Isi": [("0", "Kosong"), ("5", "Baik: Rapi & jelas")]}
    assert (first.due_at, first.cutoff_at) == tuple(
        datetime(2090, 1, e, 10, tzinfo=UTC) for e in (1, 3)
    )
    assert (first.is_required, second.mentor_notes, second.rubric) == (False, "Rahasia", Rubric())
    assert "Rahasia" not in found.lessons["b"].body
    assert "Sikap" in found.notes


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("mbz/sample-course.mbz", 3),
        ("imscc/course-1.imscc", 2),
        ("imscc/canvas_cc_gem_course.imscc", 3),
    ],
)
def test_real_packages_give_their_assignments(name, count):
    assert sum(file.endswith(".assignment.md") for file in read(sample(name)).files) == count
