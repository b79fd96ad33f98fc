"""The worker's part is called here, in the test's thread. The browser test has a real worker."""

import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import Storage, default_storage
from django.db import connection
from django.utils import timezone

from courses.models import Course, Lesson, LikelyQuestion, Upload, UploadState, User
from courses.search import indexer
from tests.courses.folders import picture
from tests.transfer.folders import files_in
from tests.transfer.uploads import Admin
from transfer.imports.assets import AssetStore
from transfer.uploads import forms, leases
from transfer.uploads.tasks import forget_uploads, sweep_uploads
from transfer.uploads.worker import MOST_TRIES, process_upload


class Remote(Storage):
    """As with S3, a file has no path on this machine."""

    def __init__(self):
        self.files = {}

    def _save(self, name, content):
        self.files[name] = content.read()
        return name

    def _open(self, name, mode):
        return ContentFile(self.files[name])

    def exists(self, name):
        return name in self.files

    def delete(self, name):
        self.files.pop(name, None)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def admin(editor):
    return Admin(editor)


@pytest.fixture
def waiting(admin, course):
    """A lesson that was previewed, and that the worker is about to publish."""
    admin.send({"a.md": "Kopi. ![](x.png)", "x.png": picture()}, course=course.pk).wait()
    return admin.decide("publish")


def is_in():
    return Lesson.objects.filter(key="a/a").exists()


def test_likely_questions_are_stored_only_when_published(admin, course):
    table = "lesson,heading,question\n01-iklan/01-metrik,Hilang,balik modal iklan"
    admin.send({"likely-questions.csv": table}, course=course.pk)
    assert "has no section “Hilang”" in admin.wait()
    assert not LikelyQuestion.objects.exists()
    admin.decide("publish").wait()
    assert LikelyQuestion.objects.get().text == "balik modal iklan"


def test_documents_reach_their_module_only_when_published(admin, course, storage, queued):
    module = course.modules.last()
    files = {"b.md": "Kopi.", "a.md": "Teh.", "c.md": b"", "glossary.csv": "term,definition\nA,B"}
    assert "Waiting for the worker" in admin.send(files, course=course.pk, module=module.pk).page()
    assert queued == [admin.upload.pk]
    page = admin.wait()
    assert "2 lessons created, 0 updated, 0 unchanged, 0 unpublished" in page
    assert "c.md was skipped. The file is empty." in page
    assert (module.lessons.count(), course.glossary.count()) == (2, 0)

    admin.decide("publish").decide("publish").wait()

    assert not process_upload(admin.upload.pk)
    assert admin.upload.state == UploadState.PUBLISHED
    assert [each.published.body for each in module.lessons.all()[2:]] == ["Teh.\n", "Kopi.\n"]
    assert course.glossary.count() == 1
    assert not indexer.pending_sentences(Lesson.pages.all()).exists()
    assert files_in(storage) == {}


def test_archive_makes_a_new_course_through_a_storage_without_paths(site, monkeypatch, storage):
    monkeypatch.setattr(default_storage, "_wrapped", Remote())
    admin = Admin(User.objects.create_superuser("owner@example.com"))
    files = {"course.yml": "title: Kopi", "m/a.md": "![](x.png)", "m/x.png": picture()}
    admin.send({"Kelas Kopi.zip": zipped(files)}).wait()
    assert not Course.objects.exists()
    admin.decide("publish").wait()
    assert (admin.upload.course.slug, admin.upload.course.title) == ("kelas-kopi", "Kopi")
    assert Lesson.objects.get().images.get().file.read() == picture()


@pytest.mark.parametrize("key", ["kopi", "m/kopi"])
def test_file_sent_again_without_a_module_updates_its_lesson(site, key):
    admin = Admin(User.objects.create_superuser("owner@example.com"))
    admin.send({"unduhan.bin": zipped({f"{key}.md": "Pahit.", "n/teh.md": "Teh."})}).wait()
    admin.decide("publish").wait()
    again = {"kopi.md": "Manis."}, admin.upload.course.pk
    assert "0 lessons created, 1 updated" in admin.send(again[0], course=again[1]).wait()
    assert "1 lesson created" in admin.send(again[0], course=again[1], title="Baru").wait()


def test_broken_quiz_does_not_stop_the_files_beside_it(admin, course):
    page = admin.send({"a.md": "Kopi.", "kuis.gift": "Pahit?{=Ya"}, course=course.pk).wait()
    assert "1 lesson created" in page
    assert "kuis.gift was skipped" in page


def test_new_course_never_lands_on_one_that_took_its_slug(site):
    admin = Admin(User.objects.create_superuser("owner@example.com"))
    admin.send({"kopi.md": "Kopi."}).wait()
    Course.objects.create(slug="kopi", title="Lain")
    assert "There is already a course" in admin.decide("publish").wait()
    assert not Lesson.objects.exists()


