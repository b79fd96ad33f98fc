"""A first question to each kind of current model, with nothing set but the environment."""

from contextlib import ExitStack
from decimal import Decimal

import pytest
from django.db.models import Sum

from budgets.gateway import attempt
from budgets.models import LedgerEntry, ReusedAnswer
from pandu.simulation.modes import Mode, ModeProvider

ROAS = "Bagaimana cara menghitung ROAS?"
ANSWER = "Pendapatan dibagi biaya [1]."
PRICE = (Decimal("0.15"), Decimal("0.60"))


def searches_once(body):
    if "tools" in body:
        has_result = body["messages"][-1]["role"] == "tool"
        return ANSWER if has_result else [("search_modules", {"query": "rumus ROAS"})]
    return "SEARCH: rumus ROAS" if "SEARCH:" in body["messages"][0]["content"] else ANSWER


@pytest.fixture
def serve(settings, monkeypatch):
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 60)
    monkeypatch.setattr("assistant.llm.model_round._pause", lambda: 0)
    with ExitStack() as servers:

        def serve(mode):
            server = servers.enter_context(ModeProvider(searches_once, mode))
            settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = server.url, "sk-test-key"
            settings.PANDU_MODEL, settings.PANDU_MODEL_PRICE = f"model-{server.server_port}", PRICE
            return server

        yield serve


BLIND = (Mode.TEXT_ONLY, Mode.NO_PICTURE_ENDPOINT, Mode.NO_PROJECTOR)
TESTED_ELSEWHERE = (Mode.WRONG_KEY, Mode.NO_CREDIT, Mode.DEAR_TILES, Mode.FINE_PATCHES, *BLIND)


@pytest.mark.parametrize("mode", [m for m in Mode if m not in TESTED_ELSEWHERE])
def test_the_first_question_gets_a_clean_answer_and_the_ledger_has_the_bill(chat, serve, mode):
    server = serve(mode)

    events = list(chat.stream(ROAS))

    _, record = events[-1]
    assert (record["source"], record["answer"]) == ("model", ANSWER)
    assert "weigh" not in f"{events} {list(ReusedAnswer.objects.values())}"
    assert server.totals.calls == 2 + (mode is Mode.LONG_THINKING) * 2
    assert LedgerEntry.objects.count() == len(server.requests)
    assert LedgerEntry.objects.aggregate(usd=Sum("cost_usd"))["usd"] == server.dollars(*PRICE)
