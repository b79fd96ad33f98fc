"""Learning a model's options from its refusals, and telling an outage from one bad message."""

import io
from contextlib import suppress

import pytest
from django.core.management import call_command
from django.test import Client

from budgets.alerts.checks import run_checks
from budgets.api import Message, ModelUnavailable, Purpose, model_signature
from budgets.gateway.health import model_states
from budgets.models import LearntOptions, LedgerEntry, ProviderModel, Scope, Tally
from pandu.doctor import checks
from pandu.simulation.modes import Mode, ModeProvider
from tests.budgets.calling import SEARCH, add_model, column

pytestmark = pytest.mark.usefixtures("brisk")


def fail(call, times, *messages):
    for _ in range(times):
        with suppress(ModelUnavailable):
            call(*messages)


@pytest.mark.parametrize(
    ("status", "message", "error", "option", "value"),
    [
        (400, "Nope.", {"param": "temperature"}, "temperature", None),
        (400, "temperature may only be 1 when thinking is on", {}, "temperature", None),
        (400, "Unsupported parameter: 'max_tokens'.", {}, "max_completion_tokens", 900),
        (400, "max_tokens is too large: 900. At most 512.", {}, "max_tokens", 512),
        (422, {"detail": [{"loc": ["body", "stream_options"]}]}, {}, "stream_options", None),
        (400, 'Unknown name "reasoning_effort"', {}, "reasoning_effort", None),
        (400, "reasoning_effort: expected `high` or `low`", {}, "reasoning_effort", "low"),
        (400, "Reasoning is mandatory for this endpoint.", {}, "reasoning_effort", "minimal"),
        (400, "Request contains an invalid argument.", {}, "reasoning_effort", None),
        (400, "Bad Request", {}, "reasoning_effort", None),
        (422, "", {}, "reasoning_effort", None),
        (400, "Case-sensitive: low", {"param": "reasoning_effort"}, "reasoning_effort", "low"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice', {}, "tools", None),
        (404, "No endpoints found that support tool use.", {}, "tools", None),
    ],
)
def test_a_named_option_is_corrected_for_free_and_remembered(
    call, provider, status, message, error, option, value
):
    provider.refuses(status, message, **error)
    provider.always(lambda body: "Ya.")
    signature = model_signature()

    assert [call(tools=[SEARCH], max_tokens=900) for _ in range(2)] == ["Ya.", "Ya."]

    assert [request.get(option) for request in provider.requests[1:]] == [value, value]
    assert [bool(cost) for cost in column("cost_idr")] == [False, True, True]
    assert (model_states()[0].trouble, model_signature()) == ("", signature)


@pytest.mark.parametrize("purpose", [Purpose.SUMMARY, Purpose.FACTS])
def test_a_failover_learns_from_several_refusals_in_a_row(call, provider, purpose):
    provider.refuses(401)
    with ModeProvider(lambda body: "Ya.", Mode.NO_TOOLS) as server:
        add_model(server)

        assert call(purpose=purpose) == call(tools=[SEARCH]) == "Ya."
        refused = len(server.requests) - 2
        assert call(tools=[SEARCH]) == "Ya."

    assert len(server.requests) == refused + 3
    assert server.requests[-1]["reasoning_effort"] == "low"


def test_a_correction_that_does_not_help_is_not_kept(call, provider):
    provider.refuses(400, "temperature")
    provider.refuses(400, "temperature")

    fail(call, 1)

    assert (len(provider.requests), LearntOptions.objects.exists()) == (2, False)


def test_ops_see_override_and_forget_what_was_learnt(call, provider, ops):
    provider.refuses(400, "Supported values: low", param="reasoning_effort")
    provider.always(lambda body: "Ya.")
    call()
    client, pages = Client(), "/admin/budgets/learntoptions/"
    client.force_login(ops)

    assert "reasoning_effort=low" in client.get(pages).text
    assert (
        client.get("/admin/budgets/providermodel/add/?name=scripted&provider=").status_code == 200
    )
    row = ProviderModel.objects.create(name="scripted", reasoning_effort="high")
    assert (
        "reasoning_effort=low" in client.get(f"/admin/budgets/providermodel/{row.pk}/change/").text
    )
    call()
    row.delete()
    client.post(f"{pages}{LearntOptions.objects.get().pk}/delete/", {"post": "yes"})
    call()

    assert [one["reasoning_effort"] for one in provider.requests] == ["none", "low", "high", "none"]


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ("Blocked.", {"code": "content_filter"}),
        ("input length and `max_tokens` exceed context limit", {}),
        ("`inputs` tokens + `max_new_tokens` must be <= 4096", {}),
        ("This model takes no image input together with tools.", {}),
        ("Failed to parse tool call arguments as JSON", {}),
        ("The model generated an invalid function call.", {}),
        ("The text holds a credit card number.", {}),
        ("Bad.", {"param": "messages[1].content"}),
    ],
)
def test_a_refusal_of_one_message_neither_pauses_nor_teaches(call, provider, message, error):
    for _ in range(6):
        provider.refuses(400, message, **error)

    fail(call, 6)

    assert (len(provider.requests), model_states()[0].is_called) == (6, True)
    assert not LearntOptions.objects.exists()


