"""Nothing happens until the student confirms, and then it happens once."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.management import call_command
from django.utils import timezone

from assistant.models import Proposal
from assistant.runtime import confirmations
from common.connections import release_connection
from courses.mentoring.bookings import RefusalReason, book
from courses.models import Booking, Mail, Slot, User
from memory.models import Turn
from tests.chat import Chat, refusal
from tests.courses.mentoring.planning import DAY, HOUR, START, make_slot, pass_time

BOOK = "mau booking mentoring dong"


@pytest.fixture
def slots(cohort, mentor):
    return [make_slot(cohort, mentor, START + n * DAY) for n in range(2)]


@pytest.fixture
def offer(chat, slots):
    return chat.ask(BOOK)


def settle(chat, record, choice="confirm", number=0):
    return chat.act(record["id"], f"proposals/{record['proposals'][number]['id']}/{choice}")


def states(record):
    return [each["state"] for each in record["proposals"]]


def at_once(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            release_connection()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_confirming_books_once_and_closes_the_alternatives(chat, student, slots, inbox):
    User.objects.filter(pk=student.pk).update(timezone="Asia/Makassar")
    offer = chat.ask(BOOK)
    assert offer["proposals"][0]["summary"] == (
        "Book Tanya & jawab with Example mentor: Saturday, 15 May 2077, 15:30 WITA"
    )
    assert not Booking.objects.exists()

    record = settle(chat, offer).json()

    assert states(record) == ["done", "closed"]
    assert Booking.objects.held().get().slot == slots[0]
    settle(chat, chat.ask("batalin booking mentoring saya"))
    for choice, number in [("confirm", 0), ("confirm", 1), ("decline", 0)]:
        assert states(settle(chat, offer, choice, number).json()) == ["done", "closed"]
    assert not Booking.objects.held().exists()
    assert Mail.objects.count() == 4


def test_racing_taps_book_one_seat(offer, inbox):
    ids = [each["id"] for each in offer["proposals"]] * 3
    at_once(*(lambda pk=pk: confirmations.confirm(Turn.objects.get(), pk) for pk in ids))

    assert sorted(Proposal.objects.values_list("state", flat=True)) == ["closed", "done"]
    assert (Booking.objects.count(), Mail.objects.count()) == (1, 2)


def test_a_death_after_the_act_undoes_it(chat, offer, monkeypatch):
    def die(*args, **kwargs):
        assert Booking.objects.exists()
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Proposal, "save", die)
        with pytest.raises(SystemExit):
            confirmations.confirm(Turn.objects.get(), offer["proposals"][0]["id"])

    assert not Booking.objects.exists()
    assert states(settle(chat, offer).json()) == ["done", "closed"]


def test_a_refusal_is_told_in_words(chat, offer, slots, classmate):
    book(classmate, slots[0].pk)
    full = settle(chat, offer).json()
    assert states(full) == ["failed", "open"]
    assert full["proposals"][0]["outcome"] == RefusalReason.FULL.label

    Slot.objects.filter(pk=slots[1].pk).update(starts_at=slots[1].starts_at - HOUR)
    moved = settle(chat, offer, number=1).json()
    assert moved["proposals"][1]["outcome"] == RefusalReason.MOVED.label
    assert Booking.objects.get().student == classmate


def test_a_cancellation_that_comes_too_late_is_refused(chat, student, slots):
    book(student, slots[0].pk)
    offer = chat.ask("batalin booking mentoring saya")
    pass_time(slots[0], -HOUR / 2)

    assert settle(chat, offer).json()["proposals"][0]["outcome"] == RefusalReason.TOO_LATE.label
    assert Booking.objects.held().exists()


def test_declined_and_expired_ones_do_nothing(chat, offer):
    settle(chat, offer, "decline")
    assert states(settle(chat, offer).json()) == ["declined", "open"]
    Proposal.objects.update(created_at=timezone.now() - timedelta(hours=24))
    assert states(settle(chat, offer, number=1).json()) == ["declined", "expired"]
    assert not Booking.objects.exists()


def test_only_the_owner_settles(chat, offer, classmate, course):
    other = Chat(classmate, course)
    own_turn = other.ask("halo")["id"]
    assert refusal(settle(other, offer | {"id": own_turn})) == (404, "not_found")
    other.url = chat.url
    for choice in ("confirm", "decline"):
        assert refusal(settle(other, offer, choice)) == (404, "not_found")
    assert states(chat.turns()[0]) == ["open", "open"]


def test_answering_again_drops_what_was_proposed(chat, offer):
    settle(chat, offer, "decline")
    again = chat.act(offer["id"], "retry").json()

    assert states(again) == ["open", "open"]
    assert refusal(settle(chat, offer, number=1)) == (404, "not_found")


def test_a_typed_yes_is_pointed_to_the_button(chat, offer):
    for message in ["ya", "okee kak", "iya yang pertama aja"]:
        record = chat.ask(message)
        assert (record["source"], "tombol" in record["answer"]) == ("rule", True), message
    assert not Booking.objects.exists()
    assert chat.ask("oke, apa itu ROAS?")["source"] == "extract"
    assert "tombol" not in chat.ask("oke")["answer"]


def test_ask_prints_what_is_proposed(student, slots, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(BOOK))
    call_command("ask", course="uji", user=student.email, stdout=(output := io.StringIO()))

    assert output.getvalue().count("→ Book Tanya & jawab") == 2
    assert not Booking.objects.exists()
