"""One call to one provider: what is sent, how it may end, and what is recorded."""

import logging
from decimal import Decimal
from threading import Event

import pytest
from django.db import connection

from budgets.api import (
    AnswerTruncated,
    Message,
    ModelUnavailable,
    Purpose,
    context_window,
    has_model,
    model_signature,
    spent_on,
    stream,
)
from budgets.gateway import attempt
from budgets.gateway.health import model_states
from budgets.gateway.routes import routes_for
from budgets.models import InferenceMetric, LedgerEntry, ProviderModel
from tests.budgets.calling import QUESTION, SEARCH, add_model, column, recorded
from tests.provider import USAGE

pytestmark = pytest.mark.usefixtures("brisk")


def test_a_call_is_recorded_once_with_its_tokens_and_rupiah(call, provider):
    provider.says("Pendapatan dibagi biaya.", usage=USAGE)

    assert call(student_id=7) == "Pendapatan dibagi biaya."

    assert recorded("model", "outcome", "is_estimate") == ("scripted", "answered", False)
    assert recorded("tokens_input", "tokens_output") == (600, 100)
    assert recorded("cost_usd", "cost_idr") == (Decimal("0.00015"), Decimal("2.475"))
    [spent] = spent_on(column("turn_id")).values()
    assert (spent.tokens_input, spent.cost_idr) == (600, Decimal("2.475"))
    assert provider.authorization == "Bearer sk-test-key"
    assert provider.requests == [
        {
            "model": "scripted",
            "messages": [{"role": "user", "content": "Apa itu ROAS?"}],
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": 50,
            "temperature": 0,
            "reasoning_effort": "none",
        }
    ]


def test_a_listed_model_needs_no_price_and_cached_tokens_cost_less(call, provider, settings):
    settings.PANDU_MODEL, settings.PANDU_MODEL_PRICE = "gpt-4o-mini", None
    provider.says("Ya.", usage=USAGE | {"prompt_tokens_details": {"cached_tokens": 400}})

    call()

    assert recorded("tokens_cached", "cost_idr") == (400, Decimal("1.98"))
    assert context_window(Purpose.ANSWER) == 128_000


def test_ops_override_a_listed_or_stated_price(call, provider, settings):
    settings.PANDU_MODEL = "gpt-4o-mini"
    ProviderModel.objects.create(name="gpt-4o-mini", price_input=1, price_output=4)
    provider.says("Ya.", usage=USAGE)

    call()

    assert recorded("price_input", "price_cached", "cost_idr") == (1, 1, Decimal("16.5"))


def test_a_model_of_unknown_price_is_not_called_and_says_why(call, provider, settings, caplog):
    settings.PANDU_MODEL_PRICE = None

    with pytest.raises(ModelUnavailable):
        call()

    [state] = model_states()
    assert (provider.requests, state.is_called) == ([], False)
    assert "Set PANDU_MODEL_PRICE" in state.trouble
    assert state.trouble in caplog.text


def test_the_stated_price_is_not_lent_to_a_model_from_the_admin(call, provider, spare):
    add_model(spare, price=())
    provider.refuses(400, code="content_filter")

    with pytest.raises(ModelUnavailable):
        call()

    assert spare.requests == []
    assert [state.is_called for state in model_states()] == [True, False]


def test_no_model_is_a_default_and_nothing_is_called_without_one(call, provider, spare, settings):
    settings.PANDU_MODEL = ""
    add_model(spare)

    with pytest.raises(ModelUnavailable):
        call()

    assert not has_model()
    assert provider.requests == spare.requests == []


@pytest.mark.parametrize(
    "usage",
    [None, {"prompt_tokens": 0}, {"prompt_tokens": 9}, "none"]
    + [USAGE | {"completion_tokens": wrong} for wrong in (-1, "many", 2**40)],
)
def test_missing_or_senseless_usage_is_settled_on_a_marked_estimate(call, provider, usage):
    provider.says("Pendapatan dibagi biaya.", usage=usage)

    call()

    assert recorded("outcome", "is_estimate") == ("answered", True)
    assert all(recorded("tokens_input", "tokens_output", "cost_idr"))


