"""Models that think: their room, their silence, their tags and their bill."""

from decimal import Decimal
from threading import Event, Timer

import pytest

from budgets.api import Message, ModelUnavailable, StartOver, ToolCall, stream
from budgets.gateway import attempt
from budgets.gateway.dialect import MOST_THINKING_TOKENS
from budgets.gateway.routes import route_of
from budgets.gateway.thoughts import ThoughtSplitter
from budgets.models import LedgerEntry, ProviderModel
from tests.budgets.calling import QUESTION, SEARCH, add_model, column, recorded
from tests.provider import USAGE

pytestmark = pytest.mark.usefixtures("brisk")


def limits(provider):
    return [request["max_tokens"] - 50 for request in provider.requests]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<think>a <b> c</think>\n\nYa.", "Ya."),
        ("a < b</think> Ya.", "Ya."),
        ("Ya.<THINK>a</THINK> Betul.", "Ya. Betul."),
        ("<think>never closed", ""),
        ("Tag `<think>` dan `</think>`, 1 <", "Tag `<think>` dan `</think>`, 1 <"),
    ],
)
def test_thought_is_split_off_wherever_the_chunks_end(written, text):
    for size in range(1, len(written) + 1):
        splitter = ThoughtSplitter()
        for start in range(0, len(written), size):
            splitter.add(written[start : start + size])
        splitter.finish()
        assert splitter.text == text


def test_thought_without_an_opening_tag_is_never_streamed(call, provider, monkeypatch):
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 60)
    provider.says("Hmm, hmm.", finish="length")
    provider.always(lambda body: "Hmm, hmm.</think>Ya.")

    assert "".join(stream(call.request())) == "Ya."
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 0)
    assert "".join(stream(call.request())) == "Ya."


def test_only_the_first_reply_of_a_plain_model_is_held_back(call, provider, monkeypatch):
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 60)
    provider.always(lambda body: "Satu dua tiga.")

    first, second = (list(filter(None, stream(call.request()))) for _ in range(2))

    assert (len(first), len(second) > 1) == (1, True)


def test_text_that_turns_out_to_be_thought_is_withdrawn(call, provider):
    provider.says("Hmm, hmm.</think>Ya.")

    parts = list(stream(call.request()))

    assert "".join(parts[parts.index(StartOver()) + 1 :]) == "Ya."


def test_one_stray_closing_tag_does_not_end_streaming_for_good(call, provider, monkeypatch):
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 60)
    provider.says("Tagnya </think> saja.")
    provider.always(lambda body: "Satu dua tiga.")

    pieces = [len(list(filter(None, stream(call.request())))) for _ in range(4)]

    assert [count > 1 for count in pieces[1:]] == [False, False, True]


def test_room_grows_to_its_ceiling_and_is_remembered(call, provider):
    for _ in range(4):
        provider.says({"reasoning_content": "Hmm"}, finish="length")
    provider.says("Ya.")

    with pytest.raises(ModelUnavailable):
        call()
    call()

    assert limits(provider) == [0, 2048, 4096, MOST_THINKING_TOKENS, MOST_THINKING_TOKENS]
    assert column("reserved_idr") == sorted(column("reserved_idr"))


def test_an_answer_that_thinking_crowded_out_is_written_again(call, provider):
    provider.says({"reasoning": "Hmm"}, "Setengah", finish="length")
    provider.says("Utuh.")

    assert (call(), limits(provider)) == ("Utuh.", [0, 2048])


