"""What real turns write down. A call with `USAGE` costs Rp 2.475, of which the input is 1.485."""

import json
import threading
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models import Sum

from assistant.tasks import compare_answers
from budgets.api import SIMULATED_MODEL, remove_simulated
from budgets.figures import Period, figures
from budgets.models import (
    InferenceMetric,
    LedgerEntry,
    ReusedAnswer,
    SiteBudget,
    Tally,
    ToolAttempt,
    TurnMetric,
)
from courses.models import User
from tests.budgets.calling import add_model
from tests.budgets.dashboard.rows import read_csv
from tests.chat import Chat, eventually, until
from tests.provider import USAGE, Provider
from text.encoding.encoders import embedder

QUESTION, ANSWER = "Apa itu ROAS?", "ROAS adalah pendapatan iklan dibagi biayanya [1]."
CALL = Decimal("2.475")


def metric(record):
    return TurnMetric.objects.get(pk=record["id"])


def report(*args):
    call_command("report", "--json", *args, stdout=(out := StringIO()), stderr=StringIO())
    return json.loads(out.getvalue())


def test_a_written_answer_and_its_reuse(chat, classmate, course, provider):
    provider.says(ANSWER, usage=USAGE)
    record = chat.ask(QUESTION)
    written, reused = metric(record), metric(Chat(classmate, course).ask("apa itu roas kak"))
    follow_up = metric(chat.ask("contohnya?"))
    chat.client.put(f"{chat.url}turns/{record['id']}/rating/", {"rating": "up"}, format="json")

    assert (written.source, written.cause, written.kind) == ("model", "", "question")
    assert (written.cost_idr, written.main_tool) == (CALL, "search_modules")
    assert 0 < written.first_text_ms <= written.latency_ms
    left_out = written.context_tokens_before - written.context_tokens_after
    assert written.context_tokens_after > 0
    assert written.saved_by_compaction_idr == left_out * Decimal("1.485") / 600
    assert (reused.source, reused.cost_idr, reused.saved_by_reuse_idr) == ("reused", 0, CALL)
    assert reused.question_hash == written.question_hash != ""
    assert (follow_up.question_hash, follow_up.cause, follow_up.days_idle) == ("", "provider", 0)
    assert metric(record).rating == "up"


def test_a_refusal_is_credited_with_one_round(chat, provider):
    for _ in range(4):
        provider.calls(("search_modules", {"query": QUESTION}), usage=USAGE)
    provider.says(ANSWER, usage=USAGE)

    turn = metric(chat.ask(QUESTION))

    assert (turn.cause, turn.troubled_tool) == ("refused", "search_modules")
    assert (turn.cost_idr, turn.saved_by_refusal_idr) == (5 * CALL, CALL)


def test_a_turn_answered_again_keeps_one_row_and_both_costs(chat, provider):
    provider.says(ANSWER, usage=USAGE)
    record = chat.ask(QUESTION)
    SiteBudget.objects.create(pk=1, is_stopped=True)

    chat.act(record["id"], "retry")

    turn = eventually(TurnMetric.objects.filter(attempt=2).first)
    eventually(lambda: chat.turns()[0]["status"] == "done")
    assert (turn.source, turn.cause, turn.cost_idr) == ("extract", "cap", CALL)
    assert (TurnMetric.objects.count(), turn.saved_by_compaction_idr) == (1, 0)


def test_a_stopped_turn_has_a_cost_and_no_latency(chat, provider):
    provider.says(f"{ANSWER}\n\nLalu", threading.Event())
    events = chat.stream(QUESTION)
    until(events, "text")

    chat.act(chat.turns()[0]["id"], "stop")
    list(events)

    turn = eventually(TurnMetric.objects.first)
    assert (turn.cause, turn.latency_ms) == ("stopped", None)
    assert turn.cost_idr == LedgerEntry.objects.get().cost_idr > 0


def test_answers_are_compared_in_the_background(student, course, provider):
    other = "Angka ini mengukur imbal hasil belanja iklan"
    provider.says("ROAS adalah pendapatan dibagi biaya [1]")
    provider.says(f"{other} [1]")
    first, reused = (Chat(student, course).ask(QUESTION) for _ in range(2))
    ReusedAnswer.objects.all().delete()
    second = Chat(student, course).ask(QUESTION)
    assert not TurnMetric.objects.filter(similarity__isnull=False).exists()

    compare_answers()

    one, another = map(embedder().sentence, ("ROAS adalah pendapatan dibagi biaya", other))
    scores = [(metric(e).similarity, metric(e).fresh_similarity) for e in (first, reused, second)]
    assert scores == [(None, None), (1, None), (pytest.approx(float(one @ another)),) * 2]
    assert not TurnMetric.objects.filter(awaits_comparison=True).exists()


def test_dashboard_report_api_statement_and_ledger_agree(chat, provider, ops, client, settings):
    settings.PANDU_USD_IDR = Decimal("16437.31")
    SiteBudget.objects.create(pk=1, tax_percent=Decimal("11.37"))
    for question in (QUESTION, "Apa itu funnel?", "Apa itu dictionary?"):
        provider.says(ANSWER)
        chat.ask(question)
    client.force_login(ops)

    def get(address):
        return client.get(address, headers={"Accept-Language": "en"})

    ledger = LedgerEntry.objects.aggregate(idr=Sum("cost_idr"), usd=Sum("cost_usd"))
    printed, total = report(), read_csv(get("/ops/statement/?format=csv"))[-1]
    rupiah = [
        printed["cost_idr"],
        total["Rupiah with tax"],
        read_csv(get("/ops/tables/courses.csv"))[0]["Cost"],
        get("/ops/").context["found"].month.spent_idr,
    ]
    assert ledger["idr"] != round(ledger["idr"], 2)
    assert set(map(Decimal, rupiah)) == {ledger["idr"]}
    assert Decimal(printed["cost_usd"]) == Decimal(total["Dollars before tax"]) == ledger["usd"]
    assert get("/api/v1/report/").json() == printed
    assert (printed["turns"], printed["model_calls"], printed["conversations"]) == (3, 3, 1)


@pytest.fixture
def made_up(classmate, course):
    User.objects.filter(pk=classmate.pk).update(is_simulated=True)
    return Chat(classmate, course)


def test_a_simulated_call_is_priced_but_spends_nothing(made_up, chat, provider, settings):
    settings.PANDU_MODEL = SIMULATED_MODEL
    SiteBudget.objects.create(pk=1, monthly_cap_idr=1)
    provider.says(ANSWER, usage=USAGE)

    assert made_up.ask(QUESTION)["source"] == "model"
    chat.ask("terima kasih")

    assert LedgerEntry.objects.count() == Tally.objects.count() == 0
    real, simulated = report(), report("--simulated")
    assert (real["turns"], real["cost_idr"], real["tools"]) == (1, "0.00", [])
    assert (simulated["turns"], simulated["cost_idr"], simulated["is_simulated"]) == (
        1,
        "2.475",
        True,
    )

    remove_simulated()

    left = [e.objects.count() for e in (TurnMetric, InferenceMetric, ToolAttempt, ReusedAnswer)]
    assert left == [1, 1, 0, 0]
    assert figures(Period.this_month(), is_simulated=True).turns == 0


def test_a_simulated_student_never_reaches_a_paid_model(made_up, provider):
    with Provider() as spare:
        add_model(spare)

        assert made_up.ask(QUESTION)["source"] == "extract"

        assert provider.requests == spare.requests == []
