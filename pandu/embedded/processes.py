"""Long-running processes, recorded in a file so that a later command can end what was left."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from pandu.embedded.spawn import die_with_parent

POLL_SECONDS = 0.05


def launch(
    command: Sequence[str | Path], record: Path, death_signal: int, **options: Any
) -> subprocess.Popen[bytes]:
    """Start a process that gets `death_signal` if this one dies, but not the terminal's Ctrl-C."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=die_with_parent(death_signal),
        **options,
    )
    record.write_text(_identity(psutil.Process(process.pid)))
    return process


def terminate(record: Path, stop_signal: int, patience: float) -> None:
    """Ask the recorded process to stop, kill its group if it doesn't, and drop the record."""
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        if process := _read_record(record):
            process.send_signal(stop_signal)
            if not wait_until(lambda: has_ended(process), patience):
                os.killpg(process.pid, signal.SIGKILL)
                wait_until(lambda: has_ended(process), patience)
    record.unlink(missing_ok=True)


def has_ended(process: psutil.Process) -> bool:
    try:
        # In a container there may be no init to collect an orphan.
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True


def _read_record(record: Path) -> psutil.Process | None:
    try:
        identity = record.read_text()
        process = psutil.Process(int(identity.partition(" ")[0]))
    except (FileNotFoundError, ValueError):
        return None
    return process if _identity(process) == identity else None


def _identity(process: psutil.Process) -> str:
    """Identify a process by its id and start time, since ids are reused."""
    return f"{process.pid} {process.create_time()}"
