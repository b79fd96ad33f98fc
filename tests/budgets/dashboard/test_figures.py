"""Each figure against a case worked out by hand, read live and from roll-ups."""

import math
from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from budgets.figures import Completion, Period, TargetState, has_fallen, module_completion
from budgets.figures import figures as read_figures
from budgets.figures.rollups import roll_up
from budgets.figures.sums import percentile
from budgets.models import CourseBudget, HandoffMetric, InferenceMetric, SiteBudget
from courses.models import Enrolment, Module, ModuleProgress, Role, User
from tests.budgets.dashboard.rows import at, attempts, finish, paid, turns

MARCH, APRIL = Period.month_of(date(2031, 3, 1)), Period.month_of(date(2031, 4, 1))


def figures(period=APRIL, course=None):
    live = read_figures(period, course and course.pk)
    roll_up()
    assert read_figures(period, course and course.pk) == live
    return live


def test_the_month_turns_at_midnight_in_jakarta(iklan):
    for when, rupiah in [
        ("03-31 23:59:59", "1.000001"),
        ("04-01 00:00", "20"),
        ("04-10 09:00", 300),
    ]:
        turns(iklan, when)
        paid(iklan, when, rupiah)

    march, april = figures(MARCH), figures(APRIL)

    assert (march.turns, march.spend.cost_idr) == (1, Decimal("1.000001"))
    assert (april.turns, april.spend.cost_idr) == (2, 320)
    assert [day.spend.cost_idr for day in april.days] == [20, *[0] * 8, 300]
    weeks = [(week.period.first.day, week.period.last.day, week.turns) for week in april.weeks]
    assert weeks == [(1, 6, 1), (7, 10, 1)]


def test_spend_is_divided_by_course_model_and_purpose(iklan, lain):
    turns(iklan, "04-02 10:00", 2)
    paid(iklan, "04-02 10:00", 5)
    paid(iklan, "04-03 10:00", 2, model="small", purpose="summary", tokens_output=30)
    paid(lain, "04-10 10:00", 0, outcome="failed", tokens_input=0, tokens_output=0)
    paid(lain, "04-10 10:00", 11, is_estimate=True)
    paid(lain, "04-10 11:59", 0, outcome="", reserved_idr=40)

    found = figures()

    def costs(spends):
        return {name: each.cost_idr for name, each in spends.items()}

    assert costs(found.spend_by_model) == {"large": 16, "small": 2}
    assert costs(found.spend_by_purpose) == {"answer": 16, "summary": 2}
    assert costs({slug: each.spend for slug, each in found.courses.items()}) == {
        "iklan": 7,
        "lain": 11,
    }
    assert (found.spend.model_calls, found.spend.failed_calls, found.spend.estimated_calls) == (
        4,
        1,
        1,
    )
    assert (found.spend.tokens_input, found.spend.tokens_output) == (1800, 230)
    assert (found.reserved_idr, found.cost_per_conversation_idr) == (40, 9)
    assert figures(course=iklan).spend.cost_idr == 7


def test_a_conversation_counts_once_in_any_period_that_it_touches(iklan):
    long, short = uuid4(), uuid4()
    for when in ("03-30 10:00", "04-02 10:00", "04-02 11:00", "04-08 10:00", "04-10 10:00"):
        finish(iklan, when, long)
    finish(iklan, "04-08 23:59", short)
    finish(iklan, "04-09 00:01", short)

    found = figures()

    assert (figures(MARCH).conversations, found.conversations) == (1, 2)
    assert [week.conversations for week in found.weeks] == [1, 2]
    assert [day.conversations for day in found.days] == [0, 1, 0, 0, 0, 0, 0, 2, 1, 1]


@pytest.mark.parametrize(
    ("cap", "state", "runs_out_on"),
    [
        (3100, TargetState.MET, None),
        (2000, TargetState.MISSED, date(2031, 4, 20)),
        (1050, TargetState.MISSED, None),
    ],
)
def test_the_forecast_goes_on_at_the_rate_of_the_last_seven_days(iklan, cap, state, runs_out_on):
    SiteBudget.objects.create(pk=1, monthly_cap_idr=cap)
    for when, rupiah in [("04-01", 300), ("04-03", 200), ("04-09", 500), ("04-10", 50)]:
        turns(iklan, f"{when} 08:00")
        paid(iklan, f"{when} 08:00", rupiah)

    month = figures().month

    # 700 in the seven days to the 9th, and 20.5 days to go.
    assert (month.spent_idr, month.forecast_idr) == (1050, 1050 + 100 * 20.5)
    assert (month.state, month.runs_out_on) == (state, runs_out_on)


