import json
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.questions import (
    FULL,
    Answer,
    QuestionContent,
    QuestionKind,
    number_answer,
    question_problems,
)
from courses.quizzes.markdown import render_choice, render_text
from courses.quizzes.marks import mark, score
from courses.quizzes.paper import PaperItem, deal_paper
from tests.courses.quizzes.samples import EVERY_KIND, MATCHING, MULTIPLE, SINGLE
from text.numbers import format_number, parse_number

pytestmark = pytest.mark.quick

numbers = st.decimals(-(10**12), 10**12, places=4)
credits = st.lists(st.integers(-100, 100), min_size=2, max_size=8).filter(lambda c: max(c) > 0)


def item(kind, *answers):
    return PaperItem(QuestionContent(kind, "?", answers))


def choices(kind, weights):
    return item(kind, *(Answer(str(n), Decimal(each)) for n, each in enumerate(weights)))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(each, "1500000") for each in ("1.500.000", "1,500,000", "1 500 000", "1,5 juta")],
        *[(each, "1500000") for each in ("Rp1.500.000,00", "Rp. 1.500.000,-", "1.5jt", "1.5e6")],
        *[(each, "1500") for each in ("Rp 1.500", "IDR 1,500", "1500 rupiah", "1.500")],
        *[(each, "2.5") for each in ("2,5", "2.5", " 2,50 ", "2,5x", "2.5 kali", "5/2", "２．５")],
        *[(each, "-1234.5") for each in ("-1.234,5", "−1,234.5", "-Rp1.234,50", "Rp -1234,5")],
        *[
            ("25%", "25"),
            ("25 %", "0.25"),
            ("1,500", "1.5"),
            ("0.125", "0.125"),
            (",5", "0.5"),
            ("40 m²", "40"),
        ],
        *[("5 ratus ribu", "500000"), ("50K", "50000"), ("1822.", "1822"), ("3,142", "3.142")],
    ],
)
def test_a_number_is_read_as_people_type_it(typed, value):
    assert mark(item(QuestionKind.NUMERIC, number_answer(Decimal(value))), [typed]) == 1


@pytest.mark.parametrize(
    ("typed", "value"),
    [("2,5", "25"), ("Rp 1.500", "1.5"), ("0.125", "125"), ("25", "0.25"), ("1,5 juta", "1.5")],
)
def test_no_far_fetched_reading_earns_a_mark(typed, value):
    assert mark(item(QuestionKind.NUMERIC, number_answer(Decimal(value))), [typed]) == 0


@pytest.mark.parametrize("typed", ["", "dua", "1 atau 2", "1.2.3", "1-5", "NaN", "1/0", "9" * 99])
def test_what_is_not_one_number_has_no_reading(typed):
    assert parse_number(typed) == []


@given(numbers, st.sampled_from(["id", "en"]))
def test_a_written_number_is_read_back_in_either_notation(value, language):
    english = f"{value:,f}"
    assert parse_number(format_number(value, language), language)[0] == value
    assert value in parse_number(english)
    assert value in parse_number(english.translate(str.maketrans(".,", ",.")))


@given(numbers, st.decimals(0, 100, places=4), st.sampled_from([1, -1]))
def test_a_tolerance_includes_its_edge_and_no_more(value, tolerance, side):
    question = item(QuestionKind.NUMERIC, number_answer(value, tolerance))
    assert mark(question, [f"{value + side * tolerance:.4f}"]) == 1
    assert mark(question, [f"{value + side * (tolerance + Decimal('0.0001')):.4f}"]) == 0


def test_the_closest_fitting_number_counts():
    near = number_answer(Decimal(1822), Decimal(2), Decimal(50))
    question = item(QuestionKind.NUMERIC, near, number_answer(Decimal(1822)))
    assert [mark(question, [each]) for each in ("1822", "1824", "1825")] == [1, 0.5, 0]


@given(st.text() | st.text("0123456789.,-/e% Rpk"))
def test_any_typed_text_earns_between_nothing_and_all(typed):
    for content in EVERY_KIND[3:5]:
        assert mark(PaperItem(content), [typed]) in (0, 1)