def test_an_estimate_errs_on_the_safe_side_of_the_providers_count(call, provider):
    provider.says("Ya.", usage=USAGE)
    provider.says("Pendapatan iklan dibagi biaya iklan. " * 4, finish=None)
    call()

    with pytest.raises(ModelUnavailable):
        call(Message("user", "Bagaimana cara menghitung ROAS? " * 30), tools=[SEARCH])

    counted = (provider.totals.tokens_input, provider.totals.tokens_output)
    estimates = (column("tokens_input")[-1], column("tokens_output")[-1])
    for estimate, real in zip(estimates, counted, strict=True):
        assert real <= estimate <= 1.3 * real


def test_thinking_that_is_counted_only_in_the_total_is_charged(call, provider):
    provider.says("Ya.", usage=USAGE | {"total_tokens": 1000})

    call()

    assert recorded("tokens_output") == (400,)


def test_a_stream_that_is_read_in_gulps_loses_nothing(call, provider, monkeypatch):
    monkeypatch.setattr("budgets.gateway.transport.FEW_STREAMS", 0)
    provider.says(*(words := [f"kata{n} " for n in range(300)]))

    assert call(max_tokens=1000) == "".join(words)


def test_a_whole_reply_stands_if_the_server_then_hangs(call, provider, monkeypatch):
    monkeypatch.setattr(attempt, "USAGE_SECONDS", 0.05)
    provider.says("Ya.", b'data: {"choices": [{"finish_reason": "stop"}]}\n\n', Event())

    assert call() == "Ya."
    assert recorded("outcome", "is_estimate") == ("answered", True)


@pytest.mark.parametrize("silence", ["hangs", "trickles"])
def test_a_provider_that_sends_no_token_is_given_up_on(call, provider, settings, silence):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.2
    getattr(provider, silence)()

    with pytest.raises(ModelUnavailable):
        call(seconds=3600)

    assert recorded("outcome", "is_estimate") == ("timed_out", True)


@pytest.mark.parametrize("limit", ["request", "PANDU_CALL_SECONDS", "PANDU_FIRST_TOKEN_SECONDS"])
def test_a_reply_that_stalls_halfway_meets_a_deadline(call, provider, settings, limit):
    settings.PANDU_FIRST_TOKEN_SECONDS = settings.PANDU_CALL_SECONDS = 3600
    setattr(settings, limit.upper(), 0.3)
    provider.says("Pendapatan", Event())

    with pytest.raises(ModelUnavailable):
        call(seconds=0.3 if limit == "request" else 3600)

    assert recorded("outcome") == ("timed_out",)


def test_no_call_is_made_with_no_time_left(call):
    with pytest.raises(ModelUnavailable):
        call(seconds=-1)

    assert not InferenceMetric.objects.exists()


@pytest.mark.parametrize(
    ("parts", "finish"),
    [
        (["Setengah"], None),
        (["Setengah"], "content_filter"),
        (["Setengah", b"data: {broken\n\n"], "stop"),
        (["Setengah", b'data: {"error": {"message": "overloaded"}}\n\n'], "stop"),
        ([" "], "stop"),
        (["<think>Hmm"], "stop"),
    ],
)
def test_a_cut_filtered_or_empty_stream_is_a_failure_that_costs(call, provider, parts, finish):
    provider.says(*parts, finish=finish)

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("outcome") == ("failed",)
    assert recorded("cost_idr") > (0,)


def test_chunks_of_odd_shapes_are_passed_over(call, provider):
    odd = [b"data: 7\n\n", b'data: {"choices": [null]}\n\n', {"content": [], "tool_calls": [3]}]
    provider.says("Ya", *odd, ".")

    assert call() == "Ya."


@pytest.mark.parametrize(
    ("text", "finish"), [("Panjang", "length"), ("lagi " * 999, "stop")], ids=["obeyed", "ignored"]
)
def test_an_answer_ends_at_the_token_limit(call, provider, text, finish):
    provider.says(text, finish=finish)

    with pytest.raises(AnswerTruncated):
        call()

    assert recorded("outcome") == ("truncated",)


def test_closing_the_stream_cancels_the_call_and_charges_it(call, provider):
    provider.says("Pendapatan dibagi", Event())
    parts = stream(call.request())
    next(part for part in parts if part)

    parts.close()

    assert recorded("outcome", "is_estimate") == ("abandoned", True)
    assert recorded("cost_idr") > (0,)


