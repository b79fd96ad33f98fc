"""An import over lessons and quizzes that students have worked on."""

from django.core.management import call_command

from courses.completion import record_read
from courses.quizzes.status import quiz_status
from tests.courses.admin.forms import page_of
from tests.courses.quizzes.editing import act, change
from tests.courses.quizzes.samples import Taker
from transfer.imports.pipeline import import_course


def test_an_import_changes_no_result_by_which_attempt_counts(load, visit):
    quiz = load({"m/kuis.gift": "A {T}"}).course.quizzes.get()
    taker, office = Taker(visit().user), visit("editor")
    for answer in ("true", "false"):
        taker.start(quiz)
        taker.submit({quiz.questions.get().content: answer})

    for method, stored in [("last", "highest"), ("first", "first"), ("mean", "first")]:
        report = load({"m/kuis.gift": f"// grade method: {method}\nA {{T}}"})
        status = quiz_status(taker.user, quiz)
        assert (status.quiz.grade_method, status.grade.score) == (stored, 100)
        assert (page_of(quiz) in " ".join(report.notes)) == (method != stored)

    change(office, quiz, grade_method="mean")
    assert page_of(quiz) not in " ".join(load({}).notes)
    assert quiz_status(taker.user, quiz).grade.score == 50


def test_what_is_archived_stays_so_with_a_note_unless_edits_are_replaced(load, visit):
    course = load({"m/satu.md": "Satu.", "m/kuis.gift": "A {T}"}).course
    quiz, lesson = course.quizzes.get(), course.lessons.get()
    taker, office = Taker(visit().user), visit("editor")
    record_read(taker.user, lesson)
    taker.take(quiz, "")
    for row in (quiz, lesson):
        act(office, row, "delete_selected")

    for overwrite in (False, True):
        notes = load({}, overwrite=overwrite).notes
        assert sum("in the archive" in note for note in notes) == (0 if overwrite else 2)
        for row in (course.quizzes.get(), course.lessons.get()):
            assert row.is_archived != overwrite
            assert (taker.client.get(row.get_absolute_url()).status_code == 200) == overwrite


def test_what_is_archived_is_so_in_a_copy_where_a_draft_would_hold_up_certificates(load, tmp_path):
    draft = "---\ndraft: true\n---\nLama."
    files = {"m/satu.md": "Satu.", "m/lama.md": draft, "m/tugas.assignment.md": draft}
    course = load(files | {"m/kuis.gift": "// draft: yes\nA {T}"}).course
    course.lessons.filter(published=None).update(is_archived=True)
    course.quizzes.update(is_archived=True)

    call_command("export_course", course.slug, str(folder := tmp_path.with_suffix(".export")))
    copy = import_course(folder, "salinan").course

    archived = copy.lessons.filter(is_archived=True, published=None)
    assert set(archived.values_list("key", flat=True)) == {"m/lama", "m/tugas.assignment"}
    assert copy.quizzes.values_list("is_archived", "is_published").get() == (True, False)
