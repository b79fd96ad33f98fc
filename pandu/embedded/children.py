"""The processes that `up` keeps running."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pandu.console import gettext as _
from pandu.console import say
from pandu.embedded import processes
from pandu.embedded.spawn import python_environment

STEADY_SECONDS = 60
LONGEST_PAUSE_SECONDS = 30
STOP_SECONDS = 10


@dataclass
class Child:
    name: str
    command: list[str]
    folder: Path
    # The descriptor that gets all its output.
    output: int = 2
    crashes: int = field(default=0, init=False)
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _starts_at: float = field(default=0, init=False)

    @property
    def record(self) -> Path:
        """The file that identifies the process, left behind unless it stopped in good order."""
        return self.folder / f"{self.name}.process"

    @property
    def pid(self) -> int | None:
        """The process's id, which is also that of its group."""
        return self._process.pid if self._process else None

    def kill_leftover(self) -> None:
        """Clear up after a predecessor that was killed."""
        if self.record.exists():
            processes.terminate(self.record, signal.SIGKILL, STOP_SECONDS)

    def tend(self) -> None:
        """Start the child when it is due, with a longer pause each time it dies young."""
        now = time.monotonic()
        if self._process is None:
            if now >= self._starts_at:
                self._start()
        elif (status := self._process.poll()) is not None:
            self._kill_group()
            self.crashes = 1 if now - self._starts_at > STEADY_SECONDS else self.crashes + 1
            self._starts_at = now + min(2 ** (self.crashes - 1), LONGEST_PAUSE_SECONDS)
            say(
                _("%(name)s ended with status %(status)d; starting it again.")
                % {"name": self.name, "status": status}
            )

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def finish(self, deadline: float) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                if self._process.wait(deadline - time.monotonic()) == 0:
                    self.record.unlink(missing_ok=True)
            self._kill_group()

    def _start(self) -> None:
        self.kill_leftover()
        streams = {"stdout": self.output, "stderr": self.output}
        # Nobody would see a graceful stop through once `up` is dead, hence SIGKILL.
        self._process = processes.launch(
            self.command, self.record, signal.SIGKILL, env=python_environment(), **streams
        )

    def _kill_group(self) -> None:
        if process := self._process:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self._process = None


@contextmanager
def stop_on_exit(children: Sequence[Child]) -> Iterator[None]:
    """Stop them all on the way out, side by side."""
    try:
        yield
    finally:
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + STOP_SECONDS
        for child in children:
            child.finish(deadline)
