"""Corrected keys, staff's decisions, and which attempt counts."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from content.questions import Scoring
from courses.completion import record_read
from courses.models import Attempt, Course, Mail, MarkChange, Quiz
from courses.progress.gradebook import gradebook, students_of
from courses.quizzes.review import Verdict, review_for
from courses.quizzes.status import QuizState, quiz_status
from tests.conftest import enrol
from tests.courses.admin.forms import Form, edit, page_of
from tests.courses.quizzes.editing import change, correct, keyed, question_fields, remark_page, save
from tests.courses.quizzes.samples import NUMERIC, SHORT, SINGLE, Taker, add_quiz, signed_in
from tests.formats.quizzes.gift import only

RIGHT_TEXT = {SHORT: "call to action"}


@pytest.fixture
def office(editor):
    return signed_in(editor)


def read_lessons(taker, quiz):
    for lesson in quiz.module.lessons.all():
        record_read(taker.user, lesson)


def is_finished(taker):
    return taker.user.module_progress.get().finished_at is not None


def sit(taker, quiz, answers):
    taker.start(quiz)
    return taker.submit(answers)


def decide(staff, cohort, attempt, action, score=""):
    url = reverse("quiz-student-attempt", args=[cohort.pk, attempt.quiz_id, attempt.pk])
    return staff.post(url, {"action": action, "score": score, "reason": "Sinyal <putus>"})


def test_a_corrected_key_marks_every_attempt_again(
    office, taker, classmate, course, cohort, ads, chat, settings, monkeypatch
):
    settings.PANDU_SMTP_URL = "smtp://unused"
    monkeypatch.setattr("courses.mail.queue_on_commit", lambda task: None)
    quiz = add_quiz(ads, [keyed("CPM")], attempt_limit=1)
    read_lessons(taker, quiz)
    lucky, busy = Taker(classmate), Taker(enrol("busy", course))
    read_lessons(lucky, quiz)
    taker.take(quiz, "CPC")
    lucky.take(quiz, "CPM")
    busy.start(quiz)
    busy.save({SINGLE: "CPC"})

    form = edit(office, quiz.questions.get()).refused(**question_fields(SINGLE))

    effects = form.response.context["prompt"].remarking.effects
    assert [(one.student, one.after.score) for one in effects] == [
        (taker.user, 100),
        (classmate, 0),
    ]
    assert classmate.name in form.response.text
    assert (taker.attempt.score, is_finished(taker), is_finished(lucky)) == (0, False, True)

    form.save()
    busy.submit()

    assert [each.attempt.score for each in (taker, lucky, busy)] == [100, 0, 100]
    assert (is_finished(taker), is_finished(lucky)) == (True, False)
    assert sorted(Mail.objects.values_list("to", flat=True)) == [classmate.email, taker.user.email]
    assert quiz.get_absolute_url() in Mail.objects.first().body
    assert "0 (Not passed) → 100 (Passed)" in taker.client.get(quiz.get_absolute_url()).text
    log = office.get(reverse("quiz-log", args=[cohort.pk, quiz.pk]))
    assert [each.new_score for each in log.context["page"]] == [0, 100, None]
    assert "benar: CPC" in chat.ask("knp jawaban kuisku no 1 salah?")["answer"]
    assert not remark_page(office, quiz).response.context["prompt"].remarking.is_needed


def test_points_and_the_pass_mark_mark_again(office, taker, ads):
    quiz = add_quiz(ads, [SINGLE, SHORT])
    read_lessons(taker, quiz)
    sit(taker, quiz, {SINGLE: "CPC"})

    form = edit(office, quiz).refused(pass_mark=50)
    assert not taker.attempt.passed
    form.save()
    assert (taker.attempt.passed, taker.attempt.pass_mark, is_finished(taker)) == (
        True,
        50,
        True,
    )

    change(office, quiz, **{"questions-1-points": 3})
    assert (taker.attempt.score, is_finished(taker)) == (25, False)
    edit(office, quiz).save(title="Tanpa tanya")


@pytest.mark.parametrize(("treatment", "score"), [("remark", 50), ("leave_out", 100)])
def test_the_editor_chooses_for_a_rewritten_question(office, taker, ads, treatment, score):
    quiz = add_quiz(ads, [SINGLE, SHORT])
    sit(taker, quiz, {SINGLE: "CPC"} | RIGHT_TEXT)
    question = quiz.questions.first()
    rewritten = replace(keyed("CPM"), text="Biaya per seribu?")

    correct(office, question, rewritten, **{f"_treatment-{question.pk}": treatment})

    assert taker.attempt.score == score
    assert taker.client.get(taker.attempt.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(("treatment", "score"), [("keep", 50), ("leave_out", 100)])
def test_the_editor_chooses_for_a_deleted_question(office, taker, ads, treatment, score):
    quiz = add_quiz(ads, [SINGLE, SHORT])
    sit(taker, quiz, RIGHT_TEXT)
    question = quiz.questions.first()

    assert office.post(page_of(question, "delete"), {"post": "yes"}).url == page_of(quiz, "remark")
    save(remark_page(office, quiz), **{f"_treatment-{question.pk}": treatment})

    assert taker.attempt.score == score
    assert not office.get(page_of(quiz)).context["waits_for_marking"]


def test_an_attempt_with_no_question_left_is_given_back(office, taker, ads):
    quiz = add_quiz(ads, attempt_limit=1)
    taker.take(quiz, "CPC")

    correct(office, quiz.questions.get(), keyed("CPA", ["CPC", "CPM", "CTR", "CPA"]))

    status = quiz_status(taker.user, quiz)
    assert (status.grade.score, status.state) == (None, QuizState.OPEN)


def test_an_import_leaves_the_choice_to_the_editor(load, visit):
    source = "// attempts: 1\nApa ibu kota Jawa Barat? {~Bandung =Bogor}"
    quiz = load({"m/kuis.gift": source}).course.quizzes.get()
    taker, office = Taker(visit().user), visit("editor")
    sit(taker, quiz, {quiz.questions.get().content: "Bandung"})
    assert page_of(quiz, "remark") not in office.get(page_of(quiz)).text

    fixed = "// attempts: 1\nApakah ibu kota Jawa Barat? {=Bandung ~Bogor}"
    report = load({"m/kuis.gift": fixed})

    assert taker.attempt.score == 0
    pages = [office.get(url).text for url in (page_of(quiz), quiz.get_absolute_url())]
    assert all(page_of(quiz, "remark") in text for text in [" ".join(report.notes), *pages])
    Form(office, page_of(quiz, "remark")).save()
    assert taker.attempt.score == 100
    assert page_of(quiz, "remark") not in " ".join(load({}).notes)


def test_until_it_is_marked_again_a_review_has_the_given_mark_and_the_new_key(taker, ads):
    quiz = add_quiz(ads, [keyed("CPM")], attempt_limit=1)
    taker.take(quiz, "CPC")
    question = quiz.questions.get()
    question.content = SINGLE
    question.save()

    [shown] = review_for(taker.user, taker.attempt.pk).questions

    assert (shown.earned, shown.is_outdated) == (0, True)
    assert [line.text for line in shown.lines if line.verdict == Verdict.RIGHT] == ["CPC"]


def test_a_rewritten_question_that_waits_for_marking_teaches_no_old_key(taker, ads, chat):
    quiz = add_quiz(ads, [keyed("CPM")], attempt_limit=1)
    taker.take(quiz, "CTR")
    question = quiz.questions.get()
    question.content = replace(SINGLE, text="Metrik apa yang mengukur biaya per klik?")
    question.save()

    [shown] = taker.client.get(taker.attempt.get_absolute_url()).context["review"].questions

    assert (shown.earned, shown.is_outdated, shown.lines) == (0, True, ())
    assert "benar: CPM" not in chat.ask("knp jawaban kuisku no 1 salah?")["answer"]


@pytest.mark.parametrize(("ticks", "moves"), [("a b", False), ("a b c", True)])
def test_other_rules_ask_for_a_choice_only_if_a_mark_would_move(load, visit, ticks, moves):
    source = "// review: at once\nA {~%50%a ~%50%b ~c ~d}\n\nB {=x}\n\nC {#5}\n\nD {=a ~%@%b}"
    old = "// scoring: pandu\n" + source.replace("@", "0")
    quiz = load({"m/kuis.gift": old}).course.quizzes.get()
    taker, office = Taker(visit().user), visit("editor")
    contents = [question.content for question in quiz.questions.all()]
    sit(taker, quiz, dict(zip(contents, [ticks, "x", "4", "a"], strict=True)))
    attempt = taker.attempt

    report = load({"m/kuis.gift": source.replace("@", "-25")})

    assert set(quiz.questions.values_list("scoring", flat=True)) == {Scoring.GIFT}
    for text in (" ".join(report.notes), office.get(page_of(quiz)).text):
        assert (page_of(quiz, "remark") in text) == moves
    review = review_for(taker.user, attempt.pk)
    assert [question.is_outdated for question in review.questions] == [moves, False, False, False]
    assert review.score == attempt.score


def test_a_key_is_corrected_between_choices_that_differ_in_their_indents(office, taker, ads):
    texts = ["```\nif a:\n  b\nc\n```", "```\nif a:\n  b\n  c\n```"]
    quiz = add_quiz(ads, [keyed(texts[1], texts)], shuffles_choices=False)
    taker.start(quiz)
    taker.client.post(taker.attempt.get_absolute_url(), {"shown-1": "", "answer-1": 0, "finish": 1})

    correct(office, quiz.questions.get(), keyed(texts[0], texts))

    assert taker.attempt.score == 100


def test_an_attempt_keeps_the_language_in_which_its_numbers_were_read(office, taker, ads):
    content = only("Berapa? {#1500}")
    quiz = add_quiz(ads, [content])
    sit(taker, quiz, {content: "1.500"})
    Course.objects.update(language="en")

    change(office, quiz, pass_mark=50)

    assert (taker.attempt.pass_mark, taker.attempt.score) == (50, 100)


def test_an_editors_number_is_read_as_a_students_is(office, taker, ads):
    quiz = add_quiz(ads, [NUMERIC])
    question, fields = quiz.questions.get(), question_fields(NUMERIC)
    edit(office, question).refused(**fields | {"text": "Berapa CTR?", "rows-text": ["0,5%"]})
    change(office, question, **fields | {"text": "Berapa juta?", "rows-text": ["1,5 juta"]})

    for typed in ("1,5", "1,5 juta"):
        sit(taker, quiz, {quiz.questions.get().content: typed})
        assert taker.attempt.score == 100


def test_an_override_and_a_void_survive_a_new_marking(office, taker, mentor, cohort, ads):
    quiz, staff = add_quiz(ads, attempt_limit=1), signed_in(mentor)
    read_lessons(taker, quiz)
    taker.take(quiz, "CPM")
    attempt = taker.attempt

    for bad in ("", "101", "NaN"):
        assert "score" in decide(staff, cohort, attempt, "overridden", bad).context["form"].errors
    assert decide(taker.client, cohort, attempt, "overridden", 99).status_code == 404
    for _ in range(2):
        decide(staff, cohort, attempt, "overridden", 80)
    correct(office, quiz.questions.get(), keyed("CPM"))
    assert (taker.attempt.score, is_finished(taker), attempt.changes.count()) == (80, True, 1)

    decide(staff, cohort, attempt, "voided")
    change(office, quiz, pass_mark=10)
    status = quiz_status(taker.user, quiz)
    assert (status.grade.score, status.attempts_left, is_finished(taker)) == (None, 1, False)
    assert "Sinyal &lt;putus&gt;" in taker.client.get(attempt.get_absolute_url()).text

    decide(staff, cohort, attempt, "restored")
    assert (taker.attempt.score, is_finished(taker)) == (100, True)
    assert MarkChange.objects.filter(author=mentor).count() == 3


def test_the_grade_method_says_which_attempt_counts(office, taker, cohort, ads, chat):
    quiz = add_quiz(ads, [SINGLE, SHORT], pass_mark=50)
    read_lessons(taker, quiz)
    for answers in ({}, {SINGLE: "CPC"} | RIGHT_TEXT, RIGHT_TEXT, {}):
        sit(taker, quiz, answers)

    for method, score in [("first", 0), ("highest", 100), ("last", 0), ("mean", 37.5)]:
        change(office, quiz, grade_method=method)
        assert is_finished(taker) == (score >= 50)
        assert gradebook(cohort, students_of(cohort)).rows[0].grades[0].score == score
    page = taker.client.get(quiz.get_absolute_url())
    assert [change.new_score for change in page.context["changes"]] == [37.5, 0, 100, 0]
    best = Attempt.objects.get(score=100).get_absolute_url()
    assert "37.50 (Not passed)" in taker.client.get(best).text
    assert "**37,5**" in chat.ask("nilai kuis saya berapa")["answer"]


def test_a_student_waits_between_attempts(taker, ads):
    quiz = add_quiz(ads, wait_minutes=30)
    for _ in range(2):
        taker.take(quiz, "CPM")
    assert (Attempt.objects.count(), quiz_status(taker.user, quiz).state) == (1, QuizState.WAITING)

    Attempt.objects.update(finished_at=timezone.now() - timedelta(minutes=30))
    taker.start(quiz)
    assert Attempt.objects.count() == 2


def test_a_quiz_that_need_not_be_passed_is_recorded_and_gates_nothing(office, taker, cohort, ads):
    quiz = add_quiz(ads, is_published=False)
    change(office, quiz, is_required="False", is_published="True")
    read_lessons(taker, quiz)
    taker.take(quiz, "CPM")

    assert is_finished(taker)
    assert gradebook(cohort, students_of(cohort)).rows[0].grades[0].score == 0


@pytest.mark.parametrize(("pass_mark", "answers"), [(0, {}), (50, RIGHT_TEXT)])
def test_the_key_is_shown_only_for_a_result_that_it_cannot_raise(taker, ads, pass_mark, answers):
    quiz = add_quiz(ads, [SINGLE, SHORT], pass_mark=pass_mark)
    assert "zamrud" not in sit(taker, quiz, answers).text

    assert "zamrud" in taker.client.post(quiz.get_absolute_url(), {"stop": ""}, follow=True).text

    taker.start(quiz)
    assert Attempt.objects.count() == 1


def test_a_blank_attempt_gets_no_key_but_a_named_concept_is_explained(taker, ads, chat):
    quiz = add_quiz(ads)
    assert "zamrud" not in sit(taker, quiz, {}).text
    page = taker.client.post(quiz.get_absolute_url(), {"stop": ""}, follow=True)
    assert "zamrud" not in page.text

    assert "CPC" not in chat.ask("knp jawaban kuisku no 1 salah?")["answer"]
    for message in ("kenapa jawaban kuis saya tentang ROAS salah?", "jelaskan ROAS dong"):
        record = chat.ask(message)
        assert "pendapatan" in record["answer"].lower(), message
        assert "zamrud" not in record["answer"]


def test_a_stored_quiz_keeps_its_review_setting_through_an_import(load):
    quiz = load({"m/kuis.gift": "A {T}"}).course.quizzes.get()
    assert quiz.review == "when_done"
    Quiz.objects.update(review="at_once")

    load({"m/kuis.gift": "B {T}"}, overwrite=True)

    assert Quiz.objects.get(pk=quiz.pk).review == "at_once"
