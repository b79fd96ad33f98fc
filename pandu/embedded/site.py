"""The web server, the Celery worker and beat, as `up` and `serve` run them."""

import http.client
import secrets
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pandu.embedded.children import Child
from pandu.embedded.ports import LOOPBACK
from pandu.pulse import QUEUES

CELERY = [
    sys.executable,
    # Meant for sites that accept pickled tasks, which this one doesn't.
    "-Wignore:You're running the worker with superuser privileges",
    *("-m", "celery", "--quiet", "--skip-checks", "--app=pandu.celery"),
]
BEAT_COMMAND = [sys.executable, "-m", "pandu.beat"]


def web_command(host: str, port: int) -> list[str]:
    address = f"[{host}]" if ":" in host else host
    options = ["--config=python:pandu.gunicorn", f"--bind={address}:{port}"]
    return [sys.executable, "-m", "gunicorn", *options, "pandu.wsgi"]


def worker_command(queues: Sequence[str]) -> list[str]:
    # Threads share one copy of the models.
    options = ["--pool=threads", "--concurrency=4", f"--queues={','.join(queues)}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*CELERY, "worker", f"--hostname={secrets.token_hex(4)}@%h", *options, *alone]


def web(folder: Path, port: int) -> Child:
    return Child("web", web_command(LOOPBACK, port), folder)


def worker(folder: Path) -> Child:
    return Child("worker", worker_command(QUEUES), folder)


def beat(folder: Path) -> Child:
    return Child("beat", BEAT_COMMAND, folder)


def is_healthy(port: int) -> bool:
    # Not urllib, which would go through a proxy named in the environment.
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=2)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.client.OK
        except (OSError, http.client.HTTPException):
            return False
