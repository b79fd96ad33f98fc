"""gunicorn's settings: `gunicorn --config python:pandu.gunicorn pandu.wsgi`."""

import logging

from pandu.embedded.spawn import die_with_parent
from pandu.logs import JsonFormatter

# One worker holds one copy of the models. Each request that waits or streams holds a thread, so
# there are more than `pandu.web.admission` lets pages and the chat take. They start on demand.
workers = 1
worker_class = "gthread"
threads = 600
timeout = 120  # a worker is silent while it loads the models
graceful_timeout = 5
loglevel = "warning"
control_socket_disable = True

_tie_to_master = die_with_parent()


def on_starting(server: object) -> None:
    for handler in logging.getLogger("gunicorn.error").handlers:
        handler.setFormatter(JsonFormatter())
    logging.captureWarnings(True)


def post_fork(server: object, worker: object) -> None:
    """Tie the worker to the master: one that outlived a killed master would keep the port."""
    if _tie_to_master:
        _tie_to_master()
