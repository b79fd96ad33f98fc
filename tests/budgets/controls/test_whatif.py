from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.cache import cache

from budgets.controls.whatif import Effect, what_if
from budgets.models import InferenceMetric, ReusedAnswer, SettingChange, ToolAttempt, TurnMetric
from budgets.periods import Period, today
from tests.assistant.tools import test_replays as replays
from tests.budgets.controls.rows import SEARCH, budget_of, set_to
from tests.budgets.dashboard.rows import at

APRIL = Period.month_of(at("04-10 12:00").date())
STEP = timedelta(seconds=1)


def turn(course, outcomes, when="04-09 10:00", tools=(SEARCH,), is_simulated=False):
    """Round n costs n rupiah and makes replay n of each tool. One more round answers."""
    same = {"course": course, "session_id": uuid4(), "turn_id": uuid4()}
    same |= {"is_simulated": is_simulated, "latency_ms": 5}
    TurnMetric.objects.create(**same, timestamp=at(when))
    for n, outcome in enumerate([*outcomes.split(), None], 1):
        began = at(when) + 2 * n * STEP
        InferenceMetric.objects.create(**same, timestamp=began, model="large", cost_idr=n)
        for tool in tools if outcome else ():
            ToolAttempt.objects.create(
                **same,
                timestamp=began + STEP,
                tool=tool,
                round=n,
                replay=n,
                outcome=outcome,
                budget=3,
            )
    InferenceMetric.objects.create(
        **same, timestamp=began + STEP, model="small", purpose="summary", cost_idr=100
    )
    return same["turn_id"]


def test_a_lower_budget_saves_the_rounds_after_its_refusal(iklan, lain):
    turn(iklan, "cached")
    turn(iklan, "cached cached")  # round 3 becomes the closing one
    turn(iklan, "cached cached cached refused")  # rounds 3 and 4 go, and 5 closes
    turn(iklan, "cached cached cached", when="03-31 23:50")
    turn(iklan, "cached cached cached", is_simulated=True)
    turn(lain, "cached cached cached")

    assert what_if({SEARCH: 1}, APRIL, iklan.pk) == {SEARCH: Effect(1, 2, 0, 7, 15, 0)}
    assert what_if({}, APRIL, iklan.pk) == {SEARCH: Effect(1, 1, 0, 0, 0, 0)}
    assert what_if({SEARCH: 1}, APRIL, iklan.pk, True) == {SEARCH: Effect(0, 1, 0, 3, 7, 0)}


def test_a_turn_counts_once_for_the_tool_that_stops_it_first(iklan):
    turn(iklan, "cached cached cached", tools=(SEARCH, "read_lesson"))

    effects = what_if({SEARCH: 2, "read_lesson": 0}, APRIL, iklan.pk)

    assert effects == {"read_lesson": Effect(0, 1, 0, 5, 9, 0)}


def test_the_sites_budget_leaves_a_course_its_own(iklan, lain):
    for course in (iklan, lain):
        turn(course, "cached cached")
    set_to(lain, "replays", 4, SEARCH)

    assert what_if({SEARCH: 1}, APRIL, None)[SEARCH].refused == 1


def test_a_turn_that_was_answered_again_is_not_priced(iklan):
    TurnMetric.objects.filter(pk=turn(iklan, "cached cached cached")).update(attempt=2)

    assert what_if({SEARCH: 1}, APRIL, iklan.pk) == {SEARCH: Effect(refused=1)}


def test_it_foretells_what_enforcing_then_does(chat, course, provider):
    usage = {"prompt_tokens": 1000, "completion_tokens": 0}

    def ask(rounds):
        for _round in range(rounds):
            provider.calls(replays.SEARCH, usage=usage)
        provider.says("Dibagi biaya.", usage=usage)
        record = chat.ask(replays.ROAS)
        return replays.outcomes(record), TurnMetric.objects.get(pk=record["id"]).cost_idr

    set_to(course, "phase", "observe")
    _outcomes, observed = ask(5)
    foretold = what_if({SEARCH: 1}, Period.ending(today(), 2), course.pk)[SEARCH]
    set_to(course, "replays", 1, SEARCH)
    set_to(course, "phase", "enforce")
    cache.clear()
    ReusedAnswer.objects.all().delete()
    outcomes, enforced = ask(2)

    assert (foretold.refused, outcomes[-1]) == (1, "refused")
    assert foretold.least_saved_idr == observed - enforced > 0


def test_raising_says_what_cannot_be_known_and_then_applies(desk, iklan):
    turn(iklan, "cached cached cached refused")
    set_to(iklan, "applies_proposals", True)

    page = desk.get(f"/ops/what-if/?course=iklan&{SEARCH}=5&read_lesson=3")

    assert page.context["total"] == Effect(1, 0, 1, 0, 0, 5)
    assert "What a higher budget costs can’t be known" in page.text
    assert f"{SEARCH} · now 3" in page.text
    assert budget_of(iklan) == 3

    desk.post(page.context["controls_url"], page.context["application"] | {"reason": "Coba"})

    assert budget_of(iklan) == 5
    assert SettingChange.objects.count() == 2


def test_simulated_figures_are_marked_and_cannot_be_applied(desk, iklan):
    turn(iklan, "cached cached", is_simulated=True)

    page = desk.get(f"/ops/what-if/?{SEARCH}=1").text

    assert "Simulated data." in page
    assert "Apply these budgets" not in page


@pytest.mark.parametrize("query", [f"{SEARCH}=-1", f"{SEARCH}=dua", "course=x", "first=2031-04-01"])
def test_a_senseless_question_is_refused(desk, query):
    page = desk.get(f"/ops/what-if/?{query}")

    assert (page.status_code, "total" in page.context) == (400, False)
