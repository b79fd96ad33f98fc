"""Routing, retries, failover and the circuit breaker."""

import socket
import time
from contextlib import suppress
from datetime import timedelta
from email.utils import format_datetime
from threading import Event

import pytest
import time_machine
from django.db import IntegrityError
from django.utils import timezone

from budgets.api import ModelUnavailable, Purpose, StartOver, stream
from budgets.gateway import breaker
from budgets.gateway.faults import Fault, http_failure
from budgets.gateway.health import model_states
from budgets.gateway.routes import api_key_of, routes_for
from budgets.models import Provider, ProviderModel
from tests.budgets.calling import add_model, column

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture
def dead_port():
    """Ours, and nothing listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def later(seconds):
    return time_machine.travel(timezone.now() + timedelta(seconds=seconds))


def test_background_work_goes_to_the_cheap_model(call, provider, settings):
    provider.always(lambda body: body["model"])
    assert call(purpose=Purpose.SUMMARY) == "scripted"

    settings.PANDU_CHEAP_MODEL = "small"

    purposes = [Purpose.ANSWER, Purpose.SUMMARY, Purpose.FACTS]
    assert [call(purpose=each) for each in purposes] == ["scripted", "small", "small"]
    assert column("purpose") == ["summary", "answer", "summary", "facts"]


def test_models_follow_the_first_in_order_by_duty(call, spare):
    add_model(spare, "last", position=9)
    add_model(spare, "answers", duty="answers")
    add_model(spare, "background", duty="background")
    add_model(spare, "off", is_active=False)

    def order(purpose):
        return [route.model for route in routes_for(purpose)]

    assert order(Purpose.ANSWER) == ["scripted", "answers", "last"]
    assert order(Purpose.FACTS) == ["scripted", "background", "last"]
    Provider.objects.update(is_active=False)
    assert order(Purpose.ANSWER) == ["scripted"]
    ProviderModel.objects.create(name="scripted", is_active=False)
    assert order(Purpose.ANSWER) == []


def test_half_an_answer_is_declared_void_and_both_calls_are_charged(call, provider, spare):
    add_model(spare)
    provider.says("Setengah", finish=None)

    parts = list(stream(call.request()))

    void = parts.index(StartOver())
    assert ("".join(parts[:void]), "".join(parts[void + 1 :])) == ("Setengah", "Dari cadangan.")
    assert column("outcome") == ["failed", "answered"]
    assert all(column("cost_idr"))


def test_a_hanging_provider_is_passed_over(call, provider, spare, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.5
    add_model(spare)
    provider.hangs()
    spare.says(speak := Event(), "Dari cadangan.")
    parts = stream(call.request())

    while len(column("pk")) < 2:
        assert next(parts) == ""
    settings.PANDU_FIRST_TOKEN_SECONDS = 60
    speak.set()

    assert "".join(parts) == "Dari cadangan."
    assert column("outcome") == ["timed_out", "answered"]


def test_a_dead_provider_costs_nothing(call, spare, settings, dead_port):
    settings.OPENAI_BASE_URL = f"http://127.0.0.1:{dead_port}/v1"
    add_model(spare)

    assert call() == "Dari cadangan."
    assert column("cost_idr")[0] == 0


def test_retries_are_our_own_few_and_each_on_record(call, provider):
    for _ in range(9):
        provider.refuses(503)

    with pytest.raises(ModelUnavailable):
        call()

    assert len(provider.requests) == 3
    assert column("outcome") == ["failed"] * 3


def test_out_of_quota_fails_over_at_once_and_is_not_asked_again(call, provider, spare):
    add_model(spare)
    provider.refuses(429, code="insufficient_quota")
    spare.refuses(503)

    assert call() == call() == "Dari cadangan."

    assert len(provider.requests) == 1
    assert "out of quota" in model_states()[0].trouble


def test_a_rate_limit_is_waited_out(call, provider):
    provider.refuses(429, "Check your plan and billing details.", {"Retry-After": "0.3"})
    provider.says("Ya.")
    started = time.monotonic()

    assert call() == "Ya."
    assert time.monotonic() - started >= 0.3


def test_a_wait_beyond_the_deadline_is_not_begun_and_binds_later_calls(call, provider):
    provider.refuses(429, headers={"Retry-After": "120"})
    provider.says("Ya.")

    for _ in range(2):
        with pytest.raises(ModelUnavailable):
            call()

    assert len(provider.requests) == 1
    with later(121):
        assert call() == "Ya."


def test_retry_after_in_each_form():
    def wait(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return http_failure(429, named, None).retry_after

    in_a_minute = format_datetime(timezone.now() + timedelta(minutes=1), usegmt=True)
    assert 0 < wait(retry_after=in_a_minute) <= 60
    assert wait(retry_after_ms="250", retry_after="1") == 0.25
    assert {wait(retry_after=odd) for odd in ("", "soon", "nan", "inf", "-4")} == {0}


@pytest.mark.parametrize(
    ("status", "error", "fault"),
    [
        (402, "Insufficient Balance", Fault.LOCKED),
        (429, {"type": "insufficient_quota"}, Fault.LOCKED),
        (429, [{"error": {"quotaId": "GenerateRequestsPerDayPerProject"}}], Fault.LOCKED),
        (429, [{"error": {"message": "You exceeded your current quota"}}], Fault.BUSY),
        (429, {"code": "rate_limit_exceeded"}, Fault.BUSY),
    ],
)
def test_quota_is_told_from_a_rate_limit(status, error, fault):
    assert http_failure(status, {}, error).fault is fault


def test_the_breaker_opens_probes_and_closes_with_redis_down(
    call, provider, spare, settings, dead_port
):
    location = {"LOCATION": f"redis://127.0.0.1:{dead_port}"}
    settings.CACHES = {"default": settings.CACHES["default"] | location}
    add_model(spare)
    for _ in range(6):
        provider.refuses(503)
    provider.always(lambda body: "Pulih.")

    assert {call() for _ in range(7)} == {"Dari cadangan."}
    assert (len(provider.requests), model_states()[0].is_called) == (5, False)
    with later(31):
        assert call() == "Dari cadangan."
        with later(45):
            assert (call(), len(provider.requests)) == ("Dari cadangan.", 6)
        with later(61):
            assert call() == call() == "Pulih."
    assert model_states()[0].trouble == ""


def test_only_one_caller_makes_the_probe(call, provider):
    provider.refuses(401)
    with suppress(ModelUnavailable):
        call()
    [route] = routes_for(Purpose.ANSWER)

    with later(31):
        assert [breaker.admit(route).name for _ in range(3)] == ["PROBE", "REFUSED", "REFUSED"]


def test_one_students_rejected_requests_do_not_shut_others_out(call, provider):
    for _ in range(4):
        provider.refuses(400, code="context_length_exceeded")
        provider.says("Tidak", finish="content_filter")
    for _ in range(8):
        with suppress(ModelUnavailable):
            call()
    provider.says("Ya.")

    assert call() == "Ya."


def test_another_provider_gets_its_own_key_and_no_other_secret(call, provider, spare, monkeypatch):
    monkeypatch.setenv("PANDU_PROVIDER_KEY_SPARE", "spare-key")
    monkeypatch.setenv("OPENAI_ORG_ID", "private-org")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "private-admin")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: private-1\nauthorization: private-2")
    add_model(spare, key_variable="PANDU_PROVIDER_KEY_SPARE")
    provider.refuses(400, code="content_filter")

    call()

    assert spare.authorization == "Bearer spare-key"
    assert "private" not in str(spare.headers)


def test_a_redirect_is_not_followed(call, provider, spare):
    provider.refuses(307, headers={"Location": f"{spare.url}/chat/completions"})

    with pytest.raises(ModelUnavailable):
        call()

    assert spare.requests == []


def test_a_provider_whose_key_is_missing_is_not_called(call, provider, spare):
    add_model(spare, key_variable="PANDU_PROVIDER_KEY_UNSET")
    provider.refuses(400, code="content_filter")

    with pytest.raises(ModelUnavailable):
        call()

    assert spare.requests == []
    assert "PANDU_PROVIDER_KEY_UNSET is not set" in model_states()[1].trouble


def test_a_row_cannot_name_another_secret(call, spare, monkeypatch):
    monkeypatch.setenv("EXAMPLE_SECRET", "private")

    assert api_key_of(Provider(key_variable="EXAMPLE_SECRET")) == ""
    with pytest.raises(IntegrityError):
        add_model(spare, key_variable="EXAMPLE_SECRET")
