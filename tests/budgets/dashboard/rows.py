"""Rows as finished turns leave them, at chosen times. The clock stands at noon on 10 April 2031."""

import csv
from datetime import datetime
from decimal import Decimal
from uuid import uuid4
from zoneinfo import ZoneInfo

from budgets.api import CallContext, FinishedTurn, record_turn
from budgets.models import LedgerEntry, ToolAttempt, TurnMetric


def at(text):
    """A month, a day and a time in Jakarta."""
    return datetime.fromisoformat(f"2031-{text}").replace(tzinfo=ZoneInfo("Asia/Jakarta"))


NOW = at("04-10 12:00")


def turns(course, when, count=1, **fields):
    usual = {"course": course, "timestamp": at(when), "source": "model"}
    rows = [TurnMetric(turn_id=uuid4(), session_id=uuid4(), **usual | fields) for _ in range(count)]
    return TurnMetric.objects.bulk_create(rows)


def finish(course, when, session=None, turn_id=None, **fields):
    """By default each turn is a conversation of its own, through all its attempts."""
    turn_id = turn_id or uuid4()
    context = CallContext(course.pk, session or turn_id, turn_id)
    usual = {"attempt": 1, "kind": "question", "agent": "tutor", "source": "model", "cause": None}
    times = {"asked_at": at(when), "started_at": at(when), "latency_ms": 900, "first_text_ms": 400}
    record_turn(FinishedTurn(context, **usual | times | fields))
    return context.turn_id


def paid(course, when, rupiah, **fields):
    usual = {
        "created_at": at(when),
        "expires_at": at(when),
        "course_id": course.pk,
        "session_id": uuid4(),
        "turn_id": uuid4(),
        "purpose": "answer",
        "provider": "first",
        "model": "large",
        "outcome": "answered",
        "is_estimate": False,
        "tokens_input": 600,
        "tokens_output": 100,
        "usd_idr": 16_000,
        "tax_percent": 0,
        "cost_idr": Decimal(rupiah),
        "cost_usd": Decimal(rupiah) / 16_000,
        **dict.fromkeys(["price_input", "price_cached", "price_output"], 1),
    }
    return LedgerEntry.objects.create(**usual | fields)


def attempts(course, when, outcomes, tool="search_modules", turn=None):
    """One conversation's calls: the first is free, and each later one is a replay."""
    same = {"course": course, "timestamp": at(when), "tool": tool, "budget": 3, "latency_ms": 5}
    same |= {"session_id": uuid4(), "turn_id": turn.pk if turn else uuid4()}
    ToolAttempt.objects.bulk_create(
        ToolAttempt(**same, round=n, replay=n, outcome=outcome)
        for n, outcome in enumerate(outcomes.split())
    )


def read_csv(response):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
