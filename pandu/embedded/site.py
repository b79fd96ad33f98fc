"""The web server, the Celery worker and beat, as `up` runs them."""

import http.client
import sys
from contextlib import closing
from pathlib import Path

from pandu.embedded.children import Child
from pandu.embedded.ports import LOOPBACK

CELERY = [
    sys.executable,
    # Meant for sites that accept pickled tasks, which this one doesn't.
    "-Wignore:You're running the worker with superuser privileges",
    *("-m", "celery", "--quiet", "--skip-checks", "--app=pandu.celery"),
]


def web(folder: Path, port: int) -> Child:
    options = ["--config=python:pandu.gunicorn", f"--bind={LOOPBACK}:{port}"]
    return Child("web", [sys.executable, "-m", "gunicorn", *options, "pandu.wsgi"], folder)


def worker(folder: Path) -> Child:
    # Threads share one copy of the models.
    options = ["--pool=threads", "--concurrency=4", "--queues=default,index"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return Child("worker", [*CELERY, "worker", *options, *alone], folder)


def beat(folder: Path) -> Child:
    def forget_schedule() -> None:
        """It may be half written, and holds only the time of each task's last run."""
        for file in folder.glob("schedule*"):
            file.unlink()

    command = [*CELERY, "beat", f"--schedule={folder / 'schedule'}"]
    return Child("beat", command, folder, after_crash=forget_schedule)


def is_healthy(port: int) -> bool:
    # Not urllib, which would go through a proxy named in the environment.
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=2)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.client.OK
        except (OSError, http.client.HTTPException):
            return False
