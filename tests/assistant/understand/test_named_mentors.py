"""A student who asks for one mentor is never shown another's sessions without being told."""

import pytest

from assistant.models import Proposal
from courses.mentoring.bookings import book
from courses.models import Role
from tests.conftest import enrol
from tests.courses.mentoring.planning import DAY, in_days, make_slot, pass_time

NOT_FOUND = "mentor bernama itu"


@pytest.fixture
def slot_of(course, cohort):
    def make(name, days):
        mentor = enrol(name.lower().replace(" ", "."), course, Role.MENTOR)
        mentor.name = name
        mentor.save()
        return make_slot(cohort, mentor, in_days(days))

    return make


def proposed():
    return set(Proposal.objects.values_list("slot", flat=True))


@pytest.mark.parametrize(
    "message",
    [
        "booking mentoring sm kak dina bisa?",
        "mau booking mentoring dengan Pak Andi dong",
        "kapan jadwal mentoring bareng mbak Dina?",
    ],
)
def test_an_unknown_name_is_said_to_be_unknown(chat, slot_of, message):
    slot_of("Pak Budi", 2)

    answer = chat.ask(message)["answer"]

    assert NOT_FOUND in answer
    assert "Pak Budi" in answer


@pytest.mark.parametrize(
    "message",
    [
        "kak booking mentoring dong kak",
        "booking mentoring sama kak budi",
        "mau booking mentoring sama kakak mentor",
        "mau booking mentoring sama kakak aja",
        "mau booking mentoring sama kakak dong",
        "booking mentoring sama kakak bisa ga",
        "mau booking mentoring sama kakak yang kosong",
        "booking mentoring sama kakak lusa",
    ],
)
def test_other_words_are_not_taken_for_a_missing_mentor(chat, slot_of, message):
    slot = slot_of("Pak Budi", 2)

    assert NOT_FOUND not in chat.ask(message)["answer"]
    assert proposed() == {slot.pk}


def test_a_shared_title_does_not_make_two_people_one(chat, slot_of):
    slot_of("Prof Budi", 2)

    assert NOT_FOUND in chat.ask("booking mentoring sama prof andi")["answer"]


def test_a_mentor_who_is_fully_booked_is_known_by_the_bare_name(chat, classmate, slot_of):
    book(classmate, slot_of("Dina Contoh", 2).pk)
    other = slot_of("Pak Budi", 3)

    assert NOT_FOUND in chat.ask("booking mentoring dina dong")["answer"]
    assert proposed() == {other.pk}


def test_another_time_is_offered_with_the_mentor_who_was_asked_for(chat, slot_of):
    slot_of("Pak Budi", 2)
    hers = slot_of("Mei Contoh", 4)

    answer = chat.ask("booking mentoring sama kak Mei besok")["answer"]

    assert "Tidak ada slot kosong pada waktu itu" in answer
    assert proposed() == {hers.pk}


def test_cancelling_and_recordings_say_it_too(chat, student, slot_of):
    slot = slot_of("Pak Budi", 3)
    book(student, slot.pk)

    assert NOT_FOUND in chat.ask("batalin booking mentoring sama kak dina")["answer"]
    pass_time(slot, -DAY)
    assert NOT_FOUND in chat.ask("ada rekaman mentoring sama kak dina?")["answer"]
