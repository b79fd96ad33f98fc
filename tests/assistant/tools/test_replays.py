"""A model that repeats itself is stopped, and the student is answered all the same."""

import json
import math
import time
from datetime import timedelta
from itertools import count

import time_machine
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from budgets.models import CourseBudget, Phase, ToolAttempt, ToolBudget
from courses.publication import publish
from courses.search import pipeline
from memory.models import Turn
from tests.courses.mentoring.planning import make_slot
from tests.outages import without_redis

ROAS = "Bagaimana cara menghitung ROAS?"
SEARCH = ("search_modules", {"query": ROAS})
SCHEDULE = ("mentoring_schedule", {})
NEXT_SESSION = "Kapan mentoring berikutnya?"


def outcomes(record):
    return [each["outcome"] for each in Turn.objects.get(pk=record["id"]).tools]


def after_the_search(record):
    """The outcomes of all but the search that every turn begins with."""
    return outcomes(record)[1:]


def repeat(provider, *calls, closing="Dibagi biaya [1]."):
    provider.always(lambda body: list(calls) if body.get("tools") else closing)


def test_an_ordinary_question_is_one_call_with_two_small_schemas(chat, provider):
    provider.says("Dibagi biaya [1].")

    assert outcomes(chat.ask(ROAS)) == ["ran"]

    [request] = provider.requests
    names = [each["function"]["name"] for each in request["tools"]]
    assert names == ["search_modules", "hand_over"]


def test_fourth_replay_is_refused_and_a_closing_round_answers(chat, provider):
    repeat(provider, SEARCH)

    record = chat.ask(ROAS)

    assert outcomes(record) == ["ran", "cached", "cached", "cached", "refused"]
    assert (record["source"], record["answer"]) == ("model", "Dibagi biaya [1].")
    assert len(provider.requests) == 5
    assert provider.prompt.count(record["citations"][0]["quote"]) == 1
    attempts = ToolAttempt.objects.order_by("pk").values_list("round", "replay", "budget")
    assert list(attempts) == [(n, n, 3) for n in range(5)]


def test_a_model_that_calls_tools_even_in_the_closing_round_leaves_the_extract(chat, provider):
    provider.always(lambda body: [SEARCH])

    assert chat.ask(ROAS)["source"] == "extract"
    assert len(provider.requests) == 5


def test_another_spelling_and_a_rewording_that_finds_nothing_new_are_replays(chat, provider):
    for query in [
        "gmn cara ngitung roas kak",
        "cara hitung nilai ROAS",
        "ROAS dihitung dari",
    ]:
        provider.calls(("search_modules", {"query": query}))
    repeat(provider, ("search_modules", {"query": "perhitungan ROAS"}))

    assert outcomes(chat.ask(ROAS)) == ["ran", "cached", "ran", "ran", "refused"]


def test_a_second_search_numbers_its_evidence_after_the_first(chat, provider):
    provider.calls(("search_modules", {"query": "Apa itu dictionary di Python?"}))

    def cite_the_new(body):
        first_new = body["messages"][-1]["content"].split("\n[")[1].split("]")[0]
        return f"Dibagi biaya [1]. Itu dictionary [{first_new}]."

    provider.always(cite_the_new)
    record = chat.ask(ROAS)

    lessons = [each["lesson"] for each in record["citations"]]
    assert lessons == ["01-iklan/01-metrik", "02-python/02-dictionary"]
    assert not ToolAttempt.objects.filter(replay__gt=0)


def test_one_search_in_the_models_own_words_is_never_a_replay(chat, provider):
    for number in range(5):
        provider.calls(("search_modules", {"query": f"ibu kota negara ke-{number}"}))
        provider.says("NOT_COVERED")
        assert outcomes(chat.ask(f"Apa ibu kota Prancis? {number}")) == ["ran", "ran"]

    assert not ToolAttempt.objects.filter(replay__gt=0)


def test_varied_calls_stop_at_the_round_limit_even_while_observing(chat, course, provider):
    CourseBudget.objects.create(course=course, phase=Phase.OBSERVE)
    numbers = count()
    provider.always(
        lambda body: (
            [("course_outline", {"module": next(numbers)})] if body.get("tools") else "Begitu [1]."
        )
    )

    record = chat.ask(ROAS)

    assert outcomes(record) == ["ran"] * 8 + ["refused"]
    assert [bool(each.get("tools")) for each in provider.requests] == [True] * 8 + [False]
    assert record["source"] == "model"


