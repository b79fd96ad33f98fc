"""`python -m pandu.beat`. It keeps no file, and any number of beats queue each task once."""

import logging.config
import os
from datetime import timedelta
from typing import Any

from celery import Celery, signals
from celery.beat import ScheduleEntry, Scheduler
from django.conf import settings
from redis import RedisError

from common.connections import redis_client
from pandu import pulse

# So that a site which is restarted often still runs its hourly tasks.
LONGEST_FIRST_WAIT = timedelta(minutes=2)
CRON_STEP = timedelta(minutes=1)


class SharedScheduler(Scheduler):
    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        for entry in self.schedule.values():
            head_start = max(_interval(entry) - LONGEST_FIRST_WAIT, timedelta())
            entry.last_run_at = entry.default_now() - head_start

    def tick(self, *args: Any, **kwargs: Any) -> float:
        pulse.send_heartbeat(redis_client(), [pulse.BEAT])
        return min(super().tick(*args, **kwargs), pulse.EVERY_SECONDS)

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        if _claim(entry):
            super().apply_entry(entry, producer)


def _interval(entry: ScheduleEntry) -> timedelta:
    return getattr(entry.schedule, "run_every", CRON_STEP)


def _claim(entry: ScheduleEntry) -> bool:
    """Claim the right to queue a task. The claim lapses just before the task is due again."""
    lasts = _interval(entry) - timedelta(seconds=1)
    try:
        return bool(redis_client().set(f"pandu:beat:{entry.name}", "", nx=True, px=lasts))
    except RedisError:
        return True  # every task is safe to run twice, and Celery reports a broker that is down


def _set_up_logging(**details: Any) -> None:
    logging.config.dictConfig(settings.LOGGING)
    logging.captureWarnings(True)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")
    signals.setup_logging.connect(_set_up_logging)
    # Tasks are queued by name. Celery's Django fix-up would load every app, for 100 MB more.
    app = Celery("pandu", fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.Beat(quiet=True).run()
