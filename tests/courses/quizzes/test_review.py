from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from content.questions import ReviewTime
from courses import publication
from courses.access import NotAvailable
from courses.models import Cohort, Extension, Quiz, Role, Sentence
from courses.quizzes.review import Verdict, review_for
from courses.quizzes.status import QuizState
from courses.search.page_search import search_pages
from courses.search.pipeline import find_evidence
from courses.search.results import SearchRequest
from courses.tasks import sweep_index
from tests.conftest import enrol
from tests.courses.quizzes.samples import (
    EVERY_KIND,
    MATCHING,
    NUMERIC,
    SINGLE,
    Taker,
    add_quiz,
    signed_in,
)
from tests.courses.responses import errors_shown

HOUR = timedelta(hours=1)


def sees_key(taker, attempt=None):
    attempt = attempt or taker.attempt
    in_values = "zamrud" in repr(review_for(taker.user, attempt.pk))
    assert in_values == ("zamrud" in taker.client.get(attempt.get_absolute_url()).text)
    return in_values


def test_a_review_has_the_key_the_feedback_and_the_lesson_to_read(taker, student, classmate, ads):
    taker.start(add_quiz(ads, EVERY_KIND, review=ReviewTime.AT_ONCE))
    with pytest.raises(NotAvailable, match="not finished"):
        review_for(student, taker.attempt.pk)
    taker.submit({SINGLE: "CPM", NUMERIC: "15", MATCHING: {"`list`": "Urut", "`set`": "Beku"}})

    review = review_for(student, taker.attempt.pk)

    single, *_, numeric, matching = review.questions
    verdicts = " ".join(each.verdict for each in review.questions)
    assert verdicts == "wrong blank blank blank wrong partly"
    assert [each.feedback for each in single.lines if each.feedback] == ["Itu per seribu."]
    assert [each.text for each in single.lines if each.verdict == Verdict.RIGHT] == ["CPC"]
    assert (numeric.lines[0].given, numeric.lines[0].expected) == ("15", "1.500.000")
    assert ("Beku", "Unik") in [(each.given, each.expected) for each in matching.lines]
    assert [each.key for each in review.lessons] == ["01-iklan/01-metrik"]
    with pytest.raises(NotAvailable):
        review_for(classmate, taker.attempt.pk)
    publication.unpublish(ads.lessons.first())
    assert review_for(student, taker.attempt.pk).lessons == ()


@pytest.mark.parametrize(
    ("policy", "failed", "passed", "closed"),
    [
        (ReviewTime.AT_ONCE, True, True, True),
        (ReviewTime.WHEN_DONE, False, True, True),
        (ReviewTime.AFTER_CLOSE, False, False, True),
        (ReviewTime.NEVER, False, False, False),
    ],
)
def test_answers_are_shown_when_the_quiz_says(taker, ads, policy, failed, passed, closed):
    quiz = add_quiz(ads, review=policy, closes_at=timezone.now() + HOUR)
    taker.take(quiz, "CPM")
    first = taker.attempt
    assert sees_key(taker) == failed
    advises = policy in (ReviewTime.AT_ONCE, ReviewTime.WHEN_DONE)
    assert bool(review_for(taker.user, first.pk).lessons) == advises

    taker.start(quiz)
    assert not sees_key(taker, first)
    taker.submit({SINGLE: "CPC"})
    assert sees_key(taker) == passed

    Quiz.objects.update(closes_at=timezone.now())
    assert sees_key(taker) == closed


def test_keys_and_feedback_never_enter_the_search_index(taker, student, editor, course, ads):
    sentences = Sentence.objects.count()
    taker.take(add_quiz(ads, EVERY_KIND), "CPC")

    sweep_index()

    assert Sentence.objects.count() == sentences
    for reader in (student, editor):
        assert "zamrud" not in repr(search_pages(course, reader, SINGLE.feedback))
        quotes = find_evidence(course, reader, SearchRequest(SINGLE.feedback)).quotes
        assert not any("zamrud" in each.text for each in quotes)


def test_staff_give_one_student_another_attempt_and_more_time(
    taker, student, classmate, mentor, cohort, ads
):
    limits = {"attempt_limit": 1, "time_limit": 10, "review": ReviewTime.AFTER_CLOSE}
    quiz, staff = add_quiz(ads, **limits), signed_in(mentor)
    taker.take(quiz, "CPM")
    Quiz.objects.update(closes_at=timezone.now())
    url = reverse("quiz-student", args=[cohort.pk, quiz.pk, student.pk])
    form = {"attempts": 1, "minutes": 0, "closes_at": f"{timezone.localtime() + 48 * HOUR:%F %R}"}

    for wrong in ("2020-01-01T10:00", "9999-12-31T23:59"):
        assert list(errors_shown(staff.post(url, form | {"closes_at": wrong}))) == ["closes_at"]
    assert [staff.post(url, form).status_code for _ in range(2)] == [302, 302]

    assert not sees_key(taker)
    assert Taker(classmate).start(quiz).context["standing"].state is QuizState.CLOSED
    taker.start(quiz)
    staff.post(url, form | {"minutes": 20})
    assert 1700 < taker.save({}).json()["seconds_left"] <= 1800
    taker.submit()
    assert taker.start(quiz).context["standing"].state is QuizState.USED_UP
    assert Extension.objects.get().given_by == mentor


def test_results_are_for_those_who_teach_the_cohort(
    taker, student, mentor, editor, outsider, course, cohort, ads
):
    quiz = add_quiz(ads, review=ReviewTime.NEVER, attempt_limit=1)
    taker.take(quiz, "CPM")
    later = Cohort.objects.create(course=course, name="Lain", starts_on=cohort.starts_on)
    stranger = enrol("stranger", course, Role.MENTOR, later)

    def pages(pk):
        return [
            reverse("quiz-results", args=[pk, quiz.pk]),
            reverse("quiz-student", args=[pk, quiz.pk, student.pk]),
            reverse("quiz-student-attempt", args=[pk, quiz.pk, taker.attempt.pk]),
        ]

    def statuses(user, pk):
        client = signed_in(user)
        return [client.get(each).status_code for each in pages(pk)]

    assert statuses(mentor, cohort.pk) == statuses(editor, cohort.pk) == [200] * 3
    assert "Itu per seribu" in signed_in(mentor).get(pages(cohort.pk)[2]).text
    for user in (student, outsider, stranger):
        assert statuses(user, cohort.pk) == [404] * 3
        signed_in(user).post(pages(cohort.pk)[1], {"attempts": 5})
    assert statuses(stranger, later.pk) == [200, 404, 404]
    assert not Extension.objects.exists()


def test_results_take_a_fixed_number_of_queries(mentor, course, cohort, ads):
    quiz, staff = add_quiz(ads), signed_in(mentor)

    def count(name):
        Taker(enrol(name, course)).take(quiz, "CPC")
        with CaptureQueriesContext(connection) as queries:
            assert name in staff.get(reverse("quiz-results", args=[cohort.pk, quiz.pk])).text
        return len(queries)

    count("satu")
    assert count("dua") == count("tiga")
