import io
import zipfile
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from hypothesis import example, given, settings
from hypothesis import strategies as st

from budgets.fallbacks.publication import publish
from content.pictures import read_picture
from courses import publication
from courses.attachments import attach_picture, set_attachments
from courses.faq.pages import publish_faq
from courses.mentoring.bookings import book
from courses.models import Course, Lesson, LessonImage, Module, Question, Quiz, Role
from courses.notices import publish_glossary
from courses.search import indexer
from formats.base.settings import split_front_matter
from pandu.demo.seed import COURSE_FOLDER
from tests.conftest import enrol
from tests.courses.folders import front, picture, write
from tests.courses.mentoring.planning import make_slot
from tests.formats.packages.samples import manifest, pdf, resource, zipped
from tests.formats.quizzes.exports import qti, simple_item
from tests.transfer.folders import files_in, sample
from tests.transfer.uploads import import_quiz
from text.clean import clean
from transfer.exports.bundle import with_front_matter
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.pipeline import import_course

TITLES = ["null", "~", "1.10", "No", 'Iklan: "dasar" #1', "- [a], {b}?", "---", "数据 🙂", "a/b\\c"]


@pytest.fixture
def export(db, tmp_path_factory):
    def export(course):
        write_folder(build_bundle(course), target := tmp_path_factory.mktemp("export"))
        return target

    return export


@pytest.fixture
def round_trip(export, monkeypatch):
    """Checks both promises, and returns the copy that was imported from the export."""
    # Vectors take most of an import's time, and play no part in an export.
    monkeypatch.setattr(indexer, "embed_pending", lambda *args: None)

    def round_trip(course):
        first, before = export(course), everything()
        for overwrite in (False, True)[: 2 - bool(build_bundle(course).notes)]:
            report = import_course(first, course.slug, overwrite=overwrite)
            assert everything() == before
            assert report.left_out == []
        copy = import_course(first, "salinan").course
        assert files_in(export(copy)) == files_in(first)
        return copy

    return round_trip


