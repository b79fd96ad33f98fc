"""The daily review: its schedule, its page, and where students stand."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from courses.models import CardState, Lesson, Quiz, ReviewItem, Subject
from courses.progress.deck import DAILY_REVIEWS
from courses.quizzes import attempts
from courses.repetition import after_answer, record_answers
from tests.courses.cards.samples import CPM, KEY, ROAS, add_card, metrics, open_lesson, rewrite
from tests.courses.quizzes.samples import SHORT, SINGLE, TRUE_FALSE, add_quiz, signed_in

PAGE = "/courses/uji/review/"


@pytest.mark.quick
@given(st.lists(st.tuples(st.booleans(), st.integers(-1, 400)), max_size=12))
def test_a_miss_comes_back_no_later_than_a_right_answer(answers):
    recall, today = None, date(2027, 1, 1)
    for is_right, days in answers:
        today += timedelta(days)
        wrong, right = after_answer(recall, False, today), after_answer(recall, True, today)
        assert today < wrong.due_on <= right.due_on <= right.firm_until
        assert wrong.firm_until is None
        recall = right if is_right else wrong


@pytest.mark.quick
def test_the_wait_grows_with_each_recall():
    recall = after_answer(None, True, date(2027, 1, 1))
    for _ in range(4):
        before, recall = recall, after_answer(recall, True, recall.due_on)
        assert recall.due_on - recall.answered_on > before.due_on - before.answered_on


def left(client):
    return client.get("/").context["desks"][0].workload.left


def answer(client, **form):
    return client.post(PAGE, {"prompt": client.get(PAGE).context["prompt"], **form})


def pass_days(days):
    fields = "answered_on", "due_on", "firm_until", "reviewed_on"
    ReviewItem.objects.update(**{name: F(name) - timedelta(days) for name in fields})


def take(student, quiz, responses):
    attempts.record_responses(attempts.start_attempt(student, quiz).pk, responses, finish=True)


def test_cards_and_missed_questions_come_back(student):
    client, module = signed_in(student), metrics().module
    add_card(ROAS), add_card(CPM), add_card(CPM, CardState.DRAFT)
    assert left(client) == 0
    open_lesson(student)
    take(student, add_quiz(module, [SHORT]), {})
    practice = add_quiz(module, [SINGLE, TRUE_FALSE], is_graded=False, shuffles_choices=False)
    take(student, practice, {"1": ["1"], "2": ["1"]})
    assert left(client) == 3

    first = client.get(PAGE)
    assert b"zamrud" not in first.content
    assert answer(client, **{"shown-1": "[]", "answer-1": "9"}).status_code == 400
    marked = answer(client, **{"shown-1": "[]", "answer-1": "0"})
    assert marked.context["review"]["questions"][0].verdict == "right"
    client.post(PAGE, {"prompt": first.context["prompt"], "recalled": "yes"})
    assert left(client) == 2
    answer(client, recalled="yes")
    answer(client, recalled="no")

    done = client.get(PAGE).context
    assert (left(client), [s.title for s in done["shaky"]]) == (0, ["Metrik iklan › CPC dan CPM"])
    assert "Metrik iklan › ROAS" in [section.title for section in done["firm"]]
    pass_days(1)
    assert left(client) == 2
    pass_days(60)
    assert (left(client), client.get(PAGE).context["firm"]) == (3, [])

    Quiz.objects.update(is_graded=True)
    assert left(client) == 2
    rewrite("setiap minggu", "setiap hari")
    assert (left(client), client.get(PAGE).context["card"].answer) == (1, CPM.answer)
    Quiz.objects.update(is_graded=False)
    Lesson.objects.filter(key=KEY).update(release_day=300)
    closed = client.get(PAGE).context
    assert (left(client), closed["shaky"], closed.get("prompt")) == (0, [], None)


def test_a_day_has_a_limit_and_a_cohort_a_fixed_number_of_queries(
    student, classmate, mentor, course, cohort
):
    cards = [add_card(ROAS, question=f"{n}?") for n in range(DAILY_REVIEWS + 2)]
    first, *rest = (Subject(card_id=card.pk) for card in cards)
    client, teacher = signed_in(student), signed_in(mentor)
    open_lesson(student)
    assert left(client) == DAILY_REVIEWS

    def standings():
        with CaptureQueriesContext(connection) as queries:
            rows = teacher.get(f"/cohorts/{cohort.pk}/review/").context["rows"]
        return [(section.firm, shaky) for section, shaky in rows], len(queries)

    record_answers(classmate, course, {first: True})
    standings()
    _rows, few = standings()
    record_answers(student, course, {first: False} | dict.fromkeys(rest[2:], True), in_review=True)
    record_answers(mentor, course, {first: False})
    assert standings() == ([({classmate.pk}, [student])], few)
    assert left(client) == 0
    pass_days(1)
    assert left(client) == 3
