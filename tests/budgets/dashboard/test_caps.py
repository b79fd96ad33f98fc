"""Every place that speaks of a reached cap says the same."""

from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from prometheus_client.parser import text_string_to_metric_families

from budgets import ledger
from budgets.api import CallContext, forget_payer
from budgets.models import Alert, CallOutcome, CapRefusal, Purpose, WebhookCall
from budgets.prices import Price, Usage
from budgets.tasks import sweep_ledger, watch
from tests.budgets.controls.rows import set_to
from tests.budgets.dashboard.test_turns import report


@pytest.fixture(autouse=True)
def one_rupiah_a_token(settings, provider, monkeypatch):
    settings.PANDU_MODEL, settings.PANDU_MODEL_PRICE = "large", (Decimal(100), Decimal(100))
    settings.PANDU_USD_IDR = Decimal(10_000)
    # The posts stay in their queue, where the tests read them.
    settings.PANDU_ALERT_WEBHOOK_URL = provider.url
    monkeypatch.setattr("budgets.tasks.deliver_webhooks", lambda: None)


def ask(course, rupiah, purpose=Purpose.ANSWER, student=7, is_running=False):
    context, price = CallContext(course.pk, uuid4(), uuid4(), student), Price(*[Decimal(100)] * 3)
    request = ledger.ReservationRequest(context, purpose, "first", "large", price, 60, rupiah, 1, 0)
    with suppress(ledger.CapReached):
        entry = ledger.reserve(request)
        if not is_running:
            ledger.settle(entry, context, CallOutcome.ANSWERED, Usage(rupiah), False)


def reached(desk, query=""):
    caps = desk.get(f"/api/v1/report/{query}").json()["month"]["reached_caps"]
    return [(cap["scope"], cap["course"], cap["refused_turns"]) for cap in caps]


def gauges(desk, name):
    families = text_string_to_metric_families(desk.get("/metrics").text)
    return next(family.samples for family in families if family.name == f"pandu_{name}")


def posted():
    posts = WebhookCall.objects.filter(body__key__startswith="cap-100").order_by("pk")
    return [(post.body["key"], post.body["state"]) for post in posts]


@pytest.mark.parametrize(
    ("scope", "setting", "key"),
    [
        ("site", "monthly_cap_idr", "cap-100:site"),
        ("course", "monthly_cap_idr", "cap-100:{}"),
        ("student", "student_daily_cap_idr", "cap-100:{}:student"),
    ],
)
def test_a_cap_is_reached_from_its_first_refusal_until_it_is_raised(
    desk, iklan, clock, scope, setting, key
):
    owner, key = None if scope == "site" else iklan, key.format(iklan.pk)
    set_to(owner, setting, 100)
    for rupiah in (50, 60, 60):
        ask(iklan, rupiah)
    ask(iklan, 1, Purpose.SUMMARY)
    watch()
    clock.shift(timedelta(hours=1))
    watch()

    page = desk.get("/ops/").context
    assert reached(desk) == [(scope, owner and "iklan", 2)]
    assert (page["budget"].state, report()["month"]["state"]) == ("missed", "missed")
    assert [alert.key for alert in page["alerts"]] == [key]
    assert [sample.labels["scope"] for sample in gauges(desk, "cap_reached")] == [scope]
    assert posted() == [(key, "firing")]
    call_command("report", stdout=StringIO(), stderr=(warnings := StringIO()))
    assert str(Alert.objects.get()) in warnings.getvalue()

    set_to(owner, setting, 105)
    assert len(reached(desk)) == 1
    ask(iklan, 60)
    set_to(owner, setting, 1000)

    page = desk.get("/ops/").context
    assert (reached(desk), page["alerts"], gauges(desk, "cap_reached")) == ([], [], [])
    assert (page["budget"].state != "missed", gauges(desk, "open_alerts")[0].value) == (True, 0)
    watch()
    assert posted() == [(key, "firing"), (key, "recovered")]


def test_a_course_sees_its_own_cap_and_the_sites(desk, iklan, lain):
    set_to(iklan, "monthly_cap_idr", 10)
    ask(iklan, 60)
    assert reached(desk, "?course=lain") == reached(desk, "?period=last-month") == []

    set_to(None, "monthly_cap_idr", 50)
    ask(lain, 60)

    assert reached(desk, "?course=lain") == [("site", None, 1)]
    assert reached(desk) == [("site", None, 1), ("course", "iklan", 1)]


def test_a_cap_that_is_lowered_under_the_spend_is_reached_at_once(desk, iklan):
    ask(iklan, 60)
    set_to(iklan, "monthly_cap_idr", 50)

    assert reached(desk) == [("course", "iklan", 0)]


def test_a_refused_summary_and_a_cap_of_zero_reach_nothing(desk, iklan, lain):
    set_to(iklan, "monthly_cap_idr", 10)
    set_to(lain, "monthly_cap_idr", 0)
    ask(iklan, 60, Purpose.SUMMARY)
    ask(lain, 60)

    assert reached(desk) == []


def test_daily_and_paced_caps_open_again_the_next_day(desk, iklan, lain, clock):
    set_to(iklan, "monthly_cap_idr", 300)
    set_to(iklan, "is_paced", True)
    ask(iklan, 105)
    ask(lain, 5001)
    assert reached(desk) == [("course", "iklan", 1), ("student", "lain", 1)]

    clock.shift(timedelta(hours=12))
    sweep_ledger()

    assert reached(desk) == []
    assert not CapRefusal.objects.exclude(student_id=None).exists()


def test_a_cap_that_running_calls_filled_counts_for_a_while(desk, iklan, clock):
    set_to(iklan, "monthly_cap_idr", 100)
    ask(iklan, 60, is_running=True)
    ask(iklan, 60)
    assert reached(desk) == [("course", "iklan", 1)]

    clock.shift(timedelta(minutes=15))

    assert reached(desk) == []


def test_refusals_end_with_their_model_and_with_their_student(desk, iklan, settings):
    ask(iklan, 5001)
    settings.PANDU_MODEL = "small"
    assert reached(desk) == []

    forget_payer(7)

    assert not CapRefusal.objects.exists()
