"""What a package kept shut becomes a prerequisite or a draft."""

import json
import re

import pytest
import yaml

from tests.formats.packages.reader import SAMPLES, read
from tests.formats.packages.samples import (
    FAR_AHEAD,
    SLOT,
    Backup,
    manifest,
    pdf,
    resource,
    tags,
    true_question,
    zipped,
)
from tests.formats.packages.test_cartridge import canvas_quiz, page
from tests.formats.quizzes.gift import read as read_upload

PAST = "2020-01-01T00:00:00"


def only_if(*rules, op="&"):
    return {"availability": json.dumps({"op": op, "c": rules})}


def done(activity, state=1):
    return {"type": "completion", "cm": activity, "e": state}


def grade(**bounds):
    return {"type": "grade", "id": 7, **bounds}


def course(**exam):
    """A section with a page (1), an assignment (2), a hidden page (3) and an exam (4)."""
    backup = Backup().section(1, 1, name="Dasar").add("page", 1, "Awal", content="Awal.")
    backup.add("assign", 2, "Tugas", intro="Buat.")
    backup.add("page", 3, "Lama", content="a", module={"visible": 0})
    backup.add("quiz", 4, "Ujian", SLOT, module={"completion": 2}, **exam)
    bank = f"<question_category><questions>{true_question(1, 'A')}</questions></question_category>"
    item = f'<grade_item id="7">{tags(gradepass=8, grademax=10)}</grade_item>'
    backup.files["questions.xml"] = f"<a>{bank}</a>"
    backup.files["activities/quiz_4/grades.xml"] = f"<a>{item}</a>"
    return backup


def prerequisites(found):
    files = (text for name, text in found.files.items() if name.endswith("/module.yml"))
    return {e["title"]: len(e["requires"]) for e in map(yaml.safe_load, files) if "requires" in e}


def drafts(found):
    return {title for title, lesson in found.lessons.items() if lesson.is_draft}


@pytest.mark.parametrize("is_on_section", [True, False])
@pytest.mark.parametrize(
    ("condition", "is_prerequisite"),
    [
        (only_if(done(1)), True),
        (only_if(done(4, 2)), True),
        (only_if(done(-1)), True),
        (only_if(grade(min=80)), True),
        (only_if(grade(min=90)), False),
        (only_if(grade(max=50)), False),
        (only_if(grade(min=50), op="!&"), False),
        (only_if(done(4, 3)), False),
        (only_if(done(2)), False),
        (only_if(done(3)), False),
        (only_if(done(99)), False),
        (only_if(done(1), {"type": "profile"}), False),
        (only_if({"type": "date", "d": "<", "t": 1000}), False),
        (only_if({"type": "date", "d": ">=", "t": 2 * FAR_AHEAD}), False),
    ],
)
def test_moodle_condition(tmp_path, condition, is_prerequisite, is_on_section):
    backup = course().section(2, 2, name="Kunci", **condition if is_on_section else {})
    backup.add(
        "page", 5, "Solusi", section=2, content="a", module={} if is_on_section else condition
    )
    found = read(backup.save(tmp_path))
    assert found.lessons["Solusi"].is_draft != is_prerequisite
    assert not is_prerequisite or prerequisites(found) == {"Kunci": 1}
    assert re.search("“(Kunci|Solusi)”", found.notes)


def test_solution_beside_its_quiz_is_a_draft_with_its_documents(tmp_path):
    link = '<a href="@@PLUGINFILE@@/kunci.pdf">kunci</a>'
    backup = course().add("page", 5, "Solusi", content=link, module=only_if(done(4)))
    backup.file(5, "mod_page", "content", "kunci.pdf", pdf("Jawabannya adalah tiga."))
    backup.section(2, 2, **only_if(done(5))).add("page", 6, "Lanjut", section=2, content="a")
    assert drafts(read(backup.save(tmp_path))) == {"Lama", "Solusi", "kunci", "Lanjut"}


