"""The order in which places are given."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from common import admission
from common.admission import Gate, Overloaded, Priority, Ticket
from tests.chat import eventually

pytestmark = pytest.mark.quick

SAVE, ATTEMPT, PAGE, CHAT = Priority


def order_of(priorities):
    """They arrive in this order, while the only place is taken."""
    gate, served = Gate(1, 1), []
    taken = gate.enter(Ticket(PAGE))

    def work(number):
        place = gate.enter(Ticket(priorities[number], arrived=number))
        served.append(number)
        gate.leave(place)

    with ThreadPoolExecutor(len(priorities)) as threads:
        threads.map(work, reversed(range(len(priorities))))
        eventually(lambda: gate.waiting == len(priorities))
        gate.leave(taken)
    return served


def test_saves_go_first_and_chat_last_each_in_order_of_arrival(monkeypatch):
    monkeypatch.setattr(admission, "FAIR_EVERY", 100)

    assert order_of([CHAT, PAGE, SAVE, CHAT, ATTEMPT, PAGE, SAVE]) == [2, 6, 4, 1, 5, 0, 3]


def test_every_fourth_place_goes_to_whoever_has_waited_longest():
    assert order_of([CHAT, CHAT, *[SAVE] * 7]) == [2, 3, 0, 4, 5, 6, 1, 7, 8]


def test_slow_work_frees_its_core_but_not_its_connection(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_SECONDS", 3600)
    gate, impatient = Gate(1, 2), Ticket(PAGE, gives_up=0)
    slow = gate.enter(impatient)
    with pytest.raises(Overloaded):
        gate.enter(impatient)

    monkeypatch.setattr(admission, "SLOW_SECONDS", 0)
    gate.enter(impatient)
    with pytest.raises(Overloaded):
        gate.enter(impatient)

    gate.leave(slow)
    assert gate.waiting == 0
    assert gate.enter(impatient).is_granted.is_set()
