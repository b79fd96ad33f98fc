from uuid import uuid4

import pytest
from django.utils import timezone

from courses.models import Course, User
from memory import api as memory
from memory.api import Reply, Source
from memory.models import Conversation, Turn

LATE = Reply("Terlambat", Source.MODEL)


def store(conversation, message="Apa itu ROAS?"):
    return memory.store_message(conversation, uuid4(), message, None, admit=lambda: None)[0]


@pytest.fixture
def turn(db):
    student = User.objects.create_user("student@example.com", None)
    course = Course.objects.create(slug="uji", title="Uji")
    return store(Conversation.objects.create(student=student, course=course), "kata " * 100)


def test_a_long_first_message_is_trimmed_to_a_title(turn):
    assert Conversation.objects.get().title == ("kata " * 16)[:79] + "…"


def test_a_stopped_attempt_writes_nothing_even_after_a_retry(turn):
    memory.stop_turn(turn)
    assert not memory.save_progress(turn, LATE)

    assert memory.restart_turn(Turn.objects.get(), admit=lambda: None)
    assert not memory.save_progress(turn, LATE)
    assert Turn.objects.get().answer == ""


def test_one_claimant_takes_over_and_only_after_the_lease(turn):
    assert not memory.take_over(turn)
    Turn.objects.update(lease_until=timezone.now())
    one, other = Turn.objects.get(), Turn.objects.get()

    assert [memory.take_over(one), memory.take_over(other)] == [True, False]
    assert [memory.save_progress(each, LATE) for each in (turn, one)] == [False, True]


def test_nothing_brings_a_deleted_conversation_back(turn):
    memory.delete_conversation(turn.conversation)

    assert not memory.save_progress(turn, LATE)
    with pytest.raises(memory.ConversationGone):
        store(turn.conversation)
    assert not Turn.objects.exists()
