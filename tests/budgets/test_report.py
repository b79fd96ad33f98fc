import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import timezone

from budgets.api import FinishedTurn, ModelUnavailable, Purpose, record_free_answer, record_turn
from budgets.models import CourseBudget, SiteBudget
from courses.models import Course
from pandu.config.variables import rupiah
from tests.budgets.calling import Caller
from tests.provider import USAGE


def report(*args):
    out, err = StringIO(), StringIO()
    call_command("report", *args, stdout=out, stderr=err)
    return json.loads(out.getvalue()) if "--json" in args else (out.getvalue(), err.getvalue())


def turn(call, before=0, after=0):
    context = call.request().context
    return replace(context, context_tokens_before=before, context_tokens_after=after)


def finish(context, source="model"):
    began = timezone.now() - timedelta(seconds=30)
    record_turn(FinishedTurn(context, timezone.now(), 1, began, "", "tutor", source, None, 40, 40))


@pytest.fixture
def month(call, provider):
    """A turn of two rounds with a summary, one that fell back, and one in another course."""
    for _ in range(4):
        provider.says("Ya.", usage=USAGE)
    two_rounds, fallen = turn(call, 900, 200), turn(call, 300, 200)
    for purpose in (Purpose.ANSWER, Purpose.ANSWER, Purpose.SUMMARY):
        call(context=two_rounds, purpose=purpose)
    other = Caller(Course.objects.create(slug="lain", title="Lain"))
    other(context=(elsewhere := turn(other)))
    with pytest.raises(ModelUnavailable):
        call(context=fallen)
    record_free_answer(fallen, "extract", 40)
    finish(two_rounds)
    finish(elsewhere)
    finish(fallen, "extract")


def test_the_month_is_totalled_with_each_turn_once(month):
    figures = report("--json")

    assert (figures["turns"], figures["model_calls"], figures["failed_calls"]) == (3, 5, 1)
    assert (figures["tokens_input"], figures["tokens_output"]) == (2400, 400)
    assert (figures["cost_idr"], figures["cost_usd"]) == ("9.90", "0.0006")
    assert figures["compaction_ratio"] == 3
    assert figures["turns_by_source"] == {"extract": 1, "model": 2}
    assert figures["spend_by_purpose"]["summary"]["cost_idr"] == "2.475"


def test_one_course(month, call):
    CourseBudget.objects.create(course=call.course, monthly_cap_idr=250_000)

    figures = report("--course", "hemat", "--json")
    text, _ = report("--course", "hemat")

    assert (figures["turns"], figures["cost_idr"]) == (2, "7.425")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert {"Cost Rp 7.43", "Monthly cap Rp 250,000", "Turns 2"} <= set(lines)
    assert "Compaction ratio 3.00:1 Too little data" in lines


def test_the_month_turns_at_midnight_in_jakarta(call, provider):
    for hour, minute in ((16, 59), (17, 0), (17, 1)):
        provider.says("Ya.", usage=USAGE)
        with time_machine.travel(datetime(2030, 12, 31, hour, minute, tzinfo=UTC), tick=False):
            call(context=(context := turn(call)))
            finish(context)
            figures = report("--json")

    assert figures["period"] == {"first": "2031-01-01", "last": "2031-01-31"}
    assert (figures["turns"], figures["cost_idr"]) == (2, "4.95")


def test_an_empty_month_has_no_ratio(db):
    figures = report("--json")

    assert (figures["turns"], figures["cost_idr"], figures["compaction_ratio"]) == (0, "0.00", None)
    assert "no data yet" in report()[0]


def test_it_warns_of_what_keeps_a_model_from_being_called(call, settings):
    settings.PANDU_MODEL_PRICE = None
    SiteBudget.objects.create(pk=1, is_stopped=True)

    _, warnings = report()

    assert "Paid calls are stopped" in warnings
    assert "Its price is unknown" in warnings


def test_an_unknown_course_is_named(db):
    with pytest.raises(CommandError, match="no course “tiada”"):
        report("--course", "tiada")


@pytest.mark.parametrize("text", ["16.500", "1.000.000", "1,000", "-1", "NaN", "0"])
def test_a_setting_in_rupiah_is_never_misread(monkeypatch, text):
    monkeypatch.setenv("PANDU_USD_IDR", text)

    with pytest.raises(ImproperlyConfigured, match="PANDU_USD_IDR"):
        rupiah("PANDU_USD_IDR", "16500")
