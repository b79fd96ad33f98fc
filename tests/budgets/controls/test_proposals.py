import pytest

from budgets.controls.changes import undo_change
from budgets.controls.proposals import accept, open_proposals
from budgets.models import Alert, CourseBudget, SettingChange, SettingProposal
from tests.budgets.controls.rows import (
    DAY,
    OPS,
    SEARCH,
    budget_of,
    conversations,
    days_pass,
    judged,
    set_to,
    students_begin,
)
from tests.courses.responses import message_levels
from tests.smtp import text_of


def proposed(course):
    return [(each.tool, each.before, each.after) for each in open_proposals(course.pk)]


@pytest.fixture
def proposal(iklan, clock):
    set_to(iklan, "phase", "calibrate")
    conversations(iklan, 200)
    days_pass(clock, 7)
    return SettingProposal.objects.get()


def test_a_rollout_that_hurts_completion_is_rolled_back(iklan, clock, desk, inbox):
    set_to(iklan, "phase", "observe")
    for _day in range(8):
        conversations(iklan, 24, replays=1)
        conversations(iklan, 6, replays=5)
        students_begin(iklan, 100, finishing=89)
        days_pass(clock, 1)
    assert proposed(iklan) == []

    set_to(iklan, "phase", "enforce")
    days_pass(clock, 14)
    set_to(iklan, "phase", "calibrate")
    days_pass(clock, 0)
    assert proposed(iklan) == [(SEARCH, 3, 2)]
    accept(SettingProposal.objects.get(), OPS)

    for _day in range(8):
        students_begin(iklan, 100, finishing=84)
        days_pass(clock, 1)
    days_pass(clock, 12)
    assert (budget_of(iklan), inbox.take()) == (2, [])

    days_pass(clock, 2)

    assert budget_of(iklan) == 3
    rollback = SettingChange.objects.latest("pk")
    assert (rollback.who, rollback.undoes.watch.verdict) == ("Pandu", "fell")
    assert "from 89.0% (800 students) to 84.0% (800 students)" in str(Alert.objects.get())
    [mail] = inbox.take()
    assert "2 → 3" in text_of(mail)

    conversations(iklan, 200)
    days_pass(clock, 14)
    assert (proposed(iklan), budget_of(iklan), inbox.take()) == ([], 3, [])


def lower_between(course, clock, before, after, gap=15, **fields):
    students_begin(course, *before, **fields)
    clock.shift(gap * DAY)
    made = set_to(course, "replays", 2, SEARCH)
    students_begin(course, *after, **fields)
    return made


@pytest.mark.parametrize(
    ("before", "after", "fields", "verdict"),
    [
        ((20, 19), (20, 12), {"modules": 4}, "too_little"),
        ((100, 89), (100, 84), {}, "held"),
        ((100, 90), (100, 10), {"is_simulated": True}, "too_little"),
    ],
)
def test_noise_and_simulated_students_trigger_nothing(iklan, clock, before, after, fields, verdict):
    made = lower_between(iklan, clock, before, after, **fields)

    for _week in range(6):
        days_pass(clock, 7)

    made.watch.refresh_from_db()
    assert (budget_of(iklan), made.watch.verdict, Alert.objects.count()) == (2, verdict, 0)


def test_a_young_course_is_guarded_too_even_if_the_worker_was_down(iklan, clock):
    lower_between(iklan, clock, (100, 90), (100, 60), gap=8)

    days_pass(clock, 60)

    assert budget_of(iklan) == 3


@pytest.mark.parametrize(
    ("later", "budget"), [(("replays", 5, SEARCH), 5), (("phase", "observe"), 2)]
)
def test_the_guard_leaves_a_budget_that_no_longer_applies(iklan, clock, later, budget):
    lower_between(iklan, clock, (100, 90), (100, 60))
    set_to(iklan, *later)

    days_pass(clock, 21)

    assert (budget_of(iklan), Alert.objects.count()) == (budget, 0)


