"""From wrong answers to their lessons, and to the modules that those build on."""

import pytest

from content.questions import ReviewTime
from courses.models import Module, Question, Quiz
from courses.progress.overview import overview
from courses.progress.revision import plan_revision
from tests.courses.quizzes.samples import SINGLE, Taker, add_quiz

WHAT_TO_REVIEW = "what should I review?"


@pytest.fixture
def quiz(course):
    return add_quiz(
        course.modules.get(key="02-python"),
        [SINGLE],
        title="Kuis Python",
        review=ReviewTime.AT_ONCE,
    )


def test_the_walk_goes_from_a_wrong_answer_to_its_lesson_and_on(chat, student, cohort, quiz):
    assert "Once you have finished a quiz" in chat.ask(WHAT_TO_REVIEW)["answer"]
    Taker(student).take(quiz, "CPM")
    course, lesson = quiz.course, Question.objects.get().lesson
    near, far = (Module.objects.create(course=course, key=k, title=k) for k in ("Dekat", "Jauh"))
    ads = course.modules.get(key="01-iklan")
    quiz.module.prerequisites.add(near)
    near.prerequisites.add(far)
    far.prerequisites.add(ads, near)

    found = plan_revision(student, overview(student, cohort))
    answer = chat.ask("apa yang perlu saya ulang?")["answer"]

    assert [(each.lesson.key, each.missed) for each in found.lessons] == [(lesson.key, 1)]
    assert [each.id for each in found.foundations][-1] == ads.pk
    assert lesson.get_absolute_url() in answer
    assert "01-iklan/01-metrik" in answer
    assert "CPC" not in answer


def test_only_the_latest_attempt_and_only_ones_own_count(chat, student, classmate, quiz):
    Taker(student).take(quiz, "CPM")
    Taker(student).take(quiz, "CPC")
    Taker(classmate).take(quiz, "CPM")

    assert "everything right" in chat.ask(WHAT_TO_REVIEW)["answer"]


@pytest.mark.parametrize(
    ("review", "lessons", "quizzes"),
    [(ReviewTime.WHEN_DONE, [0], 0), (ReviewTime.AFTER_CLOSE, [], 1), (ReviewTime.NEVER, [], 1)],
)
def test_no_more_is_shown_than_the_review_setting_allows(
    student, cohort, quiz, review, lessons, quizzes
):
    Quiz.objects.update(review=review)
    Taker(student).take(quiz, "CPM")

    found = plan_revision(student, overview(student, cohort))

    assert ([each.missed for each in found.lessons], len(found.quizzes)) == (lessons, quizzes)
