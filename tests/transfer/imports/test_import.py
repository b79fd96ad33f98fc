import io

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from PIL import ExifTags, Image

from courses import publication
from courses.models import Course, Lesson, LessonImage, LessonVersion, Module, Sentence
from courses.search import indexer
from formats.base.errors import ImportRefused
from tests.courses.folders import front, picture, write
from transfer.imports.pipeline import import_course

TWO = {"m/a.md": "Satu.", "m/b.md": "Dua."}


def published():
    return dict(Lesson.objects.values_list("key", "published__body"))


def indexed():
    return sorted(Sentence.objects.values_list("text", flat=True))


def edit(key, body):
    Lesson.objects.filter(key=key).update(body=body)
    publication.publish(Lesson.objects.get(key=key))


def test_command_imports_a_searchable_course(db, tmp_path):
    write(tmp_path, {**TWO, "m/c.md": front("draft: true"), "course.yml": "title: Kopi"})
    output = io.StringIO()
    call_command("import_course", tmp_path, slug="kopi", language="en", verbosity=0, stdout=output)
    assert "Kopi (kopi): 3 lessons created" in output.getvalue()
    assert Course.objects.get().language == "en"
    assert published() == {"m/a": "Satu.\n", "m/b": "Dua.\n", "m/c": None}
    assert indexed() == ["Dua.", "Satu."]
    assert not Sentence.objects.filter(embedding=None).exists()


@pytest.mark.parametrize(
    ("slug", "message"), [("kopi", "There is no folder or file"), ("kopi susu", "The slug")]
)
def test_command_names_the_cause_of_a_refusal(db, tmp_path, slug, message):
    with pytest.raises(CommandError, match=f"{message}.* Nothing was changed."):
        call_command("import_course", tmp_path / "hilang", slug=slug)
    assert not Course.objects.exists()


def test_importing_again_updates_by_key(load):
    load(TWO)
    before = dict(Lesson.objects.values_list("key", "pk"))
    report = load({"m/b.md": "Baru.", "m/0.md": "Nol."})
    assert (report.created, report.updated, report.unchanged) == (["m/0"], ["m/b"], ["m/a"])
    assert list(published()) == ["m/0", "m/a", "m/b"]
    assert before.items() <= dict(Lesson.objects.values_list("key", "pk")).items()
    assert LessonVersion.objects.count() == 4


def test_lesson_is_unpublished_while_its_file_is_gone(load):
    load(TWO)
    assert load({"m/b.md": None}).unpublished == ["m/b"]
    assert indexed() == ["Satu."]
    assert load(TWO).updated == ["m/b"]
    assert indexed() == ["Dua.", "Satu."]


def test_unreadable_file_keeps_its_earlier_version(load):
    load(TWO)
    assert "m/b.md was skipped" in load({"m/b.md": bytes(range(256))}).notes[0]
    assert published()["m/b"] == "Dua.\n"


def test_one_document_touches_only_its_lesson(load, tmp_path):
    load(TWO)
    write(tmp_path, {"m/a.md": None, "m/b.md": "Baru."})
    assert import_course(tmp_path / "m/b.md", "kecil").updated == ["m/b"]
    assert list(published().items()) == [("m/a", "Satu.\n"), ("m/b", "Baru.\n")]


def test_admin_edits_are_kept_until_overwritten(load):
    load({**TWO, "course.yml": "title: Kopi"})
    edit("m/a", "Suntingan.\n")
    Course.objects.update(title="Teh")
    report = load({"m/a.md": "Baru.", "m/b.md": "Baru."})
    assert [note.partition(":")[0] for note in report.notes] == ["course.yml", "m/a"]
    assert (report.course.title, indexed()) == ("Teh", ["Baru.", "Suntingan."])
    report = load({}, overwrite=True)
    assert (report.course.title, indexed(), report.notes) == ("Kopi", ["Baru.", "Baru."], [])


def test_lessons_written_or_edited_in_the_admin_need_no_file(load):
    course = load(TWO).course
    Lesson.objects.create(course=course, module=course.modules.get(), key="m/c", title="C")
    edit("m/c", "Tulisan.\n")
    edit("m/b", "Suntingan.\n")
    assert len(load({"m/b.md": None}).notes) == 2
    assert indexed() == ["Satu.", "Suntingan.", "Tulisan."]