def test_calibration_needs_seven_days_of_real_conversations(iklan, lain, clock):
    for course in (iklan, lain):
        set_to(course, "phase", "calibrate")
        conversations(course, 199)
    conversations(iklan, 1)
    conversations(iklan, 200, replays=2, tool="my_progress")
    conversations(lain, 300, is_simulated=True)

    days_pass(clock, 6)
    assert proposed(iklan) == []
    days_pass(clock, 6)
    assert proposed(iklan) == []  # it ran less than a week ago
    days_pass(clock, 1)

    assert (proposed(iklan), proposed(lain)) == ([(SEARCH, 3, 2)], [])


def test_a_proposal_waits_on_the_dashboard_and_is_accepted_once(proposal, desk, iklan, clock):
    assert "In 7 days, 200 conversations" in desk.get("/ops/").text
    assert budget_of(iklan) == 3

    for _click in range(2):
        page = desk.post(f"/ops/proposals/{proposal.pk}/accept/", follow=True)

    assert message_levels(page) == ["error"]
    made = SettingChange.objects.get(name="replays")
    assert (made.after, made.who) == (2, "desk@example.com")
    assert "200 conversations" in made.reason

    undo_change(made, OPS)
    days_pass(clock, 7)
    assert proposed(iklan) == []


def test_a_dismissed_proposal_stays_away_for_28_days(proposal, desk, iklan, clock):
    desk.post(f"/ops/proposals/{proposal.pk}/dismiss/")
    days_pass(clock, 21)
    conversations(iklan, 200)
    assert proposed(iklan) == []

    days_pass(clock, 7)

    assert proposed(iklan) == [(SEARCH, 3, 2)]


@pytest.mark.parametrize("is_the_sites", [False, True])
def test_an_outdated_proposal_cannot_be_accepted(proposal, desk, iklan, is_the_sites):
    set_to(None if is_the_sites else iklan, "replays", 5, SEARCH)

    desk.post(f"/ops/proposals/{proposal.pk}/accept/")

    assert (proposed(iklan), budget_of(iklan)) == ([], 5)


def test_a_budget_applies_itself_once_in_28_days(proposal, iklan, clock):
    set_to(iklan, "applies_proposals", True)
    days_pass(clock, 0)
    assert budget_of(iklan) == 2

    conversations(iklan, 150)
    conversations(iklan, 50, replays=3, outcome="refused")
    days_pass(clock, 27)
    assert (proposed(iklan), budget_of(iklan)) == ([(SEARCH, 2, 3)], 2)

    days_pass(clock, 1)
    assert budget_of(iklan) == 3


def test_fourteen_good_days_tighten_the_ratio_and_a_bad_week_loosens_it(iklan, clock):
    set_to(iklan, "compaction_ratio", 2)
    judged(iklan, 0.9)
    days_pass(clock, 1)
    for _day in range(14):
        assert proposed(iklan) == []
        judged(iklan, 0.9)
        judged(iklan, 0.1, is_simulated=True)
        days_pass(clock, 1)
    assert proposed(iklan) == [("", 2, 3)]

    set_to(iklan, "applies_proposals", True)
    days_pass(clock, 0)
    days_pass(clock, 1)
    assert CourseBudget.of(iklan.pk).compaction_ratio == 3

    judged(iklan, 0.75)
    days_pass(clock, 1)
    days_pass(clock, 1)

    assert CourseBudget.of(iklan.pk).compaction_ratio == 2
    assert "0.75 over 20" in SettingChange.objects.latest("pk").reason


def test_a_proposal_is_withdrawn_when_quality_recovers(iklan, clock):
    judged(iklan, 0.75)
    days_pass(clock, 1)
    assert proposed(iklan) == [("", 3, 2)]

    judged(iklan, 0.95)
    days_pass(clock, 1)

    assert proposed(iklan) == []