def everything():
    """Of every row, all but the notes on where it came from."""
    models = [*apps.get_app_config("courses").get_models()]
    models += [apps.get_model("budgets", name) for name in ("FallbackTemplate", "TemplateVersion")]
    return {
        model.__name__: [
            {name: value for name, value in row.items() if name not in ("imported", "key")}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in models
    }


def outline(course):
    fields = ("module__title", "key", "published__title", "published__body", "release_at")
    return list(course.lessons.values_list(*fields, "release_day"))


def write_lesson(module, key, title, body, **fields):
    lesson = Lesson.objects.create(
        course=module.course, module=module, key=key, title=title, body=body, **fields
    )
    publication.publish(lesson)
    return lesson


def test_demo_goes_out_and_in_unchanged(round_trip):
    demo = import_course(COURSE_FOLDER, "demo").course
    copy = round_trip(demo)
    assert outline(copy) == outline(demo)
    for rows, field in ((Question, "quiz__course"), (LessonImage, "lesson__course")):
        assert len({rows.objects.filter(**{field: each}).count() for each in (demo, copy)}) == 1
    assert (copy.glossary.count(), copy.fallback_templates.count()) == (33, 6)
    assert build_bundle(demo).notes == []


@pytest.mark.parametrize("name", ["imscc/course-1.imscc", "mbz/sample-course.mbz"])
def test_imported_package_goes_out_and_in_unchanged(round_trip, name):
    course = import_course(sample(name), "paket").course
    assert outline(round_trip(course)) == outline(course)


def test_cartridge_with_a_document_a_picture_and_a_quiz_goes_out_and_in(round_trip, tmp_path):
    listing = manifest(
        {"Dasar": ["Satu", "Bahan"], "Lanjut": ["Kuis"]},
        resource("Satu", "satu.html"),
        resource("Bahan", "bahan.pdf"),
        resource("Kuis", "kuis.xml", kind="imsqti_xmlv1p2/imscc_xmlv1p1/assessment"),
    )
    files = {
        "imsmanifest.xml": listing,
        "satu.html": '<a href="bahan.pdf">Bahan</a> <a href="a.png"><img src="a.png"></a>',
        "a.png": picture(),
        "bahan.pdf": pdf("Isi bahan bacaan."),
        "kuis.xml": qti(simple_item("A")),
    }
    course = import_course(zipped(tmp_path / "a.imscc", files), "paket").course
    copy = round_trip(course)
    assert outline(copy) == outline(course)
    assert (copy.lessons.count(), copy.quizzes.count()) == (2, 1)


def test_course_of_quizzes_alone_goes_out_and_in_and_unpublishes_nothing(round_trip, tmp_path):
    quizzes = write(tmp_path / "kuis", {"course.yml": "title: Ujian", "m/kuis.gift": "Satu.{T}"})
    copy = round_trip(import_course(quizzes, "ujian").course)
    assert (copy.title, copy.quizzes.count()) == ("Ujian", 1)
    import_course(write(tmp_path / "lain", {"a.md": "Isi."}), "lain")
    course = import_course(quizzes, "lain").course
    assert (course.title, course.quizzes.count()) == ("Lain", 1)
    assert course.lessons.get().published


def test_what_was_written_moved_and_reordered_in_the_admin_goes_along(round_trip, load):
    files = {"a.md": "Nol.", "m/a.md": front("release: 2077-05-15"), "m/b.md": "Dua."}
    course = load({**files, "m/kuis.gift": "Satu.{T}\n\nDua.{F}", "z/kuis.gift": "Tiga.{T}"}).course
    top, first, last = course.modules.all()
    own = Module.objects.create(course=course, key="x", title="null", position=0)
    Module.objects.create(course=course, key="kosong", title="Kosong", position=9)
    own.prerequisites.add(top)
    for number, title in enumerate(TITLES):
        write_lesson(own, f"x/{number}", title, f"# {title}\n\nIsi.\n", position=50 - 3 * number)
    write_lesson(own, "x/garis", "Garis", "---\ntitle: bukan\n---\n", position=60)
    write_lesson(own, "x/kosong", "Kosong", "\n", position=61)
    course.lessons.filter(key="m/a").update(release_day=8)
    course.lessons.filter(key="m/b").update(module=own, position=40)
    publication.unpublish(course.lessons.get(key="a"))
    course.quizzes.filter(module=last).update(module=first, position=0)
    last.delete()
    Question.objects.filter(text="Dua.").update(text="Dua, disunting.")
    import_quiz(own, "latihan.gift", b"// practice: yes\n// lesson: a\nEmpat?{=a ~b}")
    course.description, course.title = "Baris satu.\n\n---\nBaris\xa0dua.", "Kopi: 100%"
    course.save()

    copy = round_trip(course)

    assert outline(copy) == outline(course)
    assert (copy.title, copy.description) == (course.title, course.description)
    assert [each.key for each in copy.modules.all()] == ["x", "", "m", "kosong"]
    assert copy.modules.get(key="x").prerequisites.get().key == ""
    assert list(copy.quizzes.values_list("module__key", "key")) == [
        ("x", "x/latihan"),
        ("m", "z/kuis"),
        ("m", "m/kuis"),
    ]


def test_tables_and_templates_of_the_admin_go_along_without_students(round_trip, load, export):
    course = load({"a.md": "Satu."}).course
    cohort, lesson = course.cohorts.get(), course.lessons.get()
    terms = {"==": "=1+1;=2, -x", "'a'": 'Dua\nbaris, "dikutip".'}
    for term, definition in terms.items():
        course.glossary.create(term=term, definition=definition)
    answer = course.verified_answers.create(question="Kapan?", answer="- Besok", lesson=lesson)
    answer.mark_checked()
    answer.save()
    publish_glossary(course)
    publish_faq(course)
    for body in ("Satu.", "Dua."):
        wording = {"tool": "search_modules", "body": body, "questions": "Apa: ini?\nnull"}
        publish(course.fallback_templates.create(title="Cari", module=lesson.module, **wording))
    slot = make_slot(cohort, enrol("mentor", course, Role.MENTOR), capacity=3)
    book(enrol("pelajar", course), slot.pk)
    night = {"starts_at": datetime(2077, 5, 15, 15, tzinfo=UTC)}
    cohort.slots.create(title="Kemah", ends_at=datetime(2077, 5, 17, 1, tzinfo=UTC), **night)

    copy = round_trip(course)

    assert dict(copy.glossary.values_list("term", "definition")) == terms
    assert copy.verified_answers.get().lesson == copy.lessons.get()
    assert [each.module.key for each in copy.fallback_templates.all()] == ["", ""]
    spans = [
        list(e.cohorts.get().slots.values("title", "starts_at", "ends_at")) for e in (course, copy)
    ]
    assert spans[0] == spans[1]
    written = files_in(export(course))
    assert b"pelajar" not in b"".join(written.values())
    assert '\n\u200b==,"\u200b=1+1;\u200b=2,\u200b -x"' in written["glossary.csv"].decode()


def test_export_that_was_edited_updates_a_question_of_the_admin_in_place(load, export):
    course = load({"a.md": "Satu.", "kuis.gift": "Satu.{T}\n\nDua.{F}"}).course
    Question.objects.filter(text="Dua.").update(text="Disunting.")
    folder = export(course)
    write(folder, {"kuis.gift": (folder / "kuis.gift").read_text() + "\nTiga.{T}"})
    import_course(folder, "kecil")
    assert [each.text for each in Question.objects.all()] == ["Satu.", "Disunting.", "Tiga."]


def test_two_files_of_one_name_both_go_along(load, export, tmp_path):
    body = "![](x.png) [Data](data.zip)"
    course = load({"a.md": body, "b.md": body, "x.png": picture(), "data.zip": "satu"}).course
    other = course.lessons.get(key="b")
    attach_picture(other, "x.png", read_picture(io.BytesIO(picture((8, 8)))))
    set_attachments(other, {"data.zip": write(tmp_path, {"data.zip": "kedua"}) / "data.zip"})
    copy = import_course(export(course), "salinan").course
    assert [(e.images.get().width, e.attachments.get().size) for e in copy.lessons.all()] == [
        (4, 4),
        (8, 5),
    ]


def test_what_a_folder_cannot_carry_is_named(load, round_trip):
    course = load({"a.md": "Satu.", "glossary.csv": "term,definition\nCPC,Biaya."}).course
    course.lessons.update(body="Draf.\n")
    course.glossary.create(term="-", definition="Tanda kurang.")
    publish_glossary(course)
    Quiz.objects.create(course=course, module=course.modules.get(), key="kuis", title="Kuis")
    assert build_bundle(course).notes == [
        "a.md has the published text, without the newer draft.",
        "kuis.gift is left out. The quiz has no questions.",
        "glossary.csv: “-” is left out. This cell must be filled in.",
    ]
    assert round_trip(course).lessons.get().body == "Satu.\n"


def test_command_writes_only_to_a_new_or_empty_folder(load, tmp_path):
    load({"a.md": "Satu."})
    before, output = files_in(tmp_path), io.StringIO()
    for slug, target, cause in (
        ("kecil", tmp_path, "is not an empty folder"),
        ("kecil", tmp_path / "a.md", "is not an empty folder"),
        ("kecil", tmp_path / "a.md" / "b", "could not be written"),
        ("hilang", tmp_path / "baru", "no course “hilang”"),
    ):
        with pytest.raises(CommandError, match=f"{cause}.* Nothing was written."):
            call_command("export_course", slug, target)
    assert files_in(tmp_path) == before
    call_command("export_course", "kecil", tmp_path / "baru/dalam", stdout=output)
    assert files_in(tmp_path / "baru/dalam").keys() == {"course.yml", "module.yml", "a.md"}
    assert "3 files written" in output.getvalue()


def test_export_that_fails_midway_leaves_nothing(load, storage, tmp_path_factory):
    load({"a.md": "Satu.", "b.md": "![](x.png)", "x.png": picture()})
    (storage / LessonImage.objects.get().file.name).unlink()
    empty = tmp_path_factory.mktemp("empty")
    for target in (empty, empty / "baru/dalam"):
        with pytest.raises(CommandError, match=r"x\.png could not be written"):
            call_command("export_course", "kecil", target)
        assert not any(empty.iterdir())


def test_download_is_the_same_folder_zipped(load, export, client, static_files):
    course = load({"m/a.md": "![](x.png)", "m/x.png": picture()}).course
    address = f"/admin/courses/course/{course.pk}/export/"
    client.force_login(enrol("outsider", Course.objects.create(slug="lain"), Role.EDITOR))
    assert client.post(address).status_code == 404
    client.force_login(enrol("editor", course, Role.EDITOR))
    response = client.post(address)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    assert {name: archive.read(name) for name in archive.namelist()} == files_in(export(course))


@settings(max_examples=150)
@given(st.text(st.sampled_from("a1 \n\t\xa0-:#?'\"\\[]{},&*!|>%@`~.é🙂"), max_size=20))
@example("null")
def test_any_text_reads_back_from_front_matter(text):
    text = clean(text).strip() or "x"
    written = with_front_matter({"title": text, "names": [text]}, "Isi.").decode()
    stated, body = split_front_matter("a.md", written)
    assert (stated.lines("title", 200), stated.names("names"), body) == (text, [text], "\nIsi.")
