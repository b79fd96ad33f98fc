import queue

import pytest
from celery.signals import task_postrun
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from pytest_django.asserts import assertContains, assertNotContains

from courses.models import Course, Lesson, Module, Role, Sentence, User
from courses.search import indexer
from courses.tasks import sweep_index
from pandu.celery import app
from tests.courses.folders import picture
from tests.courses.responses import errors_shown
from tests.worker import running_worker
from text.encoding.encoders import Embedder

LESSONS = "/admin/courses/lesson/"


@pytest.fixture
def lesson(load):
    return load({"m/a.md": "# Kopi\nSatu tetap. Dua lama."}).course.lessons.get()


@pytest.fixture
def embedded(lesson, monkeypatch):
    """The texts that the real model is given after the import."""
    texts, embed = [], Embedder.sentence

    def record(model, text):
        texts.append(text)
        return embed(model, text)

    monkeypatch.setattr(Embedder, "sentence", record)
    return texts


@pytest.fixture
def finished(transactional_db):
    """A real worker on the real broker, and a queue of the outcomes of its tasks."""
    outcomes = queue.Queue()

    def record(state, **details):
        connections.close_all()
        outcomes.put(state)

    with app.connection_for_write() as broker:
        broker.default_channel.queue_purge("index")
    task_postrun.connect(record)
    with running_worker("index"):
        yield outcomes
    task_postrun.disconnect(record)


def save(client, lesson, page=None, **changes):
    form = {"module": lesson.module_id, "title": lesson.title, "body": lesson.body}
    form |= {"on_save": "publish"}
    return client.post(LESSONS + (page or f"{lesson.pk}/change/"), form | changes)


def indexed():
    return sorted(Sentence.objects.values_list("text", flat=True))


def test_saving_has_a_worker_embed_only_the_changed_sentence(finished, lesson, embedded, visit):
    save(visit(Role.EDITOR), lesson, body="Satu tetap. Dua baru.")
    assert finished.get(timeout=60) == "SUCCESS"
    assert (indexed(), embedded) == (["Dua baru.", "Satu tetap."], ["Dua baru."])
    assert not Sentence.objects.filter(embedding=None).exists()


def test_sweep_catches_a_lost_task(lesson, embedded, visit):
    # This test never commits, so the task is never sent.
    save(visit(Role.EDITOR), lesson, body="Satu tetap. Dua baru.")
    assert Sentence.objects.get(embedding=None).text == "Dua baru."
    sweep_index()
    assert embedded == ["Dua baru."]
    assert not Sentence.objects.filter(embedding=None).exists()


def test_sweep_renews_an_old_format_and_the_vectors_of_another_model(lesson, embedded):
    Lesson.objects.update(index_format=0)
    Sentence.objects.filter(text="Dua lama.").update(embedding_model="lain")
    sweep_index()
    assert (Lesson.objects.get().index_format, embedded) == (indexer.INDEX_FORMAT, ["Dua lama."])


def test_draft_changes_nothing_for_students_and_hiding_empties_the_index(lesson, visit):
    editor = visit(Role.EDITOR)
    save(editor, lesson, body="Rahasia.", on_save="draft")
    assertNotContains(visit().get(lesson.get_absolute_url()), "Rahasia")
    assertContains(editor.get(f"/drafts/{lesson.pk}/"), "Rahasia")
    assert indexed() == ["Dua lama.", "Satu tetap."]
    save(editor, lesson, on_save="hide")
    assert indexed() == []


def test_saving_without_a_change_is_not_an_edit(lesson, load, visit):
    assert save(visit(Role.EDITOR), lesson, body="Satu tetap. Dua lama.\r\n").status_code == 302
    assert (load({"m/a.md": "Baru."}).notes, indexed()) == ([], ["Baru."])


def test_new_lesson_gets_a_key_a_place_and_its_picture(lesson, visit):
    editor, upload = visit(Role.EDITOR), SimpleUploadedFile("Foto Saya.png", picture())
    name = editor.post("/admin/markdown/pictures/", {"picture": upload}).json()["name"]
    save(editor, lesson, "add/", title="A", body=f"![Foto]({name})")
    new = Lesson.objects.last()
    assert (new.key, new.position) == ("m/a-2", 2)
    assertContains(visit().get(new.get_absolute_url()), new.images.get().get_absolute_url())


def test_title_that_cleans_to_nothing_is_refused(lesson, visit):
    assert errors_shown(save(visit(Role.EDITOR), lesson, title="\ufeff")) == {"title": "required"}


def test_editor_sees_only_their_own_courses(lesson, visit):
    editor, outsider = visit(Role.EDITOR), visit(Role.EDITOR, "lain")
    for row in [lesson.course, lesson.module, lesson]:
        listing = f"/admin/courses/{row._meta.model_name}/"
        page = f"{listing}{row.pk}/change/"
        assertContains(editor.get(listing), page)
        assertNotContains(outsider.get(listing), page)
        assert (editor.get(page).status_code, outsider.get(page).status_code) == (200, 302)
    assert editor.get("/admin/courses/user/").status_code == 403
    assert visit().get(LESSONS).status_code == 302


def test_editor_cannot_write_into_another_course(lesson, visit):
    outsider = visit(Role.EDITOR, "lain")
    save(outsider, lesson, body="Diubah.")
    save(outsider, lesson, "add/")
    outsider.post(f"{LESSONS}{lesson.pk}/delete/", {"post": "yes"})
    module = {"course": lesson.course_id, "title": "X"}
    outsider.post("/admin/courses/module/add/", module)
    assert (Lesson.objects.get().body, Module.objects.count()) == (lesson.body, 1)


@pytest.mark.parametrize("model", [Lesson, Course])
def test_deleting_empties_the_index(lesson, visit, model):
    owner = visit(Role.EDITOR)
    User.objects.update(is_superuser=True)
    page = f"/admin/courses/{model._meta.model_name}/{model.objects.get().pk}/delete/"
    owner.post(page, {"post": "yes"})
    assert (model.objects.count(), indexed()) == (0, [])


def test_text_that_is_nested_too_deep_is_refused(lesson, visit):
    response = save(visit(Role.EDITOR), lesson, body=f"{'>' * 21} Dalam")

    assert response.context["adminform"].form.has_error("body", "nesting")
    assert indexed() == ["Dua lama.", "Satu tetap."]
