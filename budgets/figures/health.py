"""The present state of the models, the task queue and the summaries."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import cast

from django.conf import settings
from redis import Redis, RedisError

from budgets.gateway.health import ModelState, model_states
from budgets.gateway.routes import routes_for
from budgets.models import Purpose, SiteBudget

QUEUES = ("default", "index")
# Three sweeps have passed it by.
SUMMARIES_BEHIND = timedelta(minutes=15)

SummaryWait = Callable[[], timedelta | None]
_summary_waits: list[SummaryWait] = []


@dataclass(frozen=True)
class Health:
    is_stopped: bool
    models: list[ModelState]
    # Tasks that no worker has taken. None if Redis doesn't answer.
    queue_length: int | None
    # The age of the oldest summary that is due. None if there is none.
    summary_wait: timedelta | None

    @property
    def summary_minutes(self) -> int:
        return (self.summary_wait or timedelta()) // timedelta(minutes=1)

    @property
    def are_summaries_behind(self) -> bool:
        return self.summary_wait is not None and self.summary_wait > SUMMARIES_BEHIND


def register_summary_wait(wait: SummaryWait) -> None:
    _summary_waits[:] = [wait]


def current_health() -> Health:
    wait = next((read() for read in _summary_waits), None)
    return Health(SiteBudget.current().is_stopped, model_states(), _queue_length(), wait)


def has_failover(purpose: Purpose) -> bool:
    """Whether a second model for this purpose has a price and a key."""
    return sum(not route.obstacle for route in routes_for(purpose)) > 1


def _queue_length() -> int | None:
    timeouts = {"socket_connect_timeout": 0.3, "socket_timeout": 0.3}
    try:
        with Redis.from_url(settings.CELERY_BROKER_URL, **timeouts) as broker:
            return sum(cast(int, broker.llen(queue)) for queue in QUEUES)
    except RedisError:
        return None
