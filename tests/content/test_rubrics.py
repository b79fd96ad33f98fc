from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.rubrics import Criterion, Level, Rating, Rubric


def criterion(*points, name="Anggaran"):
    return Criterion(name, tuple(Level(Decimal(each), f"L{each}") for each in points))


POINTS = st.lists(st.decimals(0, 1000, places=2), min_size=2, max_size=5, unique=True)
RUBRICS = st.lists(POINTS, min_size=1, max_size=5).map(
    lambda rows: Rubric(tuple(criterion(*row) for row in rows))
)


def test_score_is_the_share_of_the_best_levels():
    rubric = Rubric((criterion(10, 0, 5), criterion(0, 20)))
    assert rubric.score([Rating(1), Rating(1)]) == Decimal("83.33")


@pytest.mark.parametrize("levels", [[], [1], [1, None], [1, 2], [1, -1]])
def test_no_score_until_each_criterion_has_a_level(levels):
    rubric = Rubric((criterion(0, 5), criterion(0, 20)))
    assert rubric.score([Rating(level) for level in levels]) is None


def test_penalties_take_no_score_below_zero():
    assert Rubric((criterion(-50, 0), criterion(0, 10))).score([Rating(0), Rating(1)]) == 0


@given(RUBRICS)
def test_valid_rubric_is_stored_whole_and_its_best_levels_earn_100(rubric):
    assert not list(rubric.problems())
    assert Rubric.from_json(rubric.as_json()) == rubric
    assert rubric.score([Rating(len(each.levels) - 1) for each in rubric.criteria]) == 100


@pytest.mark.parametrize(
    "faulty",
    [
        criterion(),
        criterion(0),
        criterion(5, 5),
        criterion(1001),
        criterion("1e40"),
        criterion("0.001"),
        criterion(5, name=""),
    ],
)
def test_faulty_criterion_is_named(faulty):
    assert len(list(Rubric((faulty,)).problems())) == 1
