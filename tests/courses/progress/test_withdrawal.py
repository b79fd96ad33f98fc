"""What is withdrawn finishes nothing for good, and what is deleted loses nobody's work."""

from decimal import Decimal
from importlib import import_module
from statistics import mean

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content.questions import GradeMethod
from courses.activities.kinds import QUIZ
from courses.completion import complete_modules_in, record_read
from courses.models import Attempt, Lesson, MarkAction, Module, Requirement
from courses.publication import publish
from courses.quizzes import attempts
from courses.quizzes.marking import paper_items
from courses.quizzes.overrides import override_attempt
from courses.quizzes.remarking import Treatment, remark
from courses.quizzes.status import quiz_status
from tests.courses.admin.forms import page_of
from tests.courses.quizzes.editing import act, change, keyed
from tests.courses.quizzes.samples import Taker, add_quiz


@pytest.fixture
def course(load):
    files = {"a/1.md": "Satu.", "a/2.md": "Dua.", "a/kuis.gift": "A {T}", "b/1.md": "Tiga."}
    return load(files | {"b/module.yml": "requires: a"}).course


@pytest.fixture
def office(course, visit):
    return visit("editor")


@pytest.fixture
def taker(course, visit):
    return Taker(visit().user)


def is_next_open(taker, course):
    url = course.lessons.get(key="b/1").get_absolute_url()
    return taker.client.get(url).status_code == 200


def read(taker, course, *keys):
    for lesson in course.lessons.filter(key__in=keys):
        taker.client.post(f"/lessons/{lesson.pk}/finish/")


def test_no_way_of_withdrawing_a_failed_quiz_finishes_its_module_for_good(
    course, office, taker, load
):
    quiz, (first, second) = course.quizzes.get(), course.modules.all()
    read(taker, course, "a/1", "a/2")
    taker.take(quiz, "")
    ways = [
        lambda back: act(office, quiz, "publish" if back else "unpublish"),
        lambda back: change(office, quiz, is_graded=["on"] if back else []),
        lambda back: change(office, quiz, is_required=str(back)),
        lambda back: change(office, quiz, module=(first if back else second).pk),
        lambda back: load({"a/kuis.gift": "A {T}" if back else None}),
        lambda back: act(
            office, quiz, *(["publish", "?archived=yes"] if back else ["delete_selected"])
        ),
    ]
    for way in ways:
        for back in (False, True):
            way(back)
            assert is_next_open(taker, course) != back


def test_a_module_finished_while_a_lesson_was_away_reopens(course, office, taker):
    lesson = course.lessons.get(key="a/2")
    act(office, lesson, "unpublish")
    read(taker, course, "a/1")
    taker.start(course.quizzes.get())
    taker.submit({course.quizzes.get().questions.get().content: "true"})
    assert is_next_open(taker, course)

    act(office, lesson, "publish")
    assert not is_next_open(taker, course)

    read(taker, course, "a/2")
    added = add_quiz(lesson.module, is_published=False)
    for action in ("publish", "unpublish", "publish"):
        act(office, added, action)
    assert is_next_open(taker, course)


def test_a_quiz_that_replaces_a_failed_one_must_be_passed(course, office, taker):
    quiz = course.quizzes.get()
    read(taker, course, "a/1", "a/2")
    act(office, quiz, "unpublish")

    act(office, add_quiz(quiz.module, is_published=False), "publish")

    assert not is_next_open(taker, course)


def test_a_quiz_that_was_withdrawn_before_the_upgrade_is_owed_when_it_is_back(
    course, office, taker
):
    quiz = course.quizzes.get()
    read(taker, course, "a/1", "a/2")
    taker.take(quiz, "")
    act(office, quiz, "unpublish")
    Requirement.objects.filter(quiz=quiz).delete()

    import_module("courses.migrations.0010_withdrawn_requirements").store_withdrawn(apps, None)

    assert is_next_open(taker, course)
    act(office, quiz, "publish")
    assert not is_next_open(taker, course)


def test_deleting_archives_what_has_work_and_it_can_come_back(course, office, taker):
    quiz, worked, untouched = course.quizzes.get(), *course.lessons.filter(module__key="a")
    read(taker, course, worked.key)
    taker.take(quiz, "")

    office.post(page_of(quiz, "delete"), {"post": "yes"})
    for lesson in (worked, untouched):
        act(office, lesson, "delete_selected")
    office.post(page_of(quiz.module, "delete"), {"post": "yes"})

    assert not Lesson.objects.filter(pk=untouched.pk).exists()
    assert (taker.user.attempts.count(), taker.user.lesson_progress.count()) == (1, 1)
    for row in (quiz, worked):
        url = f"/admin/courses/{row._meta.model_name}/"
        assert taker.client.get(row.get_absolute_url()).status_code == 404
        assert row not in office.get(url).context["cl"].result_list
        act(office, row, "restore", "?archived=yes")
        act(office, row, "publish")
        assert taker.client.get(row.get_absolute_url()).status_code == 200


