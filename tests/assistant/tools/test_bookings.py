"""A request about a seat is offered as it was asked, and its card stays true."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from assistant.models import Proposal
from courses.mentoring.bookings import RefusalReason, book, cancel_booking
from courses.mentoring.slots import cancel_slots
from courses.models import Role
from memory.models import StoredRule
from tests.assistant.tools.test_proposals import settle, states
from tests.conftest import enrol
from tests.courses.mentoring.planning import HOUR, in_days, make_slot, pass_time

BOOKED, SINCE = "Your seat is booked.", "This booking has since been cancelled or moved."


@pytest.fixture
def week(cohort, mentor):
    """Next week's Thursday, Saturday and Sunday, by name."""
    monday = 7 - timezone.localdate().weekday()
    days = {"thu": 3, "sat": 5, "sun": 6}
    return {name: make_slot(cohort, mentor, in_days(monday + n)) for name, n in days.items()}


@pytest.fixture
def use(chat, provider):
    """The record of a turn in which the model calls this tool, and says that it is done."""

    def call(tool, about, message="mau booking mentoring dong"):
        provider.calls((tool, {"about": about}))
        provider.says("Sudah beres.")
        return chat.ask(message)

    return call


def offers(record, week):
    names = {slot.pk: name for name, slot in week.items()}
    rows = Proposal.objects.filter(turn=record["id"])
    return [(e.action.partition("_")[0], names.get(e.origin_id), names[e.slot_id]) for e in rows]


def seats(student):
    return [each.slot for each in student.bookings.held()]


@pytest.mark.parametrize("tool", ["move_booking", "book_mentoring", "cancel_booking"])
def test_words_that_ask_to_move_end_in_one_seat_whichever_tool(use, chat, student, week, tool):
    book(student, week["sat"].pk)
    offer = use(tool, "kamis", "pindahkan booking saya ke kamis")

    assert offers(offer, week) == [("move", "sat", "thu")]
    assert "Belum ada yang dipindahkan" in offer["answer"]
    assert seats(student) == [week["sat"]]
    assert states(settle(chat, offer).json()) == ["done"]
    assert seats(student) == [week["thu"]]


def test_the_named_booking_moves_and_no_other_is_offered_in_its_place(use, student, week):
    book(student, week["sat"].pk)
    assert offers(use("move_booking", "from Thursday to Sunday"), week) == []
    book(student, week["thu"].pk)

    assert offers(use("move_booking", "from Thursday to Sunday"), week) == [("move", "thu", "sun")]
    assert offers(use("book_mentoring", "sabtu ga bisa, minggu aja"), week) == [
        ("move", "sat", "sun")
    ]


def test_with_no_booking_a_move_is_a_plain_booking_and_says_so(use, provider, week):
    assert offers(use("move_booking", "yg sabtu ganti ke kamis"), week) == [("book", None, "thu")]
    assert "belum punya pemesanan untuk dipindahkan" in provider.prompt


def test_a_failed_move_keeps_the_seat_and_a_done_one_closes_the_rest(
    use, chat, student, classmate, cohort, week
):
    book(student, week["sat"].pk)
    make_slot(cohort, None, in_days(20))
    offer = use("move_booking", "reschedule dong")
    book(classmate, week["thu"].pk)

    assert states(settle(chat, offer).json()) == ["failed", "open", "open"]
    assert seats(student) == [week["sat"]]
    assert states(settle(chat, offer, number=1).json()) == ["failed", "done", "closed"]
    pass_time(week["sun"], HOUR)
    assert use("move_booking", "reschedule lagi")["proposals"] == []


def test_a_second_seat_is_said_to_be_one(use, student, week):
    assert "kursi tambahan" not in use("book_mentoring", "sabtu")["answer"]
    book(student, week["sat"].pk)

    assert "kursi tambahan" in use("book_mentoring", "kamis")["answer"]


def test_stored_allow_lists_gain_the_new_tools_and_still_hold(use, student, course, week):
    lists = [["book_mentoring"], ["book_mentoring", "cancel_booking"]]
    rules = [StoredRule.objects.create(name="A", action="tools", tools=each) for each in lists]
    import_module("assistant.migrations.0005_allow_new_tools").allow_new_tools(apps, None)
    book(student, week["sat"].pk)

    assert [each.tools for each in StoredRule.objects.all()] == [
        [*lists[0], "forget_memory"],
        [*lists[1], "move_booking", "forget_memory"],
    ]
    assert offers(use("book_mentoring", "pindah ke kamis"), week) == [("book", None, "thu")]
    rules[0].delete()
    assert offers(use("book_mentoring", "ganti ke kamis"), week) == [("move", "sat", "thu")]


def test_what_is_ruled_out_is_never_offered_not_even_as_the_nearest(chat, week):
    def offered(message):
        return [name for _action, _origin, name in offers(chat.ask(message), week)]

    assert offered("mau booking mentoring selain sabtu") == ["thu", "sun"]
    assert offered("jangan kamis") == ["sun"]
    assert offered("mau booking mentoring hari senin, asal jangan kamis") == ["sat", "sun"]
    assert offered("mau booking mentoring tapi jangan malam") == []


def test_a_mentor_can_be_ruled_out(chat, course, cohort, week):
    dina = enrol("dina", course, Role.MENTOR)
    dina.name = "Dina Contoh"
    dina.save()
    week["hers"] = make_slot(cohort, dina, in_days(1, 8))

    record = chat.ask("mau booking mentoring, jangan sama kak Dina")

    assert [each[2] for each in offers(record, week)] == ["thu", "sat", "sun"]
    assert "bernama itu" not in record["answer"]


def test_cancelling_a_day_with_no_booking_offers_no_other(chat, student, week):
    book(student, week["sat"].pk)

    record = chat.ask("batalin booking yang hari kamis")

    assert record["proposals"] == []
    assert "Sabtu" in record["answer"]
    assert offers(chat.ask("sabtu aku ga bisa, batalin bookingnya"), week) == [
        ("cancel", None, "sat")
    ]


def test_a_card_follows_its_booking_and_the_slot_can_be_booked_again(chat, student, week):
    def outcomes(record):
        return [each["outcome"] for each in record["proposals"]]

    offer = chat.ask("mau booking mentoring hari sabtu")
    assert outcomes(settle(chat, offer).json()) == [BOOKED]
    cancel_booking(student, week["sat"].pk)
    assert outcomes(chat.turns()[0]) == [SINCE]

    again = chat.act(offer["id"], "retry").json()
    assert states(again) == ["open"]
    assert outcomes(settle(chat, again).json()) == [BOOKED]
    assert seats(student) == [week["sat"]]

    cancelling = chat.ask("batalin booking mentoring saya")
    settle(chat, cancelling)
    book(student, week["sat"].pk)
    assert "booked this session again" in outcomes(settle(chat, cancelling).json())[0]
    cancel_slots([week["sat"]])
    assert outcomes(settle(chat, again).json()) == [RefusalReason.CANCELLED.label]
