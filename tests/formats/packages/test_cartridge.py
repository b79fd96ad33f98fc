"""Common Cartridges, and zipped QTI exports."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.base.errors import ImportRefused, UnreadableFile
from tests.formats.packages.reader import SAMPLES, asked, read, refusal
from tests.formats.packages.samples import (
    SLOT,
    Backup,
    manifest,
    pdf,
    png,
    resource,
    tags,
    true_question,
    zipped,
)
from tests.formats.quizzes.exports import qti, simple_item
from tests.formats.quizzes.gift import read as read_upload

QUIZ = "imsqti_xmlv1p2/imscc_xmlv1p1/assessment"
SUPPORT = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def page(body, state="active"):
    return f'<title>Lepas</title><meta name="workflow_state" content="{state}"><body>{body}'


def test_modules_pages_links_and_files(tmp_path):
    links = (
        '<a href="%24WIKI_REFERENCE%24/pages/dua">dua</a> '
        '<a href="$CANVAS_OBJECT_REFERENCE$/modules/Lanjut">modul</a> '
        '<a href="$IMS-CC-FILEBASE$/Bahan%20A.pdf?canvas_download=1">bahan</a> '
        '<a href="$IMS-CC-FILEBASE$/kunci.txt">kunci</a> <img src="../web_resources/A.PNG">'
    )
    listing = manifest(
        {"Dasar": ["Satu", "Situs", "Alat"], "Lanjut": ["Dua", "Satu"]},
        resource("Satu", "wiki_content/satu.html"),
        resource("Dua", "wiki_content/dua.html"),
        resource("lepas", "wiki_content/lepas.html"),
        resource("Situs", "situs.xml", kind="imswl_xmlv1p1"),
        resource("Alat", "alat.xml", kind="imsbasiclti_xmlv1p0"),
        resource("bahan", "web_resources/Bahan%20A.pdf"),
        resource("kunci", "web_resources/kunci.txt"),
    )
    modules = (
        '<modules><module identifier="Dasar"><completionRequirements><a/></completionRequirements>'
        '</module><module identifier="Lanjut"><prerequisites><a>'
        "<identifierref>Dasar</identifierref></a></prerequisites></module></modules>"
    )
    files = {
        "imsmanifest.xml": listing,
        "wiki_content/satu.html": page(links),
        "wiki_content/dua.html": page("Isi dua."),
        "wiki_content/lepas.html": page("Belum jadi.", "unpublished"),
        "situs.xml": '<webLink><url href="https://example.com/a"/></webLink>',
        "web_resources/Bahan A.pdf": pdf("Isi bahan bacaan."),
        "web_resources/kunci.txt": "RAHASIA",
        "web_resources/a.png": png(),
        "course_settings/module_meta.xml": modules,
        "course_settings/files_meta.xml": (
            '<a><files><file identifier="kunci"><locked>true</locked></file></files></a>'
        ),
    }
    found = read(zipped(tmp_path / "a.imscc", files))
    one, two, handout = (found.lessons[each] for each in ("Satu", "Dua", "Bahan A"))
    assert list(found.outline.values()) == [["Satu", "Bahan A", "Situs"], ["Dua"], ["Lepas"]]
    wanted = f"[dua]({two.key}.md) [modul]({two.key}.md) [bahan]({handout.key}.md) kunci ![]("
    assert one.body.startswith(wanted)
    assert [found.files[name] for name in one.pictures] == [png()]
    assert "Isi bahan bacaan." in handout.body
    assert [each.title for each in found.lessons.values() if each.is_draft] == ["Lepas"]
    assert sum(b"requires" in each for each in found.files.values()) == 1
    assert b"RAHASIA" not in b"".join(found.files.values())
    for said in ("“Alat” was left out. It opens an external tool", "listed twice", "“kunci.txt”"):
        assert said in found.notes


def canvas_quiz(**stated):
    group = (
        "<section><selection_ordering><selection><sourcebank_ref>bank</sourcebank_ref>"
        "<selection_number>1</selection_number></selection></selection_ordering></section>"
    )
    banked = "".join(map(simple_item, ["Acak", "Salinan", "Cadangan"]))
    return {
        "imsmanifest.xml": manifest(
            {},
            resource(
                "q", "q/assessment_qti.xml", kind=QUIZ, inner='<dependency identifierref="m"/>'
            ),
            resource("m", "q/assessment_meta.xml", "non_cc_assessments/q.xml.qti", kind=SUPPORT),
            resource("bank", "non_cc_assessments/bank.xml.qti", kind=SUPPORT),
        ),
        "q/assessment_qti.xml": qti(simple_item("Sedikit")),
        "q/assessment_meta.xml": f"<quiz>{tags(title='Ujian', **stated)}</quiz>",
        "non_cc_assessments/q.xml.qti": qti(
            simple_item("Tetap", assessment_question_identifierref="Salinan"), group
        ),
        "non_cc_assessments/bank.xml.qti": (
            f'<questestinterop><objectbank ident="bank">{banked}</objectbank></questestinterop>'
        ),
    }


def test_a_canvas_quiz_with_its_bank_and_settings(tmp_path):
    files = canvas_quiz(
        quiz_type="practice_quiz", time_limit=20, access_code="1", description="Hai"
    )
    found = read(zipped(tmp_path / "a.zip", files))
    quiz = found.quizzes["Ujian"]
    assert (asked(quiz), asked(found.quizzes["Question bank"])) == (["Tetap", "Acak"], ["Cadangan"])
    wanted = {"is_graded": False, "time_limit": 20, "is_published": False, "description": "Hai"}
    assert wanted.items() <= quiz.settings.items()
    assert found.only_adds


def test_a_zipped_export_serves_as_a_quiz_file(tmp_path):
    content = zipped(tmp_path / "a.zip", canvas_quiz()).read_bytes()
    assert asked(read_upload(content)) == ["Tetap", "Acak"]
    course = zipped(tmp_path / "b.zip", {"a.md": "Isi.", "kuis.zip": content})
    assert asked(read(course).quizzes["Ujian"]) == ["Tetap", "Acak"]
    with pytest.raises(UnreadableFile, match="not a QTI export"):
        read_upload(course.read_bytes())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (canvas_quiz(quiz_type="survey") | {"non_cc_assessments/bank.xml.qti": "<a/>"}, "Surveys"),
        ({"imsmanifest.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "entities"),
        ({"imsmanifest.xml": "<manifest>"}, "imsmanifest.xml: Its XML is damaged"),
        ({"imsmanifest.xml": '<a><resources><resource scormtype="sco"/></resources></a>'}, "SCORM"),
        ({"imsmanifest.xml": manifest({"A": ["b"]}, resource("b", "../../b.html"))}, "not hold"),
    ],
)
def test_a_cartridge_with_nothing_usable_says_why(tmp_path, files, cause):
    assert cause in refusal(zipped(tmp_path / "a.imscc", files))


def sound_backup():
    backup = Backup().section(1, 1, name="Dasar", summary="Isi", sequence="1,2", availablefrom=5)
    backup.add("page", 1, "Awal", content='<img src="@@PLUGINFILE@@/a.png">', contentformat=1)
    backup.add("quiz", 2, "Kuis", SLOT, timelimit=60, timeopen=9, timeclose=10, attempts_number=1)
    bank = f"<question_category><questions>{true_question(1, 'A')}</questions></question_category>"
    return backup.file(1, "mod_page", "content", "a.png", "x").members() | {
        "questions.xml": f"<a>{bank}</a>"
    }


ODD = [
    "",
    "0",
    "-1",
    "9" * 25,
    "../..",
    "null",
    "~",
    "@a",
    "a: [",
    "---",
    "%00",
    "é" * 300,
    "//[",
    "²",
]


@settings(max_examples=120)
@given(st.sampled_from([sound_backup(), canvas_quiz(lock_at="2090-01-01T00:00:00")]), st.data())
def test_any_values_give_a_course_or_a_clear_error(tmp_path_factory, sound, data):
    files = dict(sound)
    for name in data.draw(st.lists(st.sampled_from(sorted(files)), min_size=1, max_size=4)):
        values = list(re.finditer(r'(?<=>)[^<>]+(?=<)|(?<==")[^"<>]+', files[name]))
        if values:
            start, end = data.draw(st.sampled_from(values)).span()
            files[name] = files[name][:start] + data.draw(st.sampled_from(ODD)) + files[name][end:]
    path = zipped(tmp_path_factory.getbasetemp() / "odd.zip", files)
    try:
        found = read(path)
    except ImportRefused as error:
        # The fault lies in the package, never in the folder that was made of it.
        assert not re.search(r"\.(?:md|yml|gift)\b", str(error))  # noqa: PT017
    else:
        assert found.lessons or found.quizzes


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The sample files are not beside the project")
@pytest.mark.parametrize(
    ("name", "lessons", "questions"),
    [
        ("imscc/all-question-types.imscc", 0, [5]),
        ("imscc/canvas_cc_gem_course.imscc", 3, []),
        ("imscc/course-1.imscc", 7, [1]),
        ("imscc/latex.imscc", 2, []),
        ("imscc/multiple-pages.imscc", 3, []),
        ("imscc/single-page.imscc", 1, []),
        ("mbz/availability_26_format.mbz", 14, [1]),
        ("mbz/legacy_course_completion.mbz", 1, []),
        ("mbz/moodle_311_quiz.mbz", 0, [2]),
        ("mbz/sample-course.mbz", 16, [1, 5]),
    ],
)
def test_real_packages(name, lessons, questions):
    found = read(SAMPLES / name)
    assert sum(map(len, found.outline.values())) == lessons
    assert sorted(len(each.questions) for each in found.quizzes.values()) == questions