def test_a_new_site_has_no_forecast_until_it_has_had_a_whole_day(iklan, clock):
    turns(iklan, "04-09 20:00")
    paid(iklan, "04-09 20:00", 5)
    paid(iklan, "04-10 08:00", 30)
    month = figures().month
    assert (month.forecast_idr, month.state) == (None, TargetState.TOO_LITTLE)

    clock.move_to(at("04-11 00:00"))

    assert figures().month.forecast_idr == 35 + 30 * 20


def test_the_compaction_ratio_is_of_sums_and_held_to_the_courses_own(iklan):
    turns(iklan, "04-02 10:00", 10, context_tokens_before=1000, context_tokens_after=100)
    turns(iklan, "04-10 10:00", 10, context_tokens_before=1000, context_tokens_after=700)
    turns(iklan, "04-10 10:00", 5, source="reused")

    ratio = figures().targets.compaction_ratio
    assert (ratio.value, ratio.sample, ratio.state) == (2.5, 20, TargetState.MISSED)

    CourseBudget.objects.create(course=iklan, compaction_ratio=2)
    assert figures().targets.compaction_ratio.state == TargetState.MET


def test_citation_quality_is_the_mean_of_judged_answers(iklan):
    for when, quality, count in [("04-02", 0.4, 4), ("04-10", 1, 16), ("04-10", None, 9)]:
        row = {"course": iklan, "timestamp": at(f"{when} 10:00"), "citation_quality": quality}
        for _ in range(count):
            InferenceMetric.objects.create(**row, session_id=uuid4(), turn_id=uuid4(), latency_ms=1)

    quality = figures().targets.citation_quality

    assert (quality.value, quality.sample, quality.state) == (0.88, 20, TargetState.MET)


def test_determinism_is_given_with_and_without_reuse(iklan):
    turns(iklan, "04-02 10:00", 30, source="reused", similarity=1)
    turns(iklan, "04-10 10:00", 10, similarity=0.84, fresh_similarity=0.8)
    turns(iklan, "04-10 10:00", 7)

    found = figures().targets

    assert (found.determinism.value, found.determinism.state) == (0.96, TargetState.MET)
    fresh = found.determinism_without_reuse
    assert (fresh.value, fresh.sample, fresh.state) == (0.8, 10, TargetState.MISSED)


@pytest.mark.parametrize(
    ("slow", "p95", "state"),
    [
        (2800, 2800, TargetState.MET),
        (2801, 2900, TargetState.MISSED),
        (12_001, 13_000, TargetState.MISSED),
    ],
)
def test_p95_is_of_all_days_together_and_rounded_up(iklan, slow, p95, state):
    turns(iklan, "04-02 10:00", 37, latency_ms=1000, first_text_ms=250)
    turns(iklan, "04-03 10:00", 1, latency_ms=slow, first_text_ms=640)
    turns(iklan, "04-10 10:00", 2, latency_ms=50_000, first_text_ms=9000)
    turns(iklan, "04-10 10:00", 3, cause="stopped")

    found = figures()

    # The 38th of 40.
    latency = found.targets.latency_p95_ms
    assert (latency.value, latency.sample, latency.state) == (p95, 40, state)
    assert found.first_text_p95_ms == 700


@given(st.lists(st.integers(0, 9), min_size=1), st.integers(1, 100))
def test_a_histograms_percentile_is_that_of_the_sorted_values(values, percent):
    histogram = {value: values.count(value) for value in values}

    rank = math.ceil(len(values) * percent / 100)
    assert percentile(histogram, percent) == sorted(values)[rank - 1]


def test_too_little_data_is_neither_met_nor_zero(iklan):
    assert {(each.value, each.state) for each in vars(figures().targets).values()} == {
        (None, TargetState.TOO_LITTLE)
    }

    turns(iklan, "04-10 10:00", 19, latency_ms=100)

    assert figures().targets.latency_p95_ms.state == TargetState.TOO_LITTLE