@pytest.mark.parametrize(
    ("key", "typed", "share"),
    [
        ("call to action", "  Call  TO\u00a0action. ", 1),
        ("e mail", "EMAIL", 1),
        ("Jum'at", "jum’at", 1),
        ("1 2", "12", 0),
        ("C++", "C", 0),
        ("*roas*", "itu ROAS kak", 1),
        ("ab*ba", "aba", 0),
        ("a.c", "abc", 0),
        (r"2 \* 3", "2*3", 1),
        (r"2\*3", "2x3", 0),
        ("*a" * 200 + "b", "a" * 1000, 0),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_short_answer_forgives_case_and_spacing_only(key, typed, share):
    assert mark(item(QuestionKind.SHORT, Answer(key, FULL)), [typed]) == share


def test_an_exact_answer_goes_before_wildcards_and_those_go_in_order():
    keys = [("*bukan*", 0), ("*roas*", 50), ("roas", 100)]
    question = item(QuestionKind.SHORT, *(Answer(text, Decimal(credit)) for text, credit in keys))
    assert [mark(question, [each]) for each in ("ROAS", "si roas", "bukan roas")] == [1, 0.5, 0]


@given(credits, st.sets(st.integers(0, 7)))
def test_a_right_choice_never_hurts_and_a_wrong_one_never_helps(weights, places):
    question, ticked = choices(QuestionKind.MULTIPLE, weights), [str(each) for each in places]
    before = mark(question, ticked)
    assert 0 <= before <= 1
    for place, weight in enumerate(weights):
        after = mark(question, [*ticked, str(place)])
        assert after >= before if weight > 0 else after <= before


@given(credits, st.sets(st.integers(0, 7)))
def test_only_exactly_the_right_choices_earn_everything(weights, places):
    question = choices(QuestionKind.MULTIPLE, weights)
    right = {place for place, weight in enumerate(weights) if weight > 0}
    ticked = {each for each in places if each < len(weights)}
    assert mark(question, list(map(str, right))) == 1
    assert (mark(question, list(map(str, ticked))) == 1) == (ticked == right)


def test_partial_credit():
    ticks = [["0"], ["0", "1", "2"], ["0", "1", "2", "3"]]
    assert [mark(PaperItem(MULTIPLE), each) for each in ticks] == [0.5, 0.5, 0]
    pairs = PaperItem(MATCHING, matches=("Beku", "Unik", "Urut"))
    assert [mark(pairs, each) for each in (["2", "1"], ["2", ""], ["1", "2"])] == [1, 0.5, 0]
    single = choices(QuestionKind.SINGLE, [100, 25, -50])
    assert [mark(single, [each]) for each in "012"] == [1, Fraction(1, 4), 0]


def test_the_score_weighs_questions_by_their_points():
    items = [PaperItem(SINGLE, points=2), PaperItem(SINGLE, points=1)]
    assert score(items, {"1": ["0"]}) == Decimal("66.67")
    assert (score(items, {}), score(items, {"1": ["0"], "2": ["0"]})) == (0, 100)


@given(st.randoms(use_true_random=False))
def test_a_dealt_paper_has_the_same_questions_and_survives_storage(random):
    paper = deal_paper(map(PaperItem, EVERY_KIND), random, questions=True, choices=True)

    stored = json.loads(json.dumps([each.as_json() for each in paper]))
    assert [PaperItem.from_json(each) for each in stored] == paper
    keys = {each.content.text: set(each.content.answers) for each in paper}
    assert keys == {each.text: set(each.answers) for each in EVERY_KIND}


def test_matches_are_shuffled_even_when_nothing_else_is():
    papers = [
        deal_paper(
            [PaperItem(SINGLE), PaperItem(MATCHING)], Random(seed), questions=False, choices=False
        )
        for seed in range(60)
    ]
    assert {(one.content, two.content) for one, two in papers} == {(SINGLE, MATCHING)}
    assert len({two.matches for _, two in papers}) == 6


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (choices(QuestionKind.SINGLE, [100]), "at least two"),
        (choices(QuestionKind.SINGLE, [50, 0]), "fully right"),
        (choices(QuestionKind.MULTIPLE, [0, 0]), "marked as right"),
        (choices(QuestionKind.SINGLE, [100, "NaN"]), "between -100 and 100"),
        (choices(QuestionKind.SINGLE, [100] * 21), "20 answers"),
        (item(QuestionKind.SINGLE, Answer("a", FULL), Answer("a")), "twice"),
        (item(QuestionKind.TRUE_FALSE), "true or false"),
        (item(QuestionKind.SHORT, Answer(" ", FULL)), "no text"),
        (item(QuestionKind.NUMERIC, number_answer(Decimal("1e999999"))), "not a number"),
        (item(QuestionKind.NUMERIC, number_answer(FULL, Decimal(-1))), "tolerance"),
        (item(QuestionKind.MATCHING, Answer("a", match="x"), Answer("b")), "nothing to match"),
    ],
)
def test_a_broken_question_is_told_why(question, cause):
    assert cause in " ".join(question_problems(question.content))


def test_sound_questions_have_no_problems():
    assert [question_problems(each) for each in EVERY_KIND] == [[]] * 6


def test_markdown_runs_nothing_and_fetches_nothing():
    text = "<script>x</script> [a](javascript:x) ![b](https://example.com/b.png) <b onclick=x>c</b>"
    for html in (render_text(text), render_choice(text)):
        assert "<b>c</b>" in html
        assert not any(each in html for each in ("<script", '"javascript', "<img", "onclick"))


@pytest.mark.parametrize(
    ("text", "html"),
    [("> 5", "&gt; 5"), ("1945.", "1945."), ("<br>", "&lt;br&gt;"), ("`a`", "<code>a</code>")],
)
def test_a_choice_of_one_line_reads_as_typed(text, html):
    assert render_choice(text) == html