def test_no_connection_is_held_while_the_provider_is_silent(transactional_db, call, provider):
    provider.says(speak := Event(), "Ya.")
    parts = stream(call.request())

    assert next(parts) == ""
    assert connection.connection is None
    assert recorded("outcome") == ("",)
    assert next(parts) == ""
    assert connection.connection is None

    speak.set()
    assert "".join(parts) == "Ya."


@pytest.mark.parametrize("status", [400, 401, 404, 429, 500])
def test_a_refusal_is_free_and_kept_without_the_key(call, provider, caplog, status):
    caplog.set_level(logging.DEBUG)
    provider.refuses(status, "Incorrect API key provided: sk-test-key")

    with pytest.raises(ModelUnavailable):
        call()

    assert set(LedgerEntry.objects.values_list("cost_idr", "is_estimate")) == {(0, False)}
    assert f"HTTP {status}" in caplog.text
    assert "sk-test-key" not in f"{caplog.text} {model_states()} {routes_for(Purpose.ANSWER)}"


def test_a_malformed_address_is_a_free_failure(call, settings):
    settings.OPENAI_BASE_URL = "http://127.0.0.1:port/v1"

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("outcome", "cost_idr") == ("failed", 0)


def test_text_that_utf8_cannot_hold_is_cleaned(call, provider):
    provider.says("Ya.")

    call(Message("user", "Apa\ud800 itu\x00?"))

    assert provider.prompt == "Apa itu?"


def test_options_are_per_model(call, provider):
    ProviderModel.objects.create(
        name="scripted",
        limit_field="max_completion_tokens",
        temperature="omit",
        reasoning_effort="low",
        thinking_tokens=200,
        asks_usage=False,
        takes_tools=False,
    )
    provider.says("Ya.")

    call(tools=[SEARCH])

    del provider.requests[0]["messages"]
    assert provider.requests == [
        {"model": "scripted", "stream": True, "max_completion_tokens": 250}
        | {"reasoning_effort": "low"}
    ]


@pytest.mark.parametrize(
    "host", ["api.openai.com", "x.cognitiveservices.azure.com", "x.services.ai.azure.com"]
)
def test_defaults_suit_openai_azure_and_ollama(call, settings, host):
    def at(url):  # only looked at, never called
        settings.OPENAI_BASE_URL = url
        return routes_for(Purpose.ANSWER)[0]

    openai, ollama = at(f"https://{host}/v1"), at("http://ollama.example:11434/v1")
    assert openai.parameters(50)["max_completion_tokens"] == ollama.parameters(50)["max_tokens"]
    assert not {"max_tokens", "temperature"} & openai.parameters(50).keys()
    assert (openai.context_window, ollama.context_window) == (8192, 4096)


def test_the_window_is_the_smallest_and_a_longer_prompt_passes_that_model_by(call, provider, spare):
    ProviderModel.objects.create(name="scripted", context_window=2048)
    add_model(spare, context_window=32_000)

    assert context_window(Purpose.ANSWER) == 2048
    assert call(Message("user", "kata " * 2000)) == "Dari cadangan."
    assert provider.requests == []


def test_the_signature_follows_models_and_options_but_not_prices(call, spare):
    signatures = [model_signature()]
    row = add_model(spare)
    for change in ({}, {"reasoning_effort": "low"}, {"price_input": 9}, {"duty": "background"}):
        ProviderModel.objects.filter(pk=row.pk).update(**change)
        signatures.append(model_signature())

    alone, added, thinking, dearer, alone_again = signatures
    assert len({alone, added, thinking}) == 3
    assert (dearer, alone_again) == (thinking, alone)


def test_the_start_of_a_prompt_is_sent_alike_for_prefix_caches(call, provider):
    provider.always(lambda body: "Ya.")
    system = Message("system", "Sekolah: info@example.com. " * 50)

    call(system, QUESTION, tools=[SEARCH])
    call(system, Message("user", "Saya budi@example.com"), tools=[SEARCH])

    first, second = ((each["tools"], each["messages"][0]) for each in provider.requests)
    assert first == second