def test_a_flood_of_calls_stops_at_sixteen_and_each_gets_a_reply(chat, course, provider):
    CourseBudget.objects.create(course=course, phase=Phase.OBSERVE)
    provider.calls(*[SEARCH] * 18)
    provider.says("Dibagi biaya [1].")

    assert outcomes(chat.ask(ROAS)) == ["ran"] + ["cached"] * 15 + ["refused"] * 3
    assert ToolAttempt.objects.filter(outcome="cached", replay__gt=3).count() == 12


def test_the_count_lasts_through_the_conversation_until_it_has_been_idle(chat, provider):
    def ask_with_two_replays(question):
        search = ("search_modules", {"query": question})
        provider.calls(search, search)
        provider.says("Begitu [1].")
        return outcomes(chat.ask(question))

    assert ask_with_two_replays("Apa itu CPC?") == ["ran", "cached", "cached"]
    assert ask_with_two_replays("Apa itu CPM?") == ["ran", "cached", "refused"]
    [counter] = [k for k in cache._cache.get_client().keys("*replay:*") if k.count(b":") == 5]
    assert 60 < cache._cache.get_client().ttl(counter) <= 90
    cache._cache.get_client().delete(counter)
    assert ask_with_two_replays("Apa itu CTR?") == ["ran", "cached", "cached"]


def test_budgets_apply_at_once_and_the_course_comes_before_the_site(chat, course, provider):
    ToolBudget.objects.create(tool="search_modules", replays=5, window_seconds=0)
    ToolBudget.objects.create(tool="search_modules", replays=1, course=course)
    repeat(provider, SEARCH)

    assert outcomes(chat.ask(ROAS)) == ["ran", "ran", "refused"]


def test_a_volatile_tool_has_one_replay(chat, cohort, mentor, provider):
    make_slot(cohort, mentor, title="Bedah iklan")
    provider.always(lambda body: [SCHEDULE])

    record = chat.ask(NEXT_SESSION)

    # Pandu's own call in advance, and the model's first, are free.
    assert after_the_search(record) == ["ran", "ran", "cached", "refused"]
    assert (record["source"], record["agent"]) == ("extract", "scheduler")
    assert "Bedah iklan" in record["answer"]


def test_a_student_who_asks_again_and_again_is_never_refused(chat, cohort, mentor, provider):
    make_slot(cohort, mentor, title="Bedah iklan")
    for _ in range(3):
        provider.calls(SCHEDULE)
        provider.says("Besok.")
    asked = [chat.ask(NEXT_SESSION) for _ in range(3)]
    provider.always(lambda body: f"Cara ke-{len(provider.requests)} [1].")
    asked += [chat.ask(question) for question in [ROAS, *["jelaskan lagi"] * 5]]

    assert [set(outcomes(each)) for each in asked[:3]] == [{"ran"}, {"cached"}, {"cached"}]
    assert {each["source"] for each in asked} == {"model"}
    assert not ToolAttempt.objects.filter(replay__gt=0)


def test_a_change_of_the_data_ends_the_window_and_the_count(chat, course, provider):
    provider.calls(SEARCH, SEARCH, SEARCH)

    def edit_then_repeat(body):
        lesson = course.lessons.get(key="01-iklan/01-metrik")
        lesson.body += "\n\nROAS dihitung setiap hari Jumat."
        lesson.save()
        publish(lesson)
        connection.close()
        provider.says("Begitu [1].")
        return [SEARCH, SEARCH]

    provider.always(edit_then_repeat)

    assert outcomes(chat.ask(ROAS)) == ["ran", "cached", "cached", "cached", "ran", "cached"]


def test_the_window_of_a_volatile_tool_is_thirty_seconds(chat, cohort, mentor):
    make_slot(cohort, mentor, title="Bedah iklan")
    chat.ask(NEXT_SESSION)

    with time_machine.travel(timezone.now() + timedelta(seconds=31)):
        assert after_the_search(chat.ask(NEXT_SESSION)) == ["ran"]