def test_edits_are_replaced_only_after_a_preview_of_that(admin, course):
    lesson = course.lessons.first()
    course.lessons.filter(pk=lesson.pk).update(body="Suntingan.\n")
    archive = {"a.zip": zipped({f"{lesson.key}.md": "Baru.", "b.md": "Lain."})}
    page = admin.send(archive, course=course.pk).wait()
    assert "Kept as edited" in page
    assert "0 unpublished" in page
    assert "will be replaced" in admin.decide("overwrite").wait()
    # From a tab that still shows the first preview.
    assert "moved on meanwhile" in admin.decide("publish").wait()
    admin.decide("publish", overwrite="").wait()
    assert Lesson.objects.get(pk=lesson.pk).published.body == "Baru.\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": "---\ntitle: [\n---"}, "a.md, line 3"),
        ({"a.zip": zipped({"a.md": "A."})[:40]}, "a.zip"),
    ],
)
def test_refused_upload_names_its_cause_and_leaves_no_file(admin, course, storage, files, cause):
    admin.send(files, course=course.pk).wait()
    assert admin.upload.state == UploadState.FAILED
    assert cause in admin.upload.error
    assert "pandu-" not in admin.upload.error
    assert (course.modules.count(), files_in(storage)) == (2, {})


def test_form_refuses_what_is_wrong_or_not_the_editors(
    admin, course, outsider, storage, monkeypatch
):
    monkeypatch.setattr(forms, "MAX_ARCHIVE_BYTES", 10)
    one, other = {"a.md": "Kopi."}, Course.objects.get(slug="lain")
    foreign = other.modules.create(key="m", title="M")
    for files, fields, cause in (
        ({}, {"course": course.pk}, "Choose a file"),
        ({"a.md": "x" * 11}, {"course": course.pk}, "at most"),
        ([("a.md", "A"), ("a.md", "B")], {"course": course.pk}, "Two files are named"),
        ({".a.md": "A"}, {"course": course.pk}, "starts with a dot"),
        (one, {}, "This field is required"),
        (one, {"course": other.pk}, "Select a valid choice"),
        (one, {"course": course.pk, "module": foreign.pk}, "Select a valid choice"),
    ):
        assert cause in admin.post(files, **fields).context["form"].errors.as_text()
    assert (Upload.objects.count(), files_in(storage)) == (0, {})
    address = admin.send(one, course=course.pk).upload.get_absolute_url()
    assert Admin(outsider).client.post(address, {"decision": "discard"}).status_code == 404


def test_upload_of_a_killed_worker_is_swept_up(waiting, queued):
    assert leases.claim_upload(waiting.upload.pk)
    queued.clear()
    sweep_uploads()
    assert (queued, process_upload(waiting.upload.pk)) == ([], False)
    Upload.objects.update(leased_until=timezone.now())
    sweep_uploads()
    assert queued == [waiting.upload.pk]
    waiting.wait()
    assert is_in()


def test_upload_that_keeps_killing_the_worker_is_given_up(waiting):
    Upload.objects.update(tries=MOST_TRIES)
    assert "interrupted 3 times" in waiting.wait()
    assert not is_in()


def test_worker_that_lost_its_lease_publishes_nothing(waiting, monkeypatch, storage):
    real, before = AssetStore.store, files_in(storage)

    def stop_meanwhile(*args):
        real(*args)
        with ThreadPoolExecutor() as other:
            other.submit(lambda: (waiting.decide("stop"), connection.close())).result()

    monkeypatch.setattr(AssetStore, "store", stop_meanwhile)
    waiting.wait()
    assert (waiting.upload.state, is_in()) == (UploadState.READY, False)
    assert files_in(storage) == before
    waiting.decide("discard")
    assert files_in(storage) == {}


def test_fault_in_the_worker_is_shown_and_raised(waiting, monkeypatch, storage):
    monkeypatch.setattr(AssetStore, "store", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        waiting.wait()
    assert "a fault of its own" in waiting.page()
    assert (is_in(), files_in(storage)) == (False, {})


def test_old_uploads_are_forgotten(admin, course, storage):
    for days in (91, 8, 1):
        admin.send({"a.md": str(days)}, course=course.pk)
        then = timezone.now() - timedelta(days)
        Upload.objects.filter(pk=admin.upload.pk).update(created_at=then, state=UploadState.READY)
        os.utime(storage / admin.upload.files[0][1], (then.timestamp(),) * 2)
    default_storage.save("imports/arriving", io.BytesIO(b"0"))
    forget_uploads()
    assert [each.state for each in Upload.objects.all()] == ["ready", "discarded"]
    assert sorted(files_in(storage).values()) == [b"0", b"1"]