def test_closed_exam_is_a_draft_and_so_is_what_waited_for_it(tmp_path):
    backup = course(timeclose=1000).section(2, 2, **only_if(done(4)))
    found = read(backup.add("page", 5, "Solusi", section=2, content="a").save(tmp_path))
    assert found.quizzes["Ujian"].settings["is_published"] is False
    assert drafts(found) == {"Lama", "Solusi"}


def test_sections_that_wait_for_each_other_make_no_circle(tmp_path):
    backup = Backup().section(1, 1, **only_if(done(2))).section(2, 2, **only_if(done(1)))
    backup.add("page", 1, "A", content="a").add("page", 2, "B", section=2, content="b")
    found = read(backup.save(tmp_path))
    assert (drafts(found), len(prerequisites(found))) == ({"A", "B"}, 1)


@pytest.mark.parametrize(("closes", "is_open"), [(PAST, False), ("2090-01-01T00:00:00", True)])
def test_canvas_exam_is_published_until_it_locks(tmp_path, closes, is_open):
    path = zipped(tmp_path / "a.zip", canvas_quiz(lock_at=closes))
    for quiz in (read(path).quizzes["Ujian"], read_upload(path.read_bytes())):
        assert quiz.settings.get("is_published", True) == is_open


def canvas(tmp_path, first, kind="must_view", text="a"):
    """Modules A, B and C in a chain. A asks for its first item, and has the settings `first`."""
    rule = f'<completionRequirements><r type="{kind}">{tags(identifierref="i-a1")}</r>'
    after = "<prerequisites><p><identifierref>{}</identifierref></p></prerequisites>"
    modules = (
        f'<modules><module identifier="A">{tags(**first)}{rule}</completionRequirements></module>'
        f'<module identifier="B">{after.format("A")}</module>'
        f'<module identifier="C">{after.format("B")}</module></modules>'
    )
    pages = ["a1", "a2", "b", "c"]
    listing = manifest(
        {"A": ["a1", "a2"], "B": ["b", "kunci"], "C": ["c"]},
        *(resource(name, f"{name}.html") for name in pages),
        resource("kunci", "kunci.bin"),
        resource("nanti", "nanti.bin"),
    )
    members = {f"{name}.html": page(text) for name in pages} | {
        "imsmanifest.xml": listing,
        "kunci.bin": b"\0kunci",
        "nanti.bin": b"\0nanti",
        "course_settings/module_meta.xml": modules,
        "course_settings/files_meta.xml": (
            f'<a><files><file identifier="nanti">{tags(lock_at=PAST)}</file></files></a>'
        ),
    }
    return read(zipped(tmp_path / "a.imscc", members))


@pytest.mark.parametrize(
    ("first", "kind", "withheld"),
    [
        ({}, "must_view", set()),
        ({"require_sequential_progress": "true"}, "must_view", {"a2"}),
        ({}, "must_submit", {"b", "kunci", "c"}),
        ({}, "min_score", {"b", "kunci", "c"}),
    ],
)
def test_canvas_requirements(tmp_path, first, kind, withheld):
    found = canvas(tmp_path, first, kind)
    assert (drafts(found), prerequisites(found)) == (withheld, {"B": 1, "C": 1})


def test_open_page_hands_out_no_locked_file(tmp_path):
    found = canvas(tmp_path, {}, text='<a href="kunci.bin">a</a> <a href="nanti.bin">b</a>')
    offered = {
        name: [e.name for e in found.lessons[name].attachments.values()] for name in ("a1", "b")
    }
    assert offered == {"a1": [], "b": ["kunci.bin"]}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The sample files are not beside the project")
def test_conditions_of_moodle_2_6():
    lessons = read(SAMPLES / "mbz/availability_26_format.mbz").lessons.values()
    assert {each.key for each in lessons if not each.is_draft} <= {"page-5", "page-7", "page-9"}
