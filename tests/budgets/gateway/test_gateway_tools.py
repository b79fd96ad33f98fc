"""Tool calls, as different servers write them and as strict ones want them back."""

import json

import pytest

from budgets.api import Message, ModelUnavailable, ToolCall, stream
from tests.budgets.calling import QUESTION, SEARCH, add_model, recorded

SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}


def calls_of(call, *messages):
    parts = stream(call.request(*messages, tools=[SEARCH]))
    return [part for part in parts if isinstance(part, ToolCall)]


def fragment(name=None, arguments=None, **fields):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **fields}]}


def history(*calls):
    results = (Message("tool", f"hasil {each.id}", tool_call_id=each.id) for each in calls)
    return [QUESTION, Message("assistant", "", calls), *results]


def test_several_calls_arrive_whole_even_if_unknown_or_not_json(call, provider):
    provider.calls(("search_modules", {"query": "ROAS iklan"}), ("fly", '{"to": '), ("list", ""))

    calls = calls_of(call)

    assert [(each.name, each.arguments) for each in calls] == [
        ("search_modules", '{"query": "ROAS iklan"}'),
        ("fly", '{"to": '),
        ("list", "{}"),
    ]
    assert provider.requests[0]["tools"] == [{"type": "function", "function": vars(SEARCH)}]
    assert recorded("outcome", "tokens_input") == ("answered", provider.totals.tokens_input)


def test_interleaved_fragments_are_joined_by_index(call, provider):
    provider.says(
        fragment("a", '{"x"', index=0, id="one"),
        fragment("b", '{"y"', index=1, id="two"),
        fragment(None, ": 1}", index=0),
        fragment("b", ": 2}", index=1, id="two"),
        finish="tool_calls",
    )

    assert [(each.id, each.name, each.arguments) for each in calls_of(call)] == [
        ("one", "a", '{"x": 1}'),
        ("two", "b", '{"y": 2}'),
    ]


@pytest.mark.parametrize("fields", [{}, {"index": 0}, {"id": ""}, {"id": "call_0"}])
def test_calls_with_no_index_or_id_that_end_in_stop_are_told_apart(call, provider, fields):
    provider.says(fragment("a", '{"x": 1}', **fields), fragment("a", {"x": 2}, **fields))

    calls = calls_of(call, *history(ToolCall("call_0", "a", "{}")))

    assert [json.loads(each.arguments) for each in calls] == [{"x": 1}, {"x": 2}]
    assert len({"", "call_0", *(each.id for each in calls)}) == 4


def test_a_thought_signature_goes_back_to_its_model_only(call, provider, spare):
    add_model(spare)
    provider.says(fragment("search_modules", "{}", id="g1", extra_content=SIGNED))
    provider.refuses(400, code="content_filter")

    calls_of(call, *history(*calls_of(call)))

    own, other = (each.requests[-1]["messages"][1]["tool_calls"][0] for each in (provider, spare))
    assert own["extra_content"] == SIGNED
    assert "extra_content" not in other


def test_gemini_is_told_that_another_model_made_a_call(call, provider, settings):
    settings.PANDU_MODEL = "gemini-example"
    provider.says("Ya.")

    calls_of(call, *history(ToolCall("c1", "search_modules", "{}")))

    [sent] = provider.requests[0]["messages"][1]["tool_calls"]
    assert sent["extra_content"]["google"]["thought_signature"].startswith("skip_")


def test_every_call_is_sent_back_well_formed_and_with_one_reply(call, provider):
    provider.says("Ya.")
    messages = history(ToolCall("c1", "cari modul!", '{"to": '), ToolCall("c2", "", "[" * 5000))

    calls_of(call, *messages[:-1], Message("tool", "yatim", tool_call_id="c9"))

    _, asked, *replies = provider.requests[0]["messages"]
    assert [each["function"] for each in asked["tool_calls"]] == [
        {"name": "cari_modul_", "arguments": "{}"},
        {"name": "unknown", "arguments": "{}"},
    ]
    assert [(each["role"], each["tool_call_id"]) for each in replies] == [
        ("tool", "c1"),
        ("tool", "c2"),
    ]


def test_a_closing_round_carries_results_as_text_and_nothing_of_tools(call, provider):
    provider.says("Ya.")

    call(*history(ToolCall("c1", "search_modules", "{}")))

    [request] = provider.requests
    assert not {"tools", "tool_choice"} & request.keys()
    assert request["messages"] == [
        {"role": "user", "content": "Apa itu ROAS?\n\nResult of search_modules:\nhasil c1"}
    ]


def test_a_call_when_no_tool_was_offered_is_no_answer(call, provider):
    provider.calls(("search_modules", {}))

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("outcome", "is_estimate") == ("failed", False)


@pytest.mark.parametrize("finish", [None, "length"])
def test_half_a_call_is_never_handed_on(call, provider, finish):
    provider.calls(("search_modules", '{"query": "RO'), finish=finish)
    parts = []

    with pytest.raises(ModelUnavailable):
        parts.extend(stream(call.request(tools=[SEARCH])))

    assert not any(parts)
