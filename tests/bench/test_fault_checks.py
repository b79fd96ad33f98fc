"""Each check of `bench faults` passes a sound run, and fails a run with its fault."""

from dataclasses import replace
from decimal import Decimal
from uuid import uuid4

import pytest

from bench.faults import checks, site
from bench.faults.aftermath import Money, Reservations, Seats, StoredTurn, Summaries
from bench.faults.classroom import Tap
from bench.live.browser import Browser, Message, Refusal
from pandu.console import SetupError

SENT = Message(uuid4(), "Apa?", is_accepted=True, setbacks=1, shown="Itu.", record={"id": 1})
TURN = StoredTurn(SENT.id, SENT.conversation, "Apa?", "Itu.", is_answered=True, paid_answers=1)
REFUSED = replace(SENT, is_accepted=False, refusal=Refusal(503, "overloaded", "5"))
WON, LOST = (
    Tap(Browser(0, "demo", student, {}), SENT, "p", 7, state)
    for student, state in ((1, "done"), (2, "failed"))
)
MONEY = Money(*map(Decimal, (100, 50, 90, 40, 90)), 9, Decimal(80), 9, turns_at_a_cap=1)

SOUND = {
    checks.none_lost: ([SENT], [TURN]),
    checks.none_duplicated: ([SENT], [TURN]),
    checks.none_unanswered: ([SENT], [TURN]),
    checks.no_double_booking: ([WON, WON, LOST], {7: Seats(1, [1])}),
    checks.no_cap_passed: (MONEY,),
    checks.no_reservation_left: (Reservations(0, Decimal(0), 1),),
    checks.summaries_made: (Summaries(3, 0),),
    checks.memory_flat: ({"web": 900, "beat": 100}, {"web": 950, "beat": 110}),
    checks.unbuffered: ((200, 200), (0, 200)),
}
FAULTY = [
    (checks.none_lost, [SENT], []),
    (checks.none_lost, [SENT], [replace(TURN, message="Apa")]),
    (checks.none_lost, [], []),
    (checks.none_duplicated, [SENT], [TURN, replace(TURN, id=uuid4())]),
    (checks.none_duplicated, [SENT], [replace(TURN, paid_answers=2)]),
    (checks.none_duplicated, [REFUSED], [TURN]),
    (checks.none_duplicated, [replace(SENT, setbacks=0)], [TURN]),
    (checks.none_unanswered, [SENT], [replace(TURN, is_answered=False)]),
    (checks.none_unanswered, [SENT], [replace(TURN, answer="Lain.")]),
    (checks.none_unanswered, [replace(SENT, record=None)], [TURN]),
    (checks.no_double_booking, [WON, replace(LOST, state="done")], {7: Seats(1, [1, 2])}),
    (checks.no_double_booking, [WON, LOST], {7: Seats(1, [2])}),
    (checks.no_double_booking, [WON, replace(LOST, state=None)], {7: Seats(1, [1])}),
    (checks.no_double_booking, [WON], {7: Seats(1, [1])}),
    (checks.no_cap_passed, replace(MONEY, spent=101, tallied=101)),
    (checks.no_cap_passed, replace(MONEY, billed=101)),
    (checks.no_cap_passed, replace(MONEY, most_by_a_student=51)),
    (checks.no_cap_passed, replace(MONEY, tallied=89)),
    (checks.no_cap_passed, replace(MONEY, calls=10)),
    (checks.no_cap_passed, replace(MONEY, turns_at_a_cap=0)),
    (checks.no_reservation_left, Reservations(1, Decimal(0), 1)),
    (checks.no_reservation_left, Reservations(0, Decimal(5), 1)),
    (checks.summaries_made, Summaries(3, 1)),
    (checks.summaries_made, Summaries(0, 0)),
    (checks.memory_flat, {"web": 900, "killed": 900}, {"web": 1000, "killed": 700}),
    (checks.unbuffered, (150, 200), (0, 200)),
    (checks.unbuffered, (200, 200), (200, 200)),
]


@pytest.mark.parametrize("check", SOUND)
def test_a_sound_run_passes(check):
    assert check(*SOUND[check]).holds


@pytest.mark.parametrize("case", FAULTY, ids=lambda case: case[0].__name__)
def test_a_fault_or_a_run_that_proves_nothing_fails(case):
    check, *found = case

    assert not check(*found).holds


def test_the_shipped_nginx_file_is_filled_in_with_loopback_addresses():
    words = [line.split()[:2] for line in site.nginx_configuration(1, 2, [3, 4]).splitlines()]
    addresses = [e[1] for e in words if e[:1] in (["listen"], ["server"]) and e[1] != "{"]

    assert sorted(e.rstrip(";") for e in addresses) == [f"127.0.0.1:{n}" for n in (1, 2, 3, 4)]


def test_a_missing_nginx_is_named(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *args, **options: None)

    with pytest.raises(SetupError, match="needs nginx"):
        site.plan_site()
