import logging
from decimal import Decimal
from threading import Event
from uuid import uuid4

import pytest

from budgets.api import AnswerTruncated, Message, ModelUnavailable, Occasion, stream_answer
from budgets.models import InferenceMetric
from courses.models import Course
from tests.provider import USAGE


@pytest.fixture
def call(db, provider):
    occasion = Occasion(Course.objects.create(slug="uji", title="Uji").pk, uuid4(), uuid4())

    def run(seconds=30, max_tokens=50):
        messages = [Message("user", "Apa itu ROAS?")]
        return "".join(stream_answer(occasion, messages, max_tokens, seconds))

    return run


def recorded(*fields):
    return InferenceMetric.objects.values_list(*fields).get()


def test_a_call_is_recorded_once_with_its_tokens_and_rupiah(call, provider):
    provider.says("Pendapatan dibagi biaya.")

    assert call() == "Pendapatan dibagi biaya."

    assert recorded("model", "outcome", "is_estimate") == ("scripted", "answered", False)
    assert recorded("tokens_input", "tokens_output") == (600, 100)
    assert recorded("cost_idr", "usd_idr") == (Decimal("2.475"), 16500)
    assert provider.authorization == "Bearer sk-test-key"
    assert provider.requests == [
        {
            "model": "scripted",
            "messages": [{"role": "user", "content": "Apa itu ROAS?"}],
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": 50,
            "temperature": 0,
        }
    ]


def test_a_listed_model_needs_no_price_and_cached_tokens_cost_less(call, provider, settings):
    settings.PANDU_MODEL, settings.PANDU_MODEL_PRICE = "gpt-4o-mini", None
    provider.says("Ya.", usage=USAGE | {"prompt_tokens_details": {"cached_tokens": 400}})

    call()

    assert recorded("tokens_cached", "cost_idr") == (400, Decimal("1.98"))


def test_a_model_of_unknown_price_is_not_called(call, provider, settings, caplog):
    settings.PANDU_MODEL_PRICE = None

    with pytest.raises(ModelUnavailable):
        call()

    assert provider.requests == []
    assert "Set PANDU_MODEL_PRICE" in caplog.text


@pytest.mark.parametrize(
    "usage",
    [None, {"prompt_tokens": 0}, {"prompt_tokens": 9}]
    + [USAGE | {"completion_tokens": wrong} for wrong in (-1, "many", 2**40)],
)
def test_missing_or_senseless_usage_is_settled_on_a_marked_estimate(call, provider, usage):
    provider.says("Pendapatan dibagi biaya.", usage=usage)

    call()

    assert recorded("outcome", "is_estimate") == ("answered", True)
    assert all(recorded("tokens_input", "tokens_output", "cost_idr"))


@pytest.mark.parametrize("silence", ["hangs", "trickles"])
def test_a_provider_that_sends_no_token_is_given_up_on(call, provider, settings, silence):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.2
    getattr(provider, silence)()

    with pytest.raises(ModelUnavailable):
        call(seconds=3600)

    assert recorded("outcome", "is_estimate") == ("timed_out", True)


def test_the_whole_call_has_a_deadline(call, provider):
    provider.says("Pendapatan", Event())

    with pytest.raises(ModelUnavailable):
        call(seconds=0.3)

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
    ],
)
def test_a_cut_filtered_or_empty_stream_is_a_failure_that_costs(call, provider, parts, finish):
    provider.says(*parts, finish=finish)

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("outcome") == ("failed",)
    assert recorded("cost_idr") > (0,)


@pytest.mark.parametrize(
    ("text", "finish"), [("Panjang", "length"), ("lagi " * 999, "stop")], ids=["obeyed", "ignored"]
)
def test_an_answer_ends_at_the_token_limit(call, provider, text, finish):
    provider.says(text, finish=finish)

    with pytest.raises(AnswerTruncated):
        call()

    assert recorded("outcome") == ("truncated",)


@pytest.mark.parametrize("status", [401, 429, 500])
def test_a_refusal_is_free_not_retried_and_logged_without_the_key(call, provider, caplog, status):
    caplog.set_level(logging.DEBUG)
    provider.refuses(status, "Incorrect API key provided: sk-test-key")

    with pytest.raises(ModelUnavailable):
        call()

    assert len(provider.requests) == 1
    assert recorded("outcome", "cost_idr", "is_estimate") == ("failed", 0, False)
    assert f"HTTP {status}" in caplog.text
    assert "sk-test-key" not in caplog.text


def test_a_malformed_address_is_a_free_failure(call, settings):
    settings.OPENAI_BASE_URL = "http://127.0.0.1:port/v1"

    with pytest.raises(ModelUnavailable):
        call()

    assert recorded("outcome", "cost_idr") == ("failed", 0)
