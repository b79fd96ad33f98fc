from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from common.connections import redis_client
from pandu import pulse
from pandu.beat import SharedScheduler
from pandu.celery import app
from tests.chat import eventually
from tests.worker import running_worker


@pytest.fixture
def redis(site):
    """`site` empties it."""
    yield redis_client()
    redis_client().flushdb()


def test_two_beats_queue_a_task_once(redis):
    for beat in SharedScheduler(app), SharedScheduler(app):
        beat.apply_entry(beat.schedule["summaries"])

    assert redis.llen("default") == 1


def test_hourly_task_is_due_soon_after_a_start(redis):
    hourly = SharedScheduler(app).schedule["answers"]

    assert not hourly.is_due().is_due
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        assert hourly.is_due().is_due


def test_beat_and_a_worker_give_signs_of_life_for_what_they_do(redis):
    SharedScheduler(app).tick()

    with running_worker("pulse"):
        assert eventually(lambda: pulse.is_alive(redis, "pulse"))
    assert pulse.is_alive(redis, pulse.BEAT)
    assert not pulse.is_alive(redis, "index")
