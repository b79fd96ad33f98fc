from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from pytest_django.asserts import assertContains

from courses.models import Lesson
from courses.publication import publish
from tests.courses.admin.forms import edit
from tests.courses.responses import errors_shown


def test_later_save_is_refused_and_keeps_its_text(lesson, editor, colleague):
    mine = edit(editor, lesson)
    edit(colleague, lesson).save(body="Air dingin.")
    again = mine.refused(body="Air hangat.")
    assertContains(again.response, "Not saved: Example colleague changed this")
    assert again.values["body"] == ["Air hangat."]
    assert (again.texts(".diff del"), again.texts(".diff ins")) == (["dingin"], ["hangat"])
    assert Lesson.objects.get().body == "Air dingin.\n"


def test_overwriting_takes_a_tick_and_keeps_the_other_draft(lesson, editor, colleague):
    mine = edit(editor, lesson)
    edit(colleague, lesson).save(body="Air dingin.", on_save="draft")
    again = mine.refused(body="Air hangat.").refused()
    again.save(_overwrite=again.soup.select_one("[name=_overwrite]")["value"])
    assert Lesson.objects.get().published.body == "Air hangat.\n"
    assert lesson.drafts.get(author=colleague.user).body == "Air dingin.\n"


def test_tick_does_not_cover_a_still_newer_change(lesson, editor, colleague):
    mine = edit(editor, lesson)
    edit(colleague, lesson).save(body="Kedua.")
    again = mine.refused(body="Milikku.")
    edit(colleague, lesson).save(body="Ketiga.")
    again.refused(_overwrite=again.soup.select_one("[name=_overwrite]")["value"])
    assert Lesson.objects.get().body == "Ketiga.\n"


def test_change_by_an_import_is_a_conflict(lesson, editor):
    mine = edit(editor, lesson)
    lesson.body = "Dari berkas.\n"
    lesson.save()
    publish(lesson)
    assertContains(mine.send(body="Milikku."), "an import changed this")


def test_double_click_is_no_conflict(lesson, editor):
    form = edit(editor, lesson)
    form.save(body="Baru.")
    form.save(body="Baru.")
    assert lesson.versions.count() == 2


def test_text_survives_the_deletion_of_its_lesson(lesson, editor):
    mine = edit(editor, lesson)
    lesson.delete()
    page = mine.send(body="Tulisan <b>panjang</b>.")
    assertContains(page, "Tulisan &lt;b&gt;panjang&lt;/b&gt;.", status_code=404)


def test_inline_row_changed_meanwhile_is_a_conflict(module, editor):
    quiz = module.quizzes.create(course=module.course, key="kuis", title="Kuis")
    gone, kept = (quiz.questions.create(key=text, text=text, position=1) for text in "AB")
    mine = edit(editor, quiz)
    gone.delete()
    again = mine.refused(title="Kuis baru", **{"questions-1-points": "7"})
    again.save(_overwrite=again.soup.select_one("[name=_overwrite]")["value"])
    assert list(quiz.questions.values_list("pk", "points", "quiz__title")) == [
        (kept.pk, 7, "Kuis baru")
    ]


@pytest.mark.parametrize("kind", ["course", "module"])
def test_other_forms_are_guarded_too(kind, editor, colleague, request):
    row = request.getfixturevalue(kind)
    mine = edit(editor, row)
    edit(colleague, row).save(title="Pertama")
    assert mine.refused(title="Kedua").texts(".diff del") == ["Pertama"]


@pytest.mark.parametrize("seen", ["", "x@nan", "x@-1e99", "\0@\0"])
def test_damaged_token_is_a_conflict(lesson, editor, seen):
    page = edit(editor, lesson).send(body="Baru.", _seen=seen)
    assert errors_shown(page) == {"__all__": "conflict"}


@pytest.mark.django_db(transaction=True)
def test_of_two_saves_at_once_one_is_refused(lesson, editor, colleague):
    def save(form):
        try:
            return form.send(body=form.client.user.name, on_save="draft").status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        statuses = pool.map(save, [edit(editor, lesson), edit(colleague, lesson)])
    assert sorted(statuses) == [200, 302]
