from datetime import date
from decimal import Decimal
from uuid import uuid4

from budgets import ledger
from budgets.api import CallContext, mark_stale, record_citation_quality, record_rating
from budgets.figures import Period, figures, rollups
from budgets.models import CallOutcome, DailySums, Purpose, StaleDay, TurnMetric
from budgets.prices import Price, Usage
from budgets.tasks import roll_up
from tests.budgets.dashboard.rows import at, finish, paid, turns

APRIL = Period.month_of(date(2031, 4, 1))


def rolled():
    return list(DailySums.objects.order_by("day").values_list("day", "course_id", "sums"))


def reserved(course):
    """At Rp 0.0165 a token, in or out."""
    context = CallContext(course.pk, uuid4(), uuid4())
    price = Price(*[Decimal(1)] * 3)
    order = ledger.ReservationRequest(
        context, Purpose.ANSWER, "first", "large", price, 60, 900, 800, 200
    )
    return ledger.reserve(order), context


def test_finished_days_are_read_from_roll_ups_and_today_live(iklan):
    turns(iklan, "04-09 10:00", 2)
    turns(iklan, "04-10 10:00")
    roll_up()
    first = rolled()
    roll_up()
    assert rolled() == first
    assert [day for day, *_ in first] == [date(2031, 4, 9)]

    TurnMetric.objects.all().delete()
    turns(iklan, "04-10 11:00", 5)

    assert figures(APRIL).turns == 2 + 5


def test_a_day_is_left_open_for_a_while_after_midnight(iklan, clock):
    turns(iklan, "04-10 23:59")
    clock.move_to(at("04-11 00:05"))
    roll_up()

    assert (rolled(), figures(APRIL).turns) == ([], 1)


def test_what_changes_later_shows_at_once_and_is_rolled_up_again(iklan, clock):
    entry, context = reserved(iklan)
    turn = finish(iklan, "04-10 12:00", turn_id=context.turn_id)
    clock.move_to(at("04-12 12:00"))

    def after(change, read):
        roll_up()
        assert not StaleDay.objects.exists()
        change()
        live = read(figures(APRIL))
        roll_up()
        assert read(figures(APRIL)) == live
        return live

    def costs(found):
        return found.spend.cost_idr, found.cost_by_tool[""].cost_idr

    def settle():
        ledger.settle(entry, context, CallOutcome.ANSWERED, Usage(100, 0, 100), False)

    def judge():
        record_citation_quality(turn, 0.5)

    def answer_again():
        finish(iklan, "04-10 12:00", turn_id=turn, attempt=2, source="extract")

    assert after(ledger.sweep, costs) == (Decimal("16.5"),) * 2
    assert after(settle, costs) == (Decimal("3.3"),) * 2
    assert after(judge, lambda found: found.targets.citation_quality.value) == 0.5
    assert after(lambda: record_rating(turn, "down"), lambda found: found.rated_down) == 1
    assert after(answer_again, lambda f: (f.turns_by_source, f.rated_down)) == ({"extract": 1}, 1)


def test_a_change_during_a_roll_up_is_not_lost(iklan, monkeypatch):
    turn = finish(iklan, "04-09 10:00")
    measure = rollups.measure

    def overtaken(periods):
        sums = measure(periods)
        record_rating(turn, "up")
        return sums

    with monkeypatch.context() as patch:
        patch.setattr(rollups, "measure", overtaken)
        roll_up()

    assert figures(APRIL).rated_up == 1


def test_rows_written_into_the_past_count_once_their_days_are_reopened(iklan):
    turns(iklan, "04-09 10:00")
    roll_up()
    turns(iklan, "04-02 10:00")

    mark_stale(Period(date(2031, 4, 2), date(2031, 4, 2)))
    roll_up()

    assert (figures(APRIL).turns, len(rolled())) == (2, 2)


def test_an_attempt_that_was_overtaken_does_not_replace_the_newer(iklan):
    turn = finish(iklan, "04-10 10:00", attempt=2, source="extract")
    finish(iklan, "04-10 10:00", turn_id=turn, attempt=1)

    assert TurnMetric.objects.get().source == "extract"


def test_a_deleted_course_keeps_what_it_spent(iklan):
    turns(iklan, "04-09 10:00")
    paid(iklan, "04-09 10:00", 7)
    name = f"#{iklan.pk}"
    iklan.delete()
    roll_up()

    assert figures(APRIL).courses[name].spend.cost_idr == 7