def test_savings_are_apart_and_net_of_summaries(iklan):
    turns(iklan, "04-02 10:00", 10, saved_by_reuse_idr=3)
    turns(iklan, "04-10 10:00", 10, saved_by_refusal_idr=0.5, saved_by_compaction_idr=1.5)
    paid(iklan, "04-02 10:00", 50)
    paid(iklan, "04-02 10:00", 10, purpose="summary")

    found = figures()

    # Without them, 50 + 30 + 5 + 15 would have been spent, and no summary written.
    assert list(vars(found.saving).values()) == [30, 5, 15, 10, 40, 0.4]
    assert found.targets.saving.state == TargetState.MET


def test_each_tool_has_its_replays_outcomes_and_rungs(iklan):
    for _ in range(14):
        attempts(iklan, "04-02 10:00", "ran")
    for outcomes in ["ran cached cached"] * 3 + ["ran cached cached cached refused"] * 2:
        attempts(iklan, "04-10 10:00", outcomes)
    attempts(iklan, "04-03 10:00", "ran cached cached cached cached cached")
    attempts(iklan, "04-03 10:00", "timed_out", tool="list_quizzes")
    for source in ("template", "extract"):
        finish(iklan, "04-10 10:00", source=source, tools=[("search_modules", "refused")])

    search, quizzes = figures().tools

    # The 15th of 20.
    assert (search.replays, search.replays_p75) == ({0: 14, 2: 3, 4: 2, 5: 1}, 2)
    assert search.outcomes == {"ran": 20, "cached": 17, "refused": 2}
    assert (search.budget, search.let_pass, search.rungs) == (3, 2, {"template": 1, "extract": 1})
    assert (quizzes.budget, quizzes.outcomes, quizzes.replays_p75) == (1, {"timed_out": 1}, None)


def test_handoffs_have_sizes_and_parts(iklan):
    same = {"sender": "tutor", "receiver": "scheduler", "is_routed": True, "budget": 2400}
    for when, summary in [("04-02", 100), ("04-03", 350), ("04-10", 1300)]:
        (turn,) = turns(iklan, f"{when} 10:00")
        parts = {"tokens_profile": 60, "tokens_tools": 40, "tokens_pending": 0, "items_dropped": 1}
        place = {"course": iklan, "timestamp": turn.timestamp, "turn_id": turn.pk}
        HandoffMetric.objects.create(**same, **parts, **place, tokens_summary=summary)

    found = figures().handoffs

    assert (found.count, found.tokens_median, found.tokens_p95) == (3, 500, 1400)
    assert found.routes[0].tokens == {"summary": 1750, "profile": 180, "tools": 120, "pending": 0}


def began(course, when, days_taken, **fields):
    module, _ = Module.objects.get_or_create(course=course, key="satu", title="Satu")
    users = User.objects.bulk_create(
        User(email=f"{uuid4()}@example.com", **fields) for _ in days_taken
    )
    for user, days in zip(users, days_taken, strict=True):
        finished_at = days and at(when) + timedelta(days=days)
        ModuleProgress.objects.create(
            user=user, module=module, began_at=at(when), finished_at=finished_at
        )
    return users


def test_completion_counts_students_who_have_had_their_fourteen_days(iklan, lain):
    began(iklan, "03-10 10:00", [1, 14, 14.01, None])
    began(iklan, "03-27 12:01", [1])
    began(iklan, "02-28 10:00", [1])
    began(iklan, "03-10 10:00", [1], is_simulated=True)
    began(lain, "03-10 10:00", [1])
    (mentor,) = began(iklan, "03-10 10:00", [None])
    Enrolment.objects.create(user=mentor, course=iklan, role=Role.MENTOR)

    assert module_completion(iklan.pk, MARCH.start, APRIL.end) == Completion(began=4, finished=2)
    assert module_completion(None, MARCH.start, APRIL.end) == Completion(began=5, finished=3)


def test_completion_is_held_against_the_period_before(iklan):
    began(iklan, "03-20 10:00", [3] * 15 + [None] * 15)
    assert figures().module_completion.state == TargetState.TOO_LITTLE

    began(iklan, "03-10 10:00", [3] * 27 + [None] * 3)

    target = figures().module_completion
    assert (target.value, target.goal, target.state) == (0.5, 0.9, TargetState.MISSED)


@pytest.mark.parametrize(
    ("before", "after", "is_a_fall"),
    [
        ((800, 712), (800, 672), True),
        ((20, 18), (20, 15), False),
        ((90_000, 81_000), (90_000, 78_300), False),
        ((0, 0), (20, 0), False),
    ],
)
def test_a_fall_is_over_three_points_and_beyond_noise(before, after, is_a_fall):
    assert has_fallen(Completion(*before), Completion(*after)) is is_a_fall
