"""A real Celery worker on the real broker, in a thread of the test's own process."""

import logging
from contextlib import contextmanager

from celery.contrib.testing.worker import start_worker

from pandu.celery import app


@contextmanager
def running_worker(queue, **options):
    # Celery takes the root logger over, which would hide warnings from every later test.
    root = logging.getLogger()
    level, handlers = root.level, root.handlers[:]
    try:
        with start_worker(app, queues=[queue], perform_ping_check=False, **options):
            yield
    finally:
        root.setLevel(level)
        root.handlers[:] = handlers
