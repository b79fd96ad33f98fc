"""Files that a full disk, a killed process or an earlier release left short."""

import errno
import io
import multiprocessing
import os
import signal
from contextlib import contextmanager

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.db import connection

from common import storage
from content.pictures import CheckedPicture
from courses.adminkit.unsaved_pictures import path_of
from courses.attachments import attach_picture
from courses.models import Attachment, Course, Lesson, LessonImage, School
from formats.base.errors import ImportRefused
from pandu.doctor.files import stored_files
from pandu.doctor.findings import Verdict
from tests.courses.admin.conftest import sign_in
from tests.courses.admin.forms import edit
from tests.courses.admin.test_pictures import upload
from tests.courses.admin.test_school import settings_form
from tests.courses.folders import picture
from transfer.exports.writer import ExportRefused, build_bundle, write_zip

SHEET = bytes(range(256)) * 40
FOLDER = {"m/a.md": "![](x.png) [Data](d.bin)", "m/x.png": picture(), "m/d.bin": SHEET}


@pytest.fixture(autouse=True)
def root(_site, settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("uploads")
    return settings.MEDIA_ROOT


def no_room(*args):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def full_disk():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pandu.backends.disk.os.fsync", no_room)
        yield


def files_in(root):
    return [path for path in root.rglob("*") if path.is_file()]


def cut_short(root):
    for path in files_in(root):
        os.truncate(path, 45)


def faults():
    return " ".join(found.text for found in stored_files() if found.verdict is Verdict.FAULT)


def test_killed_writer_leaves_no_name_and_its_part_is_swept(root):
    class Fatal(ContentFile):
        def chunks(self):
            yield SHEET
            os.kill(os.getpid(), signal.SIGKILL)

    writer = multiprocessing.get_context("fork").Process(
        target=default_storage.save, args=["attachments/a", Fatal(b"")]
    )
    writer.start()
    writer.join()

    assert len(files_in(root)) == 1
    assert not default_storage.exists("attachments/a")
    default_storage.save("attachments/a", ContentFile(SHEET))
    assert [path.read_bytes() for path in files_in(root)] == [SHEET]


def test_file_being_written_is_neither_listed_nor_swept(root):
    class Watched(ContentFile):
        def chunks(self):
            yield b"a"
            assert default_storage.listdir("imports") == ([], [])
            yield b"b"

    default_storage.save("imports/a", Watched(b""))
    assert (root / "imports/a").read_bytes() == b"ab"


def test_import_on_a_full_disk_leaves_nothing(load, root):
    with full_disk(), pytest.raises(ImportRefused):
        load(FOLDER)
    assert (files_in(root), Course.objects.count()) == ([], 0)


@pytest.mark.parametrize(("is_edited", "largest_compared"), [(False, 100), (True, 2**20)])
def test_short_files_are_found_withheld_and_mended_by_an_import(
    is_edited, largest_compared, load, root, monkeypatch
):
    monkeypatch.setattr(storage, "LARGEST_COMPARED", largest_compared)
    course = load(FOLDER).course
    editor = sign_in("editor", course)
    if is_edited:
        edit(editor, Lesson.objects.get()).save(body="Lihat: " + FOLDER["m/a.md"])
    urls = [model.objects.get().get_absolute_url() for model in (Attachment, LessonImage)]
    cut_short(root)

    assert "kecil/m/a: m/d.bin; kecil/m/a: x.png" in faults()
    assert [editor.get(url).status_code for url in urls] == [404, 404]
    with pytest.raises(ExportRefused):
        write_zip(build_bundle(course), io.BytesIO())

    load({})

    assert not faults()
    assert [editor.get(url).getvalue() for url in urls] == [SHEET, picture()]


def test_adding_a_picture_again_mends_it(lesson, editor, root):
    body = f"![a]({upload(editor, picture())['name']})"
    edit(editor, lesson).save(body=body)
    cut_short(root)
    upload(editor, picture())
    edit(editor, lesson).save(body=body)
    assert lesson.images.get().file.read() == picture()


def test_short_unsaved_picture_is_not_attached(lesson, editor, root):
    name = upload(editor, picture())["name"]
    os.truncate(root / path_of(editor.user, name), 45)
    assert editor.post("/admin/markdown/preview/", {"text": f"![a]({name})"}).status_code == 200
    edit(editor, lesson).save(body=f"![a]({name})")
    assert not lesson.images.exists()


def test_doctor_finds_a_picture_that_was_short_when_it_was_named(lesson):
    attach_picture(lesson, "a.png", CheckedPicture(picture()[:45], "png", 4, 2))
    assert "a.png" in faults()


def test_full_disk_refuses_a_picture(editor, root):
    with full_disk():
        assert "disk is full" in upload(editor, picture())["error"]
    assert not files_in(root)


def test_no_room_to_receive_a_picture(editor, settings, monkeypatch):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr(TemporaryUploadedFile, "write", no_room)
    assert "disk is full" in upload(editor, picture())["error"]
    page = editor.post("/admin/", {"a": io.BytesIO(b"a")}, headers={"Accept": "text/html"})
    assert (page.status_code, page.templates[0].name) == (507, "not_stored.html")


def test_full_disk_keeps_the_text_and_the_same_form_saves_later(lesson, editor):
    body, form = f"Baru ![a]({upload(editor, picture())['name']})", edit(editor, lesson)
    with full_disk():
        again = form.refused(body=body)
    assert again.response.context["adminform"].form.has_error("__all__", "not_stored")
    assert "disk is full" in again.response.text
    assert (again.values["body"], Lesson.objects.get().body) == ([body], "Air panas.\n")
    form.save(body=body)
    assert lesson.images.get().file.read() == picture()


def test_full_database_keeps_the_text(lesson, editor, monkeypatch):
    def fail(*args, **kwargs):
        connection.cursor().execute("DO $$ BEGIN RAISE disk_full; END $$")

    monkeypatch.setattr(Lesson, "save", fail)
    assert edit(editor, lesson).refused(body="Baru.").values["body"] == ["Baru."]


def test_logo_is_refused_on_a_full_disk_and_mended_when_sent_again(owner, root):
    def logo():
        return SimpleUploadedFile("logo.png", picture())

    with full_disk():
        page = settings_form(owner).refused(new_logo=logo()).response
    assert list(page.context["adminform"].form.errors) == ["__all__"]
    settings_form(owner).save(new_logo=logo())
    cut_short(root)
    assert "logo" in faults()
    assert owner.get(School.objects.get().logo_url).status_code == 404
    settings_form(owner).save(new_logo=logo())
    assert not faults()
