import re
from dataclasses import asdict
from decimal import Decimal

import pytest

from content.questions import FULL, Answer, QuestionContent, QuestionKind, number_answer
from courses.completion import record_read
from courses.models import Module, Question, Quiz
from courses.quizzes.admin.answer_rows import AnswerRow, rows_of
from tests.courses.quizzes.samples import EVERY_KIND, SHORT, SINGLE, add_quiz, signed_in
from tests.courses.responses import errors_shown, message_levels

QUIZZES, QUESTIONS = "/admin/courses/quiz/", "/admin/courses/question/"


@pytest.fixture
def office(editor):
    return signed_in(editor)


def question_form(quiz, kind, rows, **fields):
    columns = {f"rows-{name}": [getattr(row, name) for row in rows] for name in asdict(AnswerRow())}
    return {"quiz": quiz.pk, "kind": kind, "text": "Berapa?", "points": 1, **columns, **fields}


def save_quiz(office, quiz, **fields):
    questions = list(quiz.questions.all())
    form = {"title": quiz.title, "module": quiz.module_id, "pass_mark": 70, "review": "at_once"}
    form |= {"questions-TOTAL_FORMS": len(questions), "questions-INITIAL_FORMS": len(questions)}
    for n, each in enumerate(questions):
        row = {"id": each.pk, "quiz": quiz.pk, "points": 1, "position": each.position}
        form |= {f"questions-{n}-{name}": value for name, value in row.items()}
    return office.post(f"{QUIZZES}{quiz.pk}/change/", form | {"is_published": "True", **fields})


def test_saving_a_question_as_it_is_shown_changes_nothing(office, ads):
    near = number_answer(Decimal("3.142"), Decimal("0.005"), Decimal("33.333"), "Hampir")
    code = (Answer("```\nif a:\n    b\n```", FULL), Answer("</textarea>"))
    extra = [
        QuestionContent(QuestionKind.NUMERIC, "Pi?", (number_answer(FULL), near)),
        QuestionContent(QuestionKind.SINGLE, "?", code),
    ]
    quiz = add_quiz(ads, EVERY_KIND + extra)

    for question in quiz.questions.all():
        url, content = f"{QUESTIONS}{question.pk}/change/", question.content
        shown = office.get(url).context["adminform"].form.initial
        fields = {name: shown.get(name, "") for name in ("text", "feedback", "is_true")}
        form = question_form(quiz, content.kind, shown["rows"].filled, **fields)

        assert office.post(url, form).status_code == 302
        assert Question.objects.get(pk=question.pk).content == content


def test_numbers_are_read_in_the_courses_language_and_empty_rows_are_left_out(office, ads):
    quiz = add_quiz(ads, [])
    form = question_form(
        quiz, QuestionKind.NUMERIC, [AnswerRow(), AnswerRow("Rp 1.500", tolerance="2,5")]
    )

    office.post(f"{QUESTIONS}add/", form)

    assert quiz.questions.get().content.answers == (number_answer(Decimal(1500), Decimal("2.5")),)


def test_a_broken_question_is_refused_and_stays_in_the_form(office, ads):
    quiz = add_quiz(ads, [])
    for kind, rows, cause in [
        (QuestionKind.SINGLE, [AnswerRow("satu"), AnswerRow("dua")], "fully right"),
        (QuestionKind.SINGLE, [AnswerRow("satu", if_chosen="x"), AnswerRow("dua")], "not a number"),
        (QuestionKind.SHORT, [AnswerRow("satu", if_typed="sNaN")], "between -100 and 100"),
        (QuestionKind.NUMERIC, [AnswerRow("satu")], "not a number"),
        (
            QuestionKind.NUMERIC,
            [AnswerRow("8", tolerance="5%", feedback="satu")],
            "not as a percentage",
        ),
        (QuestionKind.TRUE_FALSE, [AnswerRow("satu")], "whether the statement"),
    ]:
        page = office.post(f"{QUESTIONS}add/", question_form(quiz, kind, rows)).text
        assert cause in page
        assert ">satu</textarea>" in page
    assert not quiz.questions.exists()