@pytest.mark.parametrize(
    "message", ["max_tokens must be at most 731 here", "3900 + max_tokens exceeds 4096"]
)
def test_what_one_prompt_leaves_of_the_window_is_not_the_models_limit(call, provider, message):
    provider.refuses(400, message)
    provider.always(lambda body: "Ya.")

    with suppress(ModelUnavailable):
        call(max_tokens=900)
    call(max_tokens=900)

    assert provider.requests[-1]["max_tokens"] == 900


def test_a_filter_with_a_status_or_words_of_its_own_pauses_nothing(call, provider):
    for _ in range(5):
        provider.says(b'data: {"error": {"message": "Inappropriate output."}}\n\n')
    for _ in range(5):
        provider.refuses(403, "Not this one.")
    provider.says("OK.")

    fail(call, 10)

    assert (len(provider.requests), model_states()[0].trouble) == (11, "")


def test_an_account_that_was_closed_over_a_policy_is_an_outage(call, provider):
    for _ in range(6):
        provider.refuses(403, "Your access was terminated under our usage policies.")

    fail(call, 5)

    assert not model_states()[0].is_called


def test_a_students_own_words_in_a_refusal_name_no_option_and_pause_nothing(call, provider):
    said = "my credit balance and temperature"
    provider.says("Ya.")
    call()
    for _ in range(5):
        provider.refuses(400, f"We won't answer: {said}")
    provider.says("OK.")

    fail(call, 4, Message("user", said))
    assert "balance" not in model_states()[0].trouble
    fail(call, 1, Message("user", said))

    assert all("temperature" in request for request in provider.requests)
    assert said not in provider.prompt
    assert model_states()[0].trouble == ""


def test_a_model_that_keeps_refusing_is_an_outage_with_its_reason(call, provider, spare):
    add_model(spare)
    provider.says("Ya.")
    call()
    for _ in range(9):
        provider.refuses(400, "This model was retired, sk-test-key.")

    assert {call() for _ in range(7)} == {"Dari cadangan."}

    assert len(provider.requests) == 7
    [alert] = [one for one in run_checks() if one.key.startswith("provider") and one.is_bad]
    assert "This model was retired" in alert.words()
    assert "sk-test" not in alert.words()


@pytest.mark.parametrize(
    ("mode", "cause"), [(Mode.WRONG_KEY, "wrong key"), (Mode.NO_CREDIT, "out of quota")]
)
def test_a_wrong_key_or_no_credit_in_a_400_pauses_at_once(call, spare, settings, mode, cause):
    add_model(spare)
    with ModeProvider(lambda body: "Ya.", mode) as server:
        settings.OPENAI_BASE_URL = server.url

        assert call() == call() == "Dari cadangan."

    assert len(server.requests) == 1
    assert cause in model_states()[0].trouble


def test_doctor_makes_one_call_with_a_tool_and_says_its_cost(db, provider, monkeypatch):
    monkeypatch.setattr(checks, "CHECKS", [check for check in checks.CHECKS if check.is_paid])
    provider.refuses(400, param="temperature")
    provider.calls(("search_modules", {}), usage={"prompt_tokens": 2000, "completion_tokens": 0})

    call_command("doctor", "--call", stdout=(said := io.StringIO()))

    assert "Rp 4.95" in said.getvalue()
    assert "temperature" in said.getvalue()
    assert "tools" in provider.requests[-1]
    tally = Tally.objects.get()
    assert (tally.scope, tally.spent_idr) == (Scope.SITE, LedgerEntry.objects.latest("pk").cost_idr)