CHOICES = ["CPC", "CPM", "CTR"]
STEPS = st.one_of(
    st.tuples(
        st.just("answer"), st.lists(st.sampled_from(CHOICES), min_size=2, max_size=2), st.booleans()
    ),
    st.tuples(st.just("rekey"), st.integers(0, 1), st.permutations(CHOICES), st.integers(1, 3)),
    st.tuples(
        st.just("configure"), st.sampled_from([25, 50, 100]), st.sampled_from(GradeMethod.values)
    ),
    st.tuples(st.just("toggle"), st.sampled_from(["is_published", "is_graded", "is_required"])),
    st.tuples(st.just("override"), st.sampled_from([0, 100, None])),
    st.tuples(st.just("add_lesson")),
    st.tuples(st.just("read_lessons")),
    st.tuples(st.just("leave_out")),
)


class Story:
    """A student and an editor at work on a quiz, beside a plain record of what should follow."""

    def __init__(self, course, student, editor):
        self.student, self.editor = student, editor
        self.module = Module.objects.create(course=course, key="cerita")
        self.quiz = add_quiz(self.module, [keyed("CPC"), keyed("CPC")])
        self.key = {question.pk: ("CPC", 1) for question in self.quiz.questions.all()}
        self.given, self.by_staff, self.owes_lesson = {}, {}, False
        self.left_out = set()
        record_read(student, self._lesson())

    def answer(self, choices, finish):
        attempt = attempts.start_attempt(self.student, self.quiz)
        items = list(zip(paper_items(attempt), choices, strict=True))
        self.given[attempt.pk] = {item.question_id: choice for item, choice in items}
        places = ([answer.text for answer in item.content.answers].index(c) for item, c in items)
        responses = {str(n): [str(place)] for n, place in enumerate(places, 1)}
        attempts.record_responses(attempt.pk, responses, finish=finish)

    def rekey(self, number, order, points, treatment=Treatment.REMARK):
        question = self.quiz.questions.all()[number]
        question.content, question.points = keyed(order[1], order), points
        question.save()
        self.key[question.pk] = order[1], points
        remark(self.quiz.pk, self.editor, {question.pk: treatment})

    def leave_out(self):
        first = self.quiz.questions.first().pk
        self.left_out |= {(attempt, first) for attempt in self.given}
        self.rekey(0, CHOICES, self.key[first][1] + 1, Treatment.LEAVE_OUT)

    def read_lessons(self):
        for lesson in self.module.lessons.all():
            record_read(self.student, lesson)
        self.owes_lesson = False

    def configure(self, pass_mark, method):
        self.quiz.pass_mark, self.quiz.grade_method = pass_mark, method
        self.quiz.save()
        remark(self.quiz.pk, self.editor, {})

    def toggle(self, name):
        setattr(self.quiz, name, not getattr(self.quiz, name))
        self.quiz.save()
        complete_modules_in([self.quiz.course_id])

    def override(self, score):
        if attempt := self.quiz.attempts.exclude(finished_at=None).order_by("pk").last():
            action = MarkAction.VOIDED if score is None else MarkAction.OVERRIDDEN
            override_attempt(attempt.pk, action, score, self.editor, "-")
            self.by_staff[attempt.pk] = score

    def add_lesson(self):
        self.owes_lesson = self.owes_lesson or not self.afresh()[1]
        self._lesson()
        complete_modules_in([self.quiz.course_id])

    def _lesson(self):
        key = f"cerita/{self.module.lessons.count()}"
        publish(lesson := self.module.lessons.create(course=self.module.course, key=key))
        return lesson

    def afresh(self):
        finished = Attempt.objects.filter(quiz=self.quiz).exclude(finished_at=None).order_by("pk")
        scores = [self.by_staff.get(one.pk, self._score(one.pk)) for one in finished]
        if not (scores := [score for score in scores if score is not None]):
            return None, False
        methods = {"highest": max(scores), "first": scores[0], "last": scores[-1]}
        score = methods.get(self.quiz.grade_method, self._round(mean(scores)))
        return score, score >= self.quiz.pass_mark

    def _score(self, attempt):
        given = self.given[attempt]
        key = {pk: row for pk, row in self.key.items() if (attempt, pk) not in self.left_out}
        earned = sum(points for pk, (right, points) in key.items() if given[pk] == right)
        return self._round(Decimal(100 * earned) / sum(points for _, points in key.values()))

    def _round(self, value):
        return Decimal(value).quantize(Decimal("0.01"), "ROUND_HALF_UP")

    def check(self):
        grade, (score, passed) = quiz_status(self.student, self.quiz).grade, self.afresh()
        assert (grade.score, grade.passed) == (score, passed)
        owes_quiz = not passed and QUIZ.required().filter(pk=self.quiz.pk).exists()
        progress = self.student.module_progress.get(module=self.module)
        assert bool(progress.finished_at) == (not owes_quiz and not self.owes_lesson)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=st.lists(STEPS, min_size=6, max_size=14))
def test_any_order_gives_fresh_marks_and_finishes_only_what_is_earned(course, taker, office, steps):
    with transaction.atomic():
        story = Story(course, taker.user, office.user)
        for name, *arguments in steps:
            getattr(story, name)(*arguments)
            story.check()
        transaction.set_rollback(True)