def test_a_model_that_thinks_in_silence_has_not_timed_out(call, provider, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.1
    ProviderModel.objects.create(name="scripted", reasoning_effort="low")
    provider.says(speak := Event(), "Ya.")
    Timer(0.6, speak.set).start()

    assert call() == "Ya."


def test_a_new_model_that_has_begun_its_reply_may_think_in_silence(call, provider, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.4
    provider.says({"role": "assistant"}, speak := Event(), "Ya.")
    Timer(1.5, speak.set).start()

    assert call() == "Ya."


def test_a_new_model_that_fell_silent_is_charged_in_full_and_given_time(call, provider, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.5
    provider.trickles()
    with pytest.raises(ModelUnavailable):
        call()
    assert recorded("cost_idr") == recorded("reserved_idr")
    provider.says(speak := Event(), "Ya.")
    provider.says("Ya.")
    Timer(1.3, speak.set).start()

    assert (call(), call(), limits(provider)) == ("Ya.", "Ya.", [0, 2048, 0])


def test_a_filter_that_stops_a_begun_reply_is_charged(call, provider):
    provider.says({"role": "assistant"}, b'data: {"error": {"code": "content_filter"}}\n\n')

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("cost_idr") == recorded("reserved_idr")


@pytest.mark.parametrize("effort", ["", "low"], ids=["not yet known", "thinks"])
def test_a_cut_call_that_may_have_thought_costs_its_reservation(call, provider, effort):
    ProviderModel.objects.create(name="scripted", reasoning_effort=effort)
    provider.says("Setengah", finish=None)

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("cost_idr") == recorded("reserved_idr")


def test_a_model_that_never_reports_usage_is_charged_for_thought_that_it_may_hide(call, provider):
    provider.says("Ya.", usage=None)

    call()

    assert recorded("tokens_output", "is_estimate") == (provider.requests[0]["max_tokens"], True)


def test_reasoning_goes_back_whole_and_to_its_issuer_only(call, provider, spare):
    add_model(spare)
    pieces = [{"type": "text", "text": "a"}, {"type": "text", "text": "b", "signature": "s"}]
    deltas = [{"reasoning_content": one["text"], "reasoning_details": [one]} for one in pieces]
    provider.says(*deltas, [("search_modules", {})], finish="tool_calls")
    provider.refuses(401)
    calls = tuple(p for p in stream(call.request(tools=[SEARCH])) if isinstance(p, ToolCall))

    call(QUESTION, Message("assistant", "", calls), tools=[SEARCH])

    own, other = (server.requests[-1]["messages"][1] for server in (provider, spare))
    assert own["reasoning_content"] == "ab"
    assert own["reasoning_details"] == [{"type": "text", "text": "ab", "signature": "s"}]
    assert other.keys() == {"role", "content", "tool_calls"}


def test_a_model_that_wants_reasoning_on_another_models_call_gets_it_empty(call, provider):
    provider.refuses(400, "Missing `reasoning_content` field", param="messages")
    provider.says("Ya.")

    call(QUESTION, Message("assistant", "", (ToolCall("c1", "a", "{}"),)), tools=[SEARCH])

    assert provider.requests[-1]["messages"][1]["reasoning_content"] == ""


def test_a_model_that_refuses_its_own_reasoning_in_any_words_gets_none(call, provider):
    for _ in range(2):
        provider.refuses(400, "Remove `reasoning_content`.")
    provider.says("Ya.")

    call(QUESTION, Message("assistant", "", (ToolCall("c1", "a", "{}"),)), tools=[SEARCH])

    assert "reasoning_content" not in provider.requests[-1]["messages"][1]


def test_cache_writes_cost_more_and_fit_the_reservation(call, provider):
    provider.says("Ya.", usage=USAGE | {"prompt_tokens_details": {"cache_write_tokens": 400}})

    call(Message("user", "kata " * 200))

    entry = LedgerEntry.objects.get()
    assert (entry.tokens_cache_write, entry.cost_usd) == (400, Decimal("0.000165"))
    assert entry.cost_idr <= entry.reserved_idr


@pytest.mark.parametrize("error", [b'"code": 429', b'"type": "rate_limit_error"'])
def test_a_429_inside_a_stream_is_free_and_tried_again(call, provider, error):
    provider.says(b'data: {"error": {%s}}\n\n' % error)
    provider.says("Ya.")

    assert (call(), column("cost_idr")[0]) == ("Ya.", 0)


def test_names_are_priced_as_the_model_that_they_stand_for(db, settings):
    def listed(name, url):  # only looked up, never called
        settings.OPENAI_BASE_URL = url
        route = route_of(ProviderModel(name=name))
        return route.price, route.known_window

    local, far = "http://127.0.0.1:8000/v1", "https://llm.example.com/v1"
    for name, plain in [
        ("models/gemini-2.5-flash", "gemini-2.5-flash"),
        ("openai/gpt-4o-mini:nitro", "gpt-4o-mini"),
    ]:
        assert listed(name, local) == listed(plain, far) != (None, None)
    price, window = listed("deepseek-r1:8b", local)
    assert (price.is_free, window) == (True, 4096)
    assert listed("deepseek-r1:8b", far) == listed("gpt-oss:120b-cloud", local) == (None, None)
