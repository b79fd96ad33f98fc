import logging
import os
from typing import Any

from celery import Celery, Task, bootsteps, current_task, signals

from common.tracing import request_id
from pandu import pulse
from pandu.logs import task_request_id

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")


class TracedTask(Task):
    """A task whose log lines carry the id of the request that it stems from."""

    def apply_async(self, *args: Any, **options: Any) -> Any:
        if inherited := request_id.get() or (current_task and task_request_id(current_task)):
            options["headers"] = {**(options.get("headers") or {}), "request_id": inherited}
        return super().apply_async(*args, **options)


class Heartbeat(bootsteps.StartStopStep):
    """The worker's heartbeat, which runs only while it is connected to the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        from common.connections import redis_client

        arguments = redis_client(), [queue.name for queue in parent.task_consumer.queues]
        pulse.send_heartbeat(*arguments)
        self.timer = parent.timer.call_repeatedly(
            pulse.EVERY_SECONDS, pulse.send_heartbeat, arguments
        )

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()


@signals.setup_logging.connect
def keep_logging(**details: Any) -> None:
    """Keep Django's logging settings: with a receiver here, Celery leaves them alone."""
    logging.captureWarnings(True)


app = Celery("pandu", task_cls=TracedTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.steps["consumer"].add(Heartbeat)
app.autodiscover_tasks()
# Without this, a task queued from another thread would go to Celery's own default broker.
app.set_default()
