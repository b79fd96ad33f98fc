"""Programs from Debian that some tests run. `.ci/programs` fetches them."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from pandu.embedded.ports import LOOPBACK
from pandu.embedded.processes import wait_until


def find_program(name):
    # Debian keeps some off an ordinary user's PATH.
    if path := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])):
        return path
    stop = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
    return stop(f"{name} is not installed: see .ci/programs")


@contextmanager
def listening(command, port, folder, **variables):
    """Run a server in a folder, with its output in the file `output.log` there."""
    log = folder / "output.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=output, stderr=output
        ) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or _accepts(port), 60)
            assert _accepts(port), log.read_text()
            yield
        finally:
            process.terminate()


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
