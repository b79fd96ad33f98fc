"""An import over lessons and quizzes that students have worked on."""

from courses.completion import record_read
from courses.quizzes.status import quiz_status
from tests.courses.admin.forms import page_of
from tests.courses.quizzes.editing import act, change
from tests.courses.quizzes.samples import Taker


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
