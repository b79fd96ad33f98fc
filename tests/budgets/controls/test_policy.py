from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from budgets.controls.calibration import (
    CompletionSample,
    Quality,
    ReplayUsage,
    must_restore,
    proposed_budget,
    proposed_ratio,
)
from budgets.figures import Completion

pytestmark = pytest.mark.quick

usages = st.builds(
    ReplayUsage,
    budget=st.integers(0, 16),
    days=st.integers(0, 28),
    replays=st.dictionaries(st.integers(0, 9), st.integers(0, 400)),
    is_volatile=st.booleans(),
)


@pytest.mark.parametrize(
    ("budget", "replays", "proposed"),
    [
        (3, {0: 200}, 2),
        (3, {0: 149, 3: 51}, None),
        (3, {0: 150, 3: 50}, 2),
        (3, {0: 151, 4: 49}, 2),
        (3, {0: 150, 4: 50}, 4),
        (3, {0: 100, 5: 60, 8: 40}, 5),
        (3, {8: 200}, 6),
        (6, {7: 200}, None),
        (9, {10: 200}, None),
        (9, {8: 200}, 6),
        (3, {0: 199}, None),
    ],
)
def test_budgets_worked_out_on_paper(budget, replays, proposed):
    assert proposed_budget(ReplayUsage(budget, 7, replays)) == proposed


@given(usages)
def test_a_proposal_is_a_change_within_bounds_on_enough_data(usage):
    if (proposed := proposed_budget(usage)) is not None:
        assert proposed in {2, 3, 4, 5, 6} - {usage.budget}
        assert usage.days >= 7
        assert sum(usage.replays.values()) >= 200
        assert not usage.is_volatile or proposed < usage.budget


@given(usages)
def test_a_budget_covers_three_in_four_and_rises_if_a_quarter_hit_it(usage):
    usage = replace(usage, days=7, is_volatile=False, replays={**usage.replays, 0: 200})
    counts = [count for count, each in usage.replays.items() for _ in range(each)]
    budget = proposed_budget(usage) or usage.budget

    assert budget >= 6 or 4 * sum(each <= budget for each in counts) >= 3 * len(counts)
    if 4 * sum(each > usage.budget for each in counts) >= len(counts):
        assert budget > usage.budget or budget == usage.budget >= 6


def days(*qualities, judged=20):
    return [Quality(judged, judged * each) if each else Quality() for each in qualities]


@pytest.mark.parametrize(
    ("current", "seen", "proposed"),
    [
        (2, days(*[0.86] * 14), 3),
        (2, days(*[0.86] * 13), None),
        (2, days(*[0] * 6, *[0.9] * 13), None),
        (2, days(*[0.85] * 14), None),
        (2, days(*[0.95] * 9, 0.84, *[0.95] * 4), None),
        (2, days(*[0.9] * 9, 0, *[0.9] * 4), 3),
        (2, days(*[0.9] * 14, judged=2), None),
        (3, days(*[0.99] * 14), None),
        (3, days(0.79), 2),
        (3, days(0.80), None),
        (3, days(0.1, judged=19), None),
        (2, days(0.79), 1.5),
        (1.5, days(0.79), None),
        (3, [], None),
    ],
)
def test_ratios_worked_out_on_paper(current, seen, proposed):
    assert proposed_ratio(current, seen) == proposed


@given(st.floats(1, 10), st.lists(st.floats(0.7, 1), max_size=20))
def test_a_ratio_tightens_only_on_good_days_and_loosens_only_on_bad(current, qualities):
    proposed = proposed_ratio(current, days(*qualities)) or current

    assert proposed <= current or (len(qualities) >= 14 and min(qualities[-14:]) > 0.85)
    assert proposed >= current or min(qualities[-7:]) < 0.8


def side(students, finishing, modules=1):
    return CompletionSample(Completion(students * modules, finishing * modules), students)


@given(st.integers(0, 20), st.integers(0, 20), st.integers(1, 30))
def test_a_class_of_twenty_never_restores_a_budget(before, after, modules):
    assert not must_restore(side(20, before, modules), side(20, after, modules))


@pytest.mark.parametrize(
    ("before", "after", "restores"),
    [
        (side(800, 712), side(800, 672), True),
        (side(800, 672), side(800, 712), False),
        (side(100, 89), side(100, 84), False),
        (side(100, 89, modules=8), side(100, 84, modules=8), False),
        (side(100_000, 89_000), side(100_000, 86_000), False),
    ],
)
def test_only_a_fall_of_over_three_points_beyond_noise_restores(before, after, restores):
    assert must_restore(before, after) == restores