def test_bad_calls_each_get_a_reply_that_names_the_fault(chat, classmate, provider):
    provider.calls(
        ("search_modules", '{"query": '),
        ("my_progress", {"student": classmate.email}),
        ("drop_tables\x00", {}),
        ("hand_over", "[]"),
    )
    provider.says("Dibagi biaya [1].")

    record = chat.ask(ROAS)

    assert (outcomes(record), record["source"]) == (["ran", "failed", "failed", "failed"], "model")
    asked, *replies = provider.requests[-1]["messages"][-5:]
    assert [each["tool_call_id"] for each in replies] == [c["id"] for c in asked["tool_calls"]]
    for reply, fault in zip(replies, ["JSON", "student", "no such tool", "`to`"], strict=True):
        assert fault in reply["content"]


def test_a_slow_query_is_stopped_by_the_database(chat, monkeypatch):
    ToolBudget.objects.create(tool="mentoring_schedule", timeout_ms=500)
    slow = lambda *_: connection.cursor().execute("SELECT pg_sleep(200)")  # noqa: E731
    monkeypatch.setattr("assistant.tools.mentoring.agenda", slow)

    record = chat.ask(NEXT_SESSION)

    assert after_the_search(record) == ["timed_out"]
    assert "coba lagi" in record["answer"].lower()


def test_a_search_past_its_deadline_is_unsure_and_never_stored(chat, monkeypatch, request):
    monkeypatch.setattr("courses.search.ranking.CLOSE_CHOICE", 0)
    monkeypatch.setattr("courses.search.ranking.processor_time", lambda: math.inf)

    record = chat.ask(ROAS)
    request.getfixturevalue("provider").always(lambda body: "Pendapatan dibagi biaya iklan [1].")
    again = [chat.ask(ROAS) for _ in range(2)]

    assert "membagi pendapatan iklan dengan biaya iklan" in record["answer"]
    assert not record["sure"]
    assert [(each["source"], outcomes(each)) for each in again] == [("model", ["ran"])] * 2


def test_a_second_search_that_is_cut_short_shows_in_the_record(chat, provider, monkeypatch):
    def search_too_slowly(body):
        monkeypatch.setattr("courses.search.ranking.processor_time", lambda: math.inf)
        is_first = len(provider.requests) == 1
        return [("search_modules", {"query": "dictionary di Python"})] if is_first else "Ya [1]."

    provider.always(search_too_slowly)

    assert Turn.objects.get(pk=chat.ask(ROAS)["id"]).reranking == "none"


def test_waiting_for_a_core_does_not_cut_a_search_short(chat, monkeypatch):
    ToolBudget.objects.create(tool="search_modules", timeout_ms=20_000)
    monkeypatch.setattr("courses.search.ranking.CLOSE_CHOICE", 0)
    waited, now, gather = [], time.monotonic, pipeline.gather_candidates
    monkeypatch.setattr(time, "monotonic", lambda: now() + sum(waited))
    monkeypatch.setattr(pipeline, "gather_candidates", lambda *a: waited.append(21) or gather(*a))

    assert chat.ask(ROAS)["sure"]
    assert waited


def test_without_redis_the_loop_is_still_bounded(chat, provider, settings):
    repeat(provider, SEARCH)

    with without_redis(settings):
        record = chat.ask(ROAS)

    assert outcomes(record) == ["ran", "cached", "cached", "cached", "refused"]


def test_agents_hand_over_twice_at_most_and_see_only_their_own_tools(chat, provider):
    for agent in ["quiz_coach", "scheduler", "tutor"]:
        provider.calls(("hand_over", {"to": agent}))
    provider.says("Dibagi biaya [1].")

    assert chat.ask(ROAS)["agent"] == "scheduler"

    offered = [[each["function"]["name"] for each in r["tools"]] for r in provider.requests]
    coachs = ["my_assignments", "list_quizzes", "review_quiz_attempt", "practice_question"]
    assert offered[1] == ["search_modules", *coachs, "hand_over"]
    assert offered[2] == offered[3]
    assert {"hand_over", *coachs}.isdisjoint(offered[3])
    assert "no further handover" in json.dumps(provider.requests[-1])
