"""What the model did, and how it is counted."""

from importlib import import_module

from django.db import connection
from django.urls import reverse

from budgets.figures import Period
from budgets.figures.rollups import roll_up
from budgets.models import CourseBudget, DailySums, Phase, ToolBudget, TurnMetric
from budgets.periods import DAY, today
from tests.assistant.tools.test_replays import ROAS, SEARCH
from tests.budgets.calling import add_model
from tests.budgets.dashboard.rows import attempts, paid, read_csv, turns
from tests.budgets.dashboard.test_turns import ANSWER, report
from tests.chat import Chat, eventually
from tests.courses.quizzes.samples import signed_in
from tests.provider import USAGE

upgrade = import_module("budgets.migrations.0004_cap_refusals_and_model_turns")


def listed(client, query):
    return client.get(f"/ops/turns/?{query}").context["page"].paginator.count


def test_second_searches_declines_and_cited_answers(student, course, provider, ops):
    provider.says(ANSWER, usage=USAGE)
    for query, reply in [("biaya per klik", "Begitu [1]."), ("ibu kota", "NOT_COVERED")]:
        provider.calls(("search_modules", {"query": query}), usage=USAGE)
        provider.says(reply, usage=USAGE)
    provider.says("NOT_COVERED", usage=USAGE)
    asked = ["Apa itu ROAS?", "Apa itu CPC?", "Apa ibu kota Prancis?", "Apa ibu kota Peru?"]
    for question in [*asked, asked[0], "terima kasih"]:
        Chat(student, course).ask(question)
    expected = {
        "turns": 4,
        "searched_again": 2,
        "searched_again_share": 0.5,
        "then_declined": 1,
        "then_declined_share": 0.5,
        "cited_answers": 2,
        "cost_per_cited_answer_idr": "3.7125",
    }
    desk = signed_in(ops)

    assert report()["model_turns"] == report()["courses"]["uji"]["model_turns"] == expected
    assert "Rp 3.71" in desk.get("/ops/").text
    assert 'pandu_searched_again_total{course="uji"} 2.0' in desk.get("/metrics").text
    names = ("searched_again", "then_declined", "cited")
    assert [listed(desk, f"only={name}") for name in names] == [2, 1, 2]

    # As an earlier release left them: no flags, and a day that was rolled up without them.
    yesterday = today() - DAY
    flags = dict.fromkeys(["model_replied", "searched_again", "is_cited"], False)
    TurnMetric.objects.update(timestamp=Period(yesterday, yesterday).start, **flags)
    old = {"model_calls": {"answer\x1fscripted": 6}, "turns": {"model": 6}}
    DailySums.objects.create(day=yesterday, course_id=course.pk, is_simulated=False, sums=old)
    with connection.cursor() as cursor:
        cursor.execute(upgrade.DESCRIBE_TURNS)
        cursor.execute(upgrade.REOPEN_DAYS)

    assert desk.get("/api/v1/report/?period=7").json()["model_turns"] == expected


def test_a_thumbs_down_outlasts_answer_again(chat, provider, ops, mentor, cohort):
    provider.always(lambda body: ANSWER)
    turn = chat.ask(ROAS)["id"]

    def rate(rating):
        chat.client.put(f"{chat.url}turns/{turn}/rating/", {"rating": rating}, format="json")

    rate("down")
    chat.act(turn, "retry")
    eventually(lambda: chat.turns()[0]["status"] == "done")
    rate("up")

    found, staff = report(), signed_in(mentor)
    assert (found["turns"], found["rated_down"], found["rated_up"]) == (1, 1, 1)
    assert listed(signed_in(ops), "only=down") == 1
    assert staff.get(reverse("turn-why", args=[turn])).context["why"].was_rated_down
    [row] = staff.get(reverse("cohort-conversations", args=[cohort.pk])).context["conversations"]
    assert (row.size, row.disliked) == (1, 1)


def test_a_turns_limit_is_no_refused_replay(chat, course, provider, ops):
    CourseBudget.objects.create(course=course, phase=Phase.OBSERVE)
    provider.calls(*[SEARCH] * 17)
    provider.says(ANSWER)
    turn, desk = chat.ask(ROAS)["id"], signed_in(ops)

    assert report()["tools"][0]["outcomes"] == {"ran": 1, "cached": 15, "at_limit": 2}
    assert [listed(desk, f"outcome={name}") for name in ("refused", "at_limit")] == [0, 1]
    assert 'outcome="refused",tool="search_modules"} 0.0' in desk.get("/metrics").text
    why = desk.get(reverse("turn-why", args=[turn])).context["why"]
    assert (why.attempts[-1].counted_as, why.fallback) == ("at_limit", ["Too many rounds"])


def test_one_models_name_at_two_providers_is_two_lines(desk, iklan):
    paid(iklan, "04-02 10:00", 5)
    paid(iklan, "04-10 10:00", 7, provider="second")
    roll_up()

    rows = read_csv(desk.get("/ops/tables/models.csv"))

    assert [(row["Provider"], row["Cost"]) for row in rows] == [
        ("first", "5.00"),
        ("second", "7.00"),
    ]
    assert report()["spend_by_provider"]["second"]["large"]["cost_idr"] == "7.00"
    assert report()["spend_by_model"]["large"]["cost_idr"] == "12.00"


def test_a_failover_is_advised_only_where_there_is_none(desk, iklan, provider):
    for _ in range(20):
        paid(iklan, "04-10 10:00", 0, outcome="failed")
    assert "fail over to" in desk.get("/ops/").text

    add_model(provider)

    page = desk.get("/ops/")
    assert "fail over to" not in page.text
    assert "#models-table" in [hint.link for hint in page.context["hints"]]


def test_the_budget_shown_is_that_of_the_courses(desk, iklan):
    ToolBudget.objects.create(course=iklan, tool="search_modules", replays=1)
    turns(iklan, "04-10 10:00")
    attempts(iklan, "04-10 10:00", "ran cached refused")

    assert report()["tools"][0]["budget"] == 1
    assert desk.get("/ops/what-if/").context["rows"][0][:3] == ("search_modules", "1", "1")


def test_budgets_that_differ_are_shown_as_a_range(desk, iklan, lain):
    ToolBudget.objects.create(course=iklan, tool="search_modules", replays=1)
    for course in (iklan, lain):
        attempts(course, "04-10 10:00", "ran")

    assert report()["tools"][0]["budget_by_course"] == {"iklan": 1, "lain": 3}
    assert desk.get("/ops/").context["tables"].tools().rows[0][4].text == "1–3"
