"""Working memory is atomic, bounded, and loses nothing with Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from common.connections import redis_client
from memory.api import WorkingState, commit_step, delete_conversation, load_state
from memory.models import Conversation, StepEvent
from memory.steps import CallStep, HandoffStep, NoteStep, PausedTask, ProposalsStep
from memory.working_memory import state_key
from tests.outages import without_redis

STEPS = [
    CallStep(1, "search_modules", "ran", 7),
    HandoffStep(2, "tutor", "scheduler", 1),
    NoteStep(2, "mentoring_schedule", "Senin"),
    NoteStep(3, "mentoring_schedule", "Selasa"),
    ProposalsStep(3, ("a",)),
    HandoffStep(4, "scheduler", "quiz_coach", 3),
]
AFTER = WorkingState(
    6, "quiz_coach", (PausedTask("scheduler", 3), PausedTask("tutor", 1)), (STEPS[3],), (7,), ("a",)
)


@pytest.fixture
def conversation(student, course):
    return Conversation.objects.create(student=student, course=course)


def commit(conversation, steps):
    for step in steps:
        commit_step(conversation, step)


def test_the_state_is_read_from_redis_and_rebuilt_after_a_flush(
    conversation, django_assert_num_queries
):
    commit(conversation, STEPS)
    with django_assert_num_queries(1):
        assert load_state(conversation) == AFTER

    redis_client().flushall()

    assert load_state(conversation) == AFTER
    commit_step(conversation, HandoffStep(5, "quiz_coach", "tutor", 4))
    with django_assert_num_queries(1):
        assert load_state(conversation).tasks == (
            PausedTask("quiz_coach", 4),
            PausedTask("scheduler", 3),
        )
    assert 23 * 3600 < redis_client().ttl(state_key(conversation)) <= 24 * 3600


def test_steps_taken_while_redis_was_down_count_when_it_is_back(conversation, settings):
    url = settings.REDIS_URL
    commit(conversation, STEPS[:2])
    with without_redis(settings):
        commit(conversation, STEPS[2:5])
        assert load_state(conversation).pending == ("a",)
    settings.REDIS_URL = url

    commit(conversation, STEPS[5:])

    assert load_state(conversation) == AFTER


def test_eight_threads_of_fifty_steps_make_four_hundred(conversation):
    def work(thread):
        try:
            commit(conversation, (NoteStep(n, f"tool{thread}-{n}", "x") for n in range(50)))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))

    state = load_state(conversation)
    assert state.step == StepEvent.objects.count() == 400
    newest = [each.data["tool"] for each in conversation.steps.all()[:6]]
    assert [each.tool for each in state.scratchpad] == newest


def test_it_is_bounded_and_the_same_however_it_was_got(conversation):
    commit(conversation, [*STEPS, *(NoteStep(n, f"t{n}", "baris\n" * 900) for n in range(20))])
    kept = load_state(conversation)
    assert sum(map(len, redis_client().hvals(state_key(conversation)))) < 8000

    redis_client().flushall()
    assert load_state(conversation) == kept
    commit_step(conversation, NoteStep(30, "t30", "x"))

    assert [each.turn for each in load_state(conversation).scratchpad] == [30, 19, 18, 17, 16, 15]


def test_a_step_that_is_rolled_back_never_reaches_redis(conversation):
    with transaction.atomic():
        commit_step(conversation, ProposalsStep(1, ("a",)))
        assert load_state(conversation).pending == ("a",)
        transaction.set_rollback(True)

    commit_step(conversation, STEPS[0])

    assert load_state(conversation) == WorkingState(1, references=(7,))


def test_a_deleted_conversation_leaves_nothing_and_takes_no_step(conversation):
    commit(conversation, STEPS)

    delete_conversation(conversation)
    commit(conversation, STEPS)

    assert not StepEvent.objects.exists()
    assert not redis_client().exists(state_key(conversation))
