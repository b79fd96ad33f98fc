from hypothesis import given
from hypothesis import strategies as st
from pytest_django.asserts import assertContains, assertNotContains

from courses.adminkit import history
from courses.adminkit.diffs import DiffKind, diff_text
from courses.models import Lesson
from tests.courses.admin.forms import Form, edit, page_of
from tests.courses.responses import message_levels

LESSONS = "/admin/courses/lesson/"


def restore_links(client, lesson):
    page = Form(client, page_of(lesson, "history"))
    return [each["href"] for each in page.soup.select("a[href*='/restore/']")]


def test_new_lesson_is_a_draft_until_it_is_published(module, editor, student):
    saved = Form(editor, f"{LESSONS}add/").save(title="Gilingan", module=module.pk, body="Halus.")
    assert "info" in message_levels(editor.get(saved["Location"]))
    lesson = Lesson.objects.get()
    assert student.get(lesson.get_absolute_url()).status_code == 404
    editor.post(LESSONS, {"action": "publish", "_selected_action": lesson.pk})
    assertContains(student.get(lesson.get_absolute_url()), "Halus.")


def test_list_tells_a_newer_draft_from_what_is_published(lesson, editor):
    assertNotContains(editor.get(LESSONS, {"state": "edited"}), "Suhu Air")
    edit(editor, lesson).save(body="Baru.", on_save="draft")
    assertContains(editor.get(LESSONS, {"state": "edited"}), page_of(lesson))
    assert edit(editor, lesson).values["on_save"] == ["draft"]


def test_history_shows_each_change_and_its_author(lesson, editor):
    edit(editor, lesson).save(body="Air hangat.")
    page = Form(editor, page_of(lesson, "history"))
    assert page.texts(".panel h2") == ["Version 2 · Students read this one", "Version 1"]
    assert page.texts("details[open] :is(del, ins)") == ["panas", "hangat"]
    authors = [text.rpartition(" · ")[2] for text in page.texts(".apart")]
    assert authors == ["Example editor", "From an import"]


def test_restoring_changes_only_the_draft_and_can_be_undone(lesson, editor, student):
    edit(editor, lesson).save(body="Kedua.")
    edit(editor, lesson).save(body="Draf panjang.", on_save="draft")
    draft, _second, first = restore_links(editor, lesson)
    Form(editor, first).save()
    assert Lesson.objects.get().body == "Air panas.\n"
    assertContains(student.get(lesson.get_absolute_url()), "Kedua.")
    Form(editor, draft).save()
    assert Lesson.objects.get().body == "Draf panjang.\n"


def test_restoring_over_an_unseen_change_is_refused(lesson, editor, colleague):
    edit(editor, lesson).save(body="Kedua.")
    restore = Form(editor, restore_links(editor, lesson)[-1])
    edit(colleague, lesson).save(body="Ketiga.", on_save="draft")
    assert message_levels(restore.send()) == ["error"]
    assert Lesson.objects.get().body == "Ketiga.\n"


def test_imported_draft_is_kept_when_it_is_edited(lesson, editor):
    Lesson.objects.update(body="Dari berkas.\n")
    edit(editor, lesson).save(body="Baru.", on_save="publish")
    assert list(lesson.drafts.values_list("body", "author")) == [("Dari berkas.\n", None)]


def test_only_the_newest_drafts_are_kept(lesson, monkeypatch):
    monkeypatch.setattr(history, "KEPT_DRAFTS", 2)
    for lesson.body in "abcc":
        history.record_draft(lesson, None)
    assert [each.body for each in lesson.drafts.all()] == ["c", "b"]


def test_second_page_of_history_compares_with_the_text_before(lesson, editor):
    for number in range(history.STEPS_A_PAGE + 2):
        lesson.drafts.create(title=lesson.title, body=f"Draf {number}")
    page = Form(editor, page_of(lesson, "history") + "?steps=2")
    assert page.texts("details[open] :is(del, ins)") == ["0", "1"]


short_texts = st.lists(st.text("ab ", min_size=1, max_size=6), max_size=5)


@given(short_texts, short_texts)
def test_a_difference_holds_both_texts(old, new):
    lines = diff_text("\n".join(old), "\n".join(new))
    assert bool(lines) == (old != new)
    if lines:
        assert [each.text for each in lines if each.mark != DiffKind.ADDED] == old
        assert [each.text for each in lines if each.mark != DiffKind.REMOVED] == new
