from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from threading import Barrier, Event

import pytest
import time_machine
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from budgets import ledger
from budgets.api import BudgetReached, Message, Purpose, stream
from budgets.caps import paced_cap
from budgets.models import (
    CallOutcome,
    CourseBudget,
    InferenceMetric,
    LedgerEntry,
    Scope,
    SiteBudget,
    Tally,
)
from budgets.prices import Price, Usage
from budgets.tasks import sweep_ledger
from courses.models import Course, User
from pandu.celery import app
from tests.budgets.calling import Caller, add_model, column, recorded

TWENTY_TOKENS = {"prompt_tokens": 10, "completion_tokens": 10}


@pytest.fixture
def order(call, settings):
    """Make a reservation of whole rupiah, as a process would that has not yet settled."""
    settings.PANDU_USD_IDR = Decimal(1)
    price = Price(*[Decimal(1_000_000)] * 3)

    def reserve(rupiah, student_id=None, course=call.course, purpose=Purpose.ANSWER):
        context = Caller(course).request(student_id=student_id).context
        sizes = {"most_input": rupiah, "likely_input": rupiah // 4, "most_output": 0}
        return ledger.reserve(
            ledger.ReservationRequest(context, purpose, "p", "m", price, 60, **sizes)
        )

    return reserve


def settle(call, entry, rupiah):
    ledger.settle(entry, call.request().context, CallOutcome.ANSWERED, Usage(rupiah), False)


def refused(order, *args, **kwargs):
    with pytest.raises(ledger.CapReached) as caught:
        order(*args, **kwargs)
    return str(caught.value)


def tallies():
    return set(Tally.objects.values_list("spent_idr", "reserved_idr"))


def in_parallel(call, count=50):
    start = Barrier(count)

    def ask(student_id):
        start.wait()
        try:
            return call(student_id=student_id)
        except BudgetReached:
            return None

    pool = ThreadPoolExecutor(count)
    futures = [pool.submit(ask, n % 20) for n in range(count)]
    pool.shutdown(wait=False)
    return (future.result() for future in as_completed(futures))


def assert_books_agree(provider, cap):
    sums = LedgerEntry.objects.aggregate(*map(Sum, ["tokens_input", "tokens_output", "cost_idr"]))
    sent, written = provider.totals.tokens_input, provider.totals.tokens_output
    bill = (sent * Decimal("0.15") + written * Decimal("0.60")) * 16500 / 1_000_000
    assert list(sums.values()) == [sent, written, bill]
    assert bill <= cap
    assert LedgerEntry.objects.count() == provider.totals.calls
    assert InferenceMetric.objects.aggregate(total=Sum("cost_idr"))["total"] == bill
    for scope in (Scope.SITE, Scope.COURSE, Scope.STUDENT):
        totals = Tally.objects.filter(scope=scope).aggregate(Sum("spent_idr"), Sum("reserved_idr"))
        assert list(totals.values()) == [bill, 0]


def test_fifty_calls_with_money_for_five(transactional_db, call, provider, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS = 60
    provider.says("Ya.")
    call(student_id=0)
    first, worst = recorded("cost_idr", "reserved_idr")
    settings.PANDU_MONTHLY_CAP_IDR = cap = first + 5 * worst
    speak = Event()
    provider.always(lambda body: speak.wait(60) and "Ya.")

    results = in_parallel(call)

    assert [next(results) for _ in range(45)] == [None] * 45
    speak.set()
    assert list(results) == ["Ya."] * 5
    assert_books_agree(provider, cap)


def test_reserving_and_settling_at_once_keeps_the_books(transactional_db, call, provider, settings):
    settings.PANDU_FIRST_TOKEN_SECONDS, settings.PANDU_MONTHLY_CAP_IDR = 60, Decimal(12)
    provider.always(lambda body: "kata " * 40)

    answers = [answer for answer in in_parallel(call) if answer]

    assert 12 <= len(answers) < 50
    assert_books_agree(provider, 12)


def test_the_reservation_covers_a_prompt_of_one_token_a_byte(call, provider):
    text = "🙂1§" * 300
    provider.says("Ya.", usage={"prompt_tokens": len(text.encode()) + 20, "completion_tokens": 50})

    call(Message("user", text))

    cost, reserved = recorded("cost_idr", "reserved_idr")
    assert cost <= reserved


@pytest.mark.parametrize("purpose", Purpose)
@pytest.mark.parametrize("how", ["environment", "admin", "switch"])
def test_a_cap_of_zero_or_the_switch_forbids_paid_calls(call, provider, settings, how, purpose):
    SiteBudget.objects.create(
        pk=1, monthly_cap_idr=0 if how == "admin" else 9999, is_stopped=how == "switch"
    )
    settings.PANDU_MONTHLY_CAP_IDR = Decimal(0 if how == "environment" else 9999)

    with pytest.raises(BudgetReached):
        call(purpose=purpose)

    assert (provider.requests, column("pk")) == ([], [])


def test_a_free_model_answers_when_no_money_is_left(call, provider, spare, settings):
    settings.PANDU_MONTHLY_CAP_IDR = Decimal(0)
    SiteBudget.objects.create(pk=1, is_stopped=True)
    add_model(spare, price=("0", "0"))

    assert call(student_id=1) == "Dari cadangan."
    assert (provider.requests, column("cost_idr")) == ([], [0])


def test_a_failover_is_under_the_cap_too(call, provider, spare, settings):
    settings.PANDU_MONTHLY_CAP_IDR = Decimal(2)
    add_model(spare)
    provider.says("Setengah", finish=None)

    with pytest.raises(BudgetReached):
        call()

    assert spare.requests == []


def test_default_caps_apply_with_no_rows(order):
    order(5000, student_id=1)
    assert "student" in refused(order, 1, student_id=1)
    order(5000, student_id=2)
    order(990_000)
    assert "site" in refused(order, 1)


def test_a_course_has_its_own_caps_or_the_sites_defaults(call, order):
    other = Course.objects.create(slug="lain", title="Lain")
    SiteBudget.objects.create(pk=1, course_monthly_cap_idr=100, student_daily_cap_idr=10)
    CourseBudget.objects.create(course=other, monthly_cap_idr=300, student_daily_cap_idr=200)

    assert "course" in refused(order, 101)
    assert "student" in refused(order, 11, student_id=1)
    order(200, student_id=1, course=other)
    assert "student" in refused(order, 1, student_id=1)
    assert "course" in refused(order, 101, course=other)
    order(100)


def test_settling_frees_what_was_not_spent_and_only_once(call, order):
    entry = order(5000, student_id=1)

    settle(call, entry, 1000)
    settle(call, entry, 2000)

    assert tallies() == {(1000, 0)}
    order(4000, student_id=1)


def test_days_and_months_turn_in_jakarta_whatever_the_students_zone(call, order, settings):
    settings.PANDU_MONTHLY_CAP_IDR = Decimal(5000)
    midnight = datetime(2031, 1, 31, 17, tzinfo=UTC)
    with timezone.override("Asia/Jayapura"):
        with time_machine.travel(midnight - timedelta(hours=5)):
            entry = order(5000, student_id=1)
        with time_machine.travel(midnight - timedelta(seconds=1), tick=False):
            refused(order, 1)
        with time_machine.travel(midnight):
            settle(call, entry, 5000)
            order(5000, student_id=1)

    months = Tally.objects.filter(scope=Scope.SITE).order_by("period")
    assert [(each.period.month, each.spent_idr) for each in months] == [(1, 5000), (2, 0)]


@pytest.mark.parametrize("scope", ["site", "course"])
def test_a_paced_cap_is_released_by_the_day_and_carries_over(call, order, scope):
    if scope == "site":
        SiteBudget.objects.create(pk=1, monthly_cap_idr=3000, is_paced=True)
    else:
        CourseBudget.objects.create(course=call.course, monthly_cap_idr=3000, is_paced=True)

    with time_machine.travel(datetime(2031, 4, 1, tzinfo=UTC)):
        assert scope in refused(order, 101)
        order(60)
    with time_machine.travel(datetime(2031, 4, 3, tzinfo=UTC)):
        order(240)
        refused(order, 1)


@given(st.integers(0, 10**12), st.dates(date(2020, 1, 1), date(2100, 1, 1)))
def test_pacing_never_passes_the_cap_and_reaches_it_on_the_last_day(cap, day):
    allowed = paced_cap(Decimal(cap), day, is_paced=True)

    assert 0 <= allowed <= cap
    assert (allowed == cap) == ((day + timedelta(days=1)).day == 1 or cap == 0)


def test_an_entry_keeps_the_price_rate_and_tax_it_began_with(call, provider, settings):
    SiteBudget.objects.create(pk=1, tax_percent=11)
    provider.says("Ya.", usage=TWENTY_TOKENS)
    parts = stream(call.request())
    next(parts)

    settings.PANDU_USD_IDR, settings.PANDU_MODEL_PRICE = Decimal(1), (Decimal(9), Decimal(9))
    SiteBudget.objects.update(tax_percent=0)
    list(parts)

    assert recorded("price_output", "usd_idr", "tax_percent") == (Decimal("0.60"), 16500, 11)
    assert recorded("cost_usd", "cost_idr") == (Decimal("0.0000075"), Decimal("0.137362"))


def test_the_sweep_settles_a_lost_reservation_once(order, settings):
    order(4000, student_id=1)
    sweep_ledger()
    assert tallies() == {(0, 4000)}

    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        sweep_ledger()
        sweep_ledger()

    assert recorded("outcome", "is_estimate", "cost_idr") == ("lost", True, 1000)
    assert tallies() == {(1000, 0)}
    assert InferenceMetric.objects.get().cost_idr == 1000
    assert settings.CELERY_BEAT_SCHEDULE["ledger"]["task"] in app.tasks


def test_a_process_that_only_seemed_dead_corrects_the_sweep(call, order):
    entry = order(4000)
    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        sweep_ledger()
        settle(call, entry, 700)

    assert recorded("outcome", "is_estimate") == ("answered", False)
    assert tallies() == {(700, 0)}
    assert InferenceMetric.objects.get().cost_idr == 700


def test_old_student_tallies_are_dropped(order):
    order(1, student_id=1)

    with time_machine.travel(timezone.now() + timedelta(days=42)):
        sweep_ledger()

    assert set(Tally.objects.values_list("scope", flat=True)) == {Scope.SITE, Scope.COURSE}


def test_the_ledger_outlives_a_user_and_a_course_deleted_mid_call(transactional_db, call, provider):
    student = User.objects.create(email="student@example.com")
    provider.says("Ya.", usage=TWENTY_TOKENS)
    parts = stream(call.request(student_id=student.pk))
    next(parts)

    student.delete()
    call.course.delete()
    list(parts)

    assert recorded("course_slug", "cost_idr") == ("hemat", Decimal("0.12375"))
    assert tallies() == {(Decimal("0.12375"), 0)}


def test_a_call_reads_no_ledger_rows_but_its_own(call, provider):
    provider.always(lambda body: "Ya.")
    request = call.request()
    call()

    with CaptureQueriesContext(connection) as queries:
        list(stream(replace(request, max_tokens=60)))

    reads = [each["sql"] for each in queries if 'FROM "budgets_ledgerentry"' in each["sql"]]
    assert len(reads) == 1
    assert '"budgets_ledgerentry"."id" = ' in reads[0]
    assert not any("SUM(" in each["sql"] for each in queries)


@time_machine.travel(datetime(2027, 4, 15, 5, tzinfo=UTC))
def test_preparing_keeps_to_its_share_and_leaves_what_answers_need(call, order):
    site = SiteBudget.objects.create(pk=1, monthly_cap_idr=1000)
    settle(call, order(80, purpose=Purpose.PREPARING), 70)
    refused(order, 31, purpose=Purpose.PREPARING)
    settle(call, order(30, purpose=Purpose.PREPARING), 30)
    site.preparing_percent = 50
    site.save()
    # 420 in 15 days means 448 for the other 16, which leaves 32.
    settle(call, order(420), 420)
    refused(order, 33, purpose=Purpose.PREPARING)
    order(32, purpose=Purpose.PREPARING)
    order(448)
