"""Whole turns when the money or the provider is gone, and across processes."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta
from threading import Event

import pytest
import time_machine
from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from budgets.models import LedgerEntry, SiteBudget, ToolBudget
from memory.models import Turn
from tests.chat import Chat, eventually
from tests.conftest import enrol
from tests.courses.mentoring.planning import WIB, make_slot

ROAS = "Bagaimana cara menghitung ROAS?"
SEARCH = ("search_modules", {"query": "Apa itu CPM?"})
ANSWERS = {
    ROAS: "extract",
    "Apa ibu kota Prancis?": "not_found",
    "Kapan mentoring berikutnya?": "extract",
    "rangkumin modul 1 dong": "extract",
}
OTHER_PROCESS = """
import sys, uuid, django
django.setup()
from assistant.runtime import conversations
from assistant.runtime import follow
from budgets.replay import limits
from memory.models import Conversation
limits.TIMEOUT_MS = 120_000
follow.wait_for(conversations.send(Conversation.objects.get(), uuid.uuid4(), sys.argv[1]))
"""


@pytest.mark.parametrize("trouble", ["no money", "dead", "hanging", "cutting"])
def test_every_question_gets_a_labelled_answer_and_no_error(chat, provider, settings, trouble):
    settings.PANDU_FIRST_TOKEN_SECONDS = 0.2 if trouble == "hanging" else 60
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if trouble == "no money":
            settings.PANDU_MONTHLY_CAP_IDR = 0
        elif trouble == "dead":
            settings.OPENAI_BASE_URL = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        for _question in ANSWERS:
            provider.hangs() if trouble == "hanging" else provider.says("Setengah", finish=None)

        records = {question: chat.ask(question) for question in ANSWERS}

    assert {question: each["source"] for question, each in records.items()} == ANSWERS
    said = " ".join(each["answer"] for each in records.values()).lower()
    assert [
        each for each in ("setengah", "error", "galat", "http", "rp") if each in said.split()
    ] == []
    assert bool(provider.requests) == (trouble in ("hanging", "cutting"))


def test_fifty_turns_with_money_for_five_stay_under_the_cap_and_are_all_answered(
    course, provider, settings
):
    chats = [Chat(enrol(f"s{n}", course), course) for n in range(51)]
    provider.says("Dibagi biaya [1].")
    chats.pop().ask(f"{ROAS} 99")
    first = LedgerEntry.objects.get()
    cap = int(first.cost_idr + first.reserved_idr * 11 / 2)
    SiteBudget.objects.update_or_create(pk=1, defaults={"monthly_cap_idr": cap})
    refused_all, settings.PANDU_FIRST_TOKEN_SECONDS = Event(), 60
    provider.always(lambda body: refused_all.wait() and "Dibagi biaya [1].")

    def ask(n):
        try:
            return chats[n].ask(f"{ROAS} {n + 10}")["source"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(chats)) as tabs:
        sources = tabs.map(ask, range(len(chats)))
        try:
            eventually(lambda: Turn.objects.filter(status="done").count() >= 46)
        finally:
            refused_all.set()

    assert sorted(sources) == ["extract"] * 45 + ["model"] * 5
    ledger = LedgerEntry.objects.aggregate(
        Sum("cost_idr"), Sum("tokens_input"), Sum("tokens_output")
    )
    cost, *tokens = ledger.values()
    assert cost <= cap
    assert tokens == [provider.totals.tokens_input, provider.totals.tokens_output]


def test_replays_are_counted_across_processes(chat, provider):
    ToolBudget.objects.create(tool="search_modules", counter_seconds=3600)
    provider.calls(SEARCH, SEARCH)
    provider.says("Begitu [1].")
    chat.ask("Apa itu CPM?")
    provider.calls(*[("search_modules", {"query": ROAS})] * 2)
    provider.says("Begitu [1].")
    server = os.environ["DATABASE_URL"].rpartition("/")[0]
    environment = os.environ | {
        "DATABASE_URL": f"{server}/{connection.settings_dict['NAME']}",
        "OPENAI_BASE_URL": provider.url,
        "PANDU_MODEL": "scripted",
        "PANDU_MODEL_PRICE": "0.15,0.60",
    }

    subprocess.run([sys.executable, "-c", OTHER_PROCESS, ROAS], env=environment, check=True)

    outcomes = [
        [each["outcome"] for each in turn.tools] for turn in Turn.objects.order_by("number")
    ]
    assert outcomes == [["ran", "cached", "cached"], ["ran", "cached", "refused"]]


def test_tomorrow_is_another_day_after_midnight(chat, cohort, mentor):
    midnight = datetime.combine(timezone.localdate() + timedelta(1), time(), WIB)
    make_slot(cohort, mentor, midnight + timedelta(hours=9), title="Sesi awal")
    make_slot(cohort, mentor, midnight + timedelta(hours=33), title="Sesi lanjut")
    answers = []

    for seconds in (-20, 1):
        with time_machine.travel(midnight + timedelta(seconds=seconds), tick=False):
            answers.append(chat.ask("jadwal mentoring besok jam berapa?")["answer"])

    assert [("Sesi awal" in each, "Sesi lanjut" in each) for each in answers] == [
        (True, False),
        (False, True),
    ]