def test_a_broken_quiz_is_not_published(office, ads):
    empty, quiz = add_quiz(ads, [], is_published=False), add_quiz(ads, is_published=False)

    assert "no questions" in save_quiz(office, empty).text
    assert "no questions" in save_quiz(office, quiz, **{"questions-0-DELETE": "on"}).text
    assert "before it opens" in save_quiz(office, quiz, opens_day=5, closes_day=4).text
    assert "no closing date" in save_quiz(office, quiz, review="after_close").text
    assert not Quiz.objects.filter(is_published=True).exists()

    action = {"action": "publish", "_selected_action": [empty.pk, quiz.pk]}
    assert "no questions" in office.post(QUIZZES, action, follow=True).text
    assert Quiz.objects.get(is_published=True) == quiz


def test_a_weight_is_set_and_kept_by_a_form_without_it(office, ads):
    quiz = add_quiz(ads)
    for fields, weight in [({"weight": 3}, 3), ({}, 3), ({"weight": 101}, 3), ({"weight": 0}, 0)]:
        save_quiz(office, quiz, **fields)
        assert Quiz.objects.get(pk=quiz.pk).weight == weight


def test_questions_are_reordered_and_deleted_on_their_quizs_page(office, ads):
    quiz = add_quiz(ads, EVERY_KIND[:3])

    save_quiz(office, quiz, **{"questions-0-position": 9, "questions-1-DELETE": "on"})

    assert [each.kind for each in quiz.questions.all()] == [
        QuestionKind.TRUE_FALSE,
        QuestionKind.SINGLE,
    ]


def test_a_quiz_that_loses_its_last_question_holds_nobody_up(office, student, ads):
    quiz = add_quiz(ads)
    for lesson in ads.lessons.all():
        record_read(student, lesson)

    page = office.post(
        f"{QUESTIONS}{quiz.questions.get().pk}/delete/", {"post": "yes"}, follow=True
    )

    assert not Quiz.objects.get(pk=quiz.pk).is_published
    assert "warning" in message_levels(page)
    assert student.module_progress.get().finished_at


def test_two_editors_cannot_overwrite_each_others_answers(office, ads):
    quiz = add_quiz(ads, [SHORT])
    url = f"{QUESTIONS}{quiz.questions.get().pk}/change/"
    seen = re.search(r'name="_seen" value="([^"]+)"', office.get(url).text)[1]

    def save(answer):
        form = question_form(
            quiz, QuestionKind.SHORT, [AnswerRow(answer)], text=SHORT.text, _seen=seen
        )
        return office.post(url, form)

    assert save("ajakan").status_code == 302
    assert errors_shown(save("seruan"))["__all__"] == "conflict"
    assert quiz.questions.get().content.answers == (Answer("ajakan", FULL),)


def test_an_editor_reaches_only_their_own_courses_quizzes(outsider, ads):
    quiz, stranger = add_quiz(ads), signed_in(outsider)
    module = Module.objects.create(course=outsider.enrolments.get().course, title="Lain")
    own, rows = add_quiz(module, [], title="Milikku"), rows_of(SINGLE, "id").filled
    lesson = ads.lessons.first()

    for url in (QUIZZES, QUESTIONS, f"{QUESTIONS}add/?quiz={quiz.pk}", f"{QUESTIONS}add/?quiz=%00"):
        page = stranger.get(url).text
        assert not any(each in page for each in (quiz.title, "biaya per klik", lesson.title))
    assert stranger.get(f"{QUESTIONS}{quiz.questions.get().pk}/change/").status_code == 302
    save_quiz(stranger, quiz, title="Diubah")
    stranger.post(f"{QUESTIONS}add/", question_form(quiz, QuestionKind.SINGLE, rows))
    stranger.post(
        f"{QUESTIONS}add/", question_form(own, QuestionKind.SINGLE, rows, lesson=lesson.pk)
    )

    assert (Question.objects.count(), Quiz.objects.get(pk=quiz.pk).title) == (1, quiz.title)