def test_broken_front_matter_changes_nothing(load):
    load(TWO)
    with pytest.raises(ImportRefused, match=r"m/b\.md"):
        load({"m/a.md": "Baru.", "m/b.md": front("title: [")})
    assert indexed() == ["Dua.", "Satu."]


def test_interruption_midway_changes_nothing(load, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    load(TWO)
    monkeypatch.setattr(indexer, "embed_pending", interrupt)
    with pytest.raises(KeyboardInterrupt):
        load({"m/a.md": "Baru.", "m/b.md": None, "n/c.md": "Tiga."})
    assert published() == {"m/a": "Satu.\n", "m/b": "Dua.\n"}
    assert indexed() == ["Dua.", "Satu."]


def test_picture_that_cannot_be_stored_stops_the_import(load, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "a.md"
    with pytest.raises(ImportRefused, match=r"x\.png could not be stored"):
        load({"a.md": "![](x.png)", "x.png": picture()})
    assert not Course.objects.exists()


def test_nul_and_lone_surrogates_import_cleaned(load):
    text = front('title: "A\\0\\ud800B"', "Ko\0pi enak. Lihat <http://a.example/%00b>.")
    load({"a\udcff.md": text.encode()})
    assert Lesson.objects.values_list("key", "title").get() == ("a", "AB")
    assert indexed() == ["Kopi enak.", "Lihat http://a.example/b."]


def test_pictures_are_stored_and_the_rest_reported(load):
    body = '![](../img/a%20b.png) <img src="/img/palsu.png"> ![](hilang.png)'
    notes = load({"m/a.md": body, "img/a b.png": picture(), "img/palsu.png": "<svg/>"}).notes
    image = LessonImage.objects.get()
    assert (image.name, image.width, image.height) == ("../img/a b.png", 4, 2)
    with default_storage.open(image.file.name) as file:
        assert file.read() == picture()
    assert "hilang.png" in notes[0]
    assert "palsu.png was skipped. This is not a PNG" in notes[1]


def test_photo_taken_upright_has_its_upright_size(load):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    load({"a.md": "![](a.jpg)", "a.jpg": picture((4, 2), "JPEG", exif=exif)})
    assert LessonImage.objects.values_list("width", "height").get() == (2, 4)


def test_picture_without_pixels_is_reported(load):
    header, end = picture()[:33], picture()[-12:]
    assert "not a PNG" in load({"a.md": "![](a.png)", "a.png": header + end}).notes[0]


def required():
    links = Module.objects.exclude(prerequisites=None)
    return sorted(links.values_list("key", "prerequisites__key"))


MODULES = {"1/a.md": "Satu.", "b/a.md": "Dua.", "c/a.md": "Tiga."}


def test_prerequisites_follow_module_yml_unless_edited(load):
    load({**MODULES, "b/module.yml": "requires: 1", "c/module.yml": "requires: [1, b/]"})
    assert required() == [("b", "1"), ("c", "1"), ("c", "b")]
    Module.objects.get(key="b").prerequisites.clear()
    assert "kept “requires”" in load({"c/module.yml": None}).notes[0]
    assert required() == []


@pytest.mark.parametrize(
    ("requires", "cause"), [("hilang", "not a module's folder"), ("c", "require each other")]
)
def test_prerequisite_that_can_never_be_met_is_refused(load, requires, cause):
    with pytest.raises(ImportRefused, match=cause):
        load({**MODULES, "b/module.yml": f"requires: {requires}", "c/module.yml": "requires: b"})
    assert not Course.objects.exists()


def test_release_changes_between_a_day_and_a_date(load):
    load({"a.md": front("release: 2027-05-15")})
    assert load({"a.md": front("release: day 8")}).updated == ["a"]
    assert Lesson.objects.values_list("release_day", "release_at").get() == (8, None)


def test_unknown_cohort_changes_nothing(load):
    with pytest.raises(ImportRefused, match="no cohort “Juli”"):
        load(TWO, cohort="Juli")
    assert not Course.objects.exists()
