from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from random import Random

import pytest

from content.questions import FULL, Answer
from courses.quizzes.corrections import Correction, apply_correction, correct
from courses.quizzes.marks import mark
from courses.quizzes.paper import PaperItem, deal_paper
from tests.courses.quizzes.samples import MATCHING, MULTIPLE, NUMERIC, SHORT, SINGLE, _values

pytestmark = pytest.mark.quick


def choices(text, content=SINGLE):
    """A star marks a right choice."""
    answers = (Answer(word.strip("*"), FULL * ("*" in word)) for word in text.split())
    return replace(content, answers=tuple(answers))


def pairs(**matches):
    return replace(MATCHING, answers=tuple(Answer(k, match=v) for k, v in matches.items()))


def shares(old, given, *edits):
    """What an answer earns after the edits, under several shuffles. None is left out."""
    for seed in range(6):
        [item] = deal_paper([PaperItem(old)], Random(seed), questions=False, choices=True)
        correction = Correction.unchanged(item)
        for content in edits:
            correction = Correction.from_json(
                correct(item, correction, PaperItem(content)).as_json()
            )
        found = apply_correction(item, list(map(str, _values(item, given))), correction)
        yield found and mark(*found)


@pytest.mark.parametrize(
    ("old", "given", "edits", "share"),
    [
        ("a* b c", "b", ["c b* a"], 1),
        ("a* b c", "a", ["c b* a"], 0),
        ("Jakarta* Bandng Medan", "Bandng", ["Jakarta Bandung* Medan"], 1),
        ("a* b c", "a", ["other* b c"], 1),
        ("a* b c", "b", ["a b* c", "a other* c"], 1),
        ("a* b c", "b", ["a* c", "a b* c"], 1),
        ("a* b c", "a", ["b* c"], 0),
        ("a* b c", "a", ["a* b c d"], 1),
        ("a* b c", "a", ["a b c d*"], None),
        ("10* 20", "10", ["100* 20"], None),
    ],
)
def test_a_choice_is_followed_through_edits(old, given, edits, share):
    assert set(shares(choices(old), given, *map(choices, edits))) == {share}


@pytest.mark.parametrize(
    ("new", "share"), [("d c* b a*", 1), ("a* b* d", Fraction(1, 2)), ("a* b* c d e*", None)]
)
def test_ticks_are_followed_through_edits(new, share):
    old = choices("a* b* c d", MULTIPLE)
    assert set(shares(old, "a c", choices(new, MULTIPLE))) == {share}


@pytest.mark.parametrize(
    ("new", "share"),
    [
        (pairs(c="z", a="y", b="x"), 1),
        (pairs(a="x", b="y", c="zed"), Fraction(1, 3)),
        (pairs(a="y", c="z", d="w"), 1),
    ],
)
def test_pairs_are_followed_through_edits(new, share):
    given = {"a": "y", "b": "x", "c": "z"}
    assert set(shares(pairs(a="x", b="y", c="z"), given, new)) == {share}


def test_a_typed_answer_fits_any_typed_question_and_no_other():
    assert set(shares(SHORT, "1500000", NUMERIC)) == {1}
    assert set(shares(SHORT, "CPC", SINGLE)) == {None}


@pytest.mark.parametrize(
    ("content", "response", "share"),
    [
        (replace(SHORT, answers=(Answer("di rumah", FULL), Answer("dirumah"))), ["dirumah"], 1),
        (replace(SHORT, answers=(Answer("10³", FULL),)), ["103."], 1),
        (replace(SHORT, answers=(Answer("a*z", FULL),)), ["abc"], 0),
        (choices("300000*", NUMERIC), ["300 K"], 1),
        (choices("5*", NUMERIC), ["5 juta"], 0),
        (choices("1.5*", NUMERIC), ["1.500"], 1),
        (choices("0.25*", NUMERIC), ["25%"], 1),
        (choices("a* b* c d", MULTIPLE), ["0", "1", "2"], Fraction(1, 2)),
        (pairs(a="x", b="y"), ["0", ""], Fraction(1, 2)),
        (SINGLE, [], 0),
    ],
)
def test_the_upgrade_stores_the_marks_that_were_given(content, response, share):
    migration = import_module("courses.migrations.0007_given_marks")
    assert (
        migration.given_share(PaperItem(content, matches=("x", "y")).as_json(), response) == share
    )
