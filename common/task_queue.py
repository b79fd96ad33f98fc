import logging
from typing import Any

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def queue_on_commit(task: "Task[Any, Any]", *args: Any) -> None:
    """Queue a task once its data is committed. If Redis is down, a sweep finds the work."""

    def queue() -> None:
        try:
            task.delay(*args)
        except OperationalError as error:
            logger.warning("%s is left to the sweep: %s", task.name, error)

    transaction.on_commit(queue)
