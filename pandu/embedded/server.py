"""What the embedded servers have in common."""

import signal
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from pandu.config.secret import stored_secret
from pandu.embedded import processes


class Server(ABC):
    """One server, with a private folder of its name in the data folder."""

    name: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]

    def __init__(self, home: Path, programs: Path) -> None:
        self.home = home
        self.programs = programs
        self.folder = home / self.name
        self.log = self.folder / "log"
        self.record = self.folder / "process"
        self.port_file = self.folder / "port"
        # Shared by every command that uses the server.
        self.users_lock = self.folder / "users.lock"
        # Held by the keeper for as long as it lives.
        self.keeper_lock = self.folder / "keeper.lock"
        # Taken to act on the other two, so that starting and stopping never overlap.
        self.gate_lock = self.folder / "gate.lock"

    @property
    def port(self) -> int:
        return int(self.port_file.read_text())

    @property
    def password(self) -> str:
        return stored_secret(self.folder / "password")

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def prepare(self) -> None:
        """Write what the server needs in order to start."""

    @abstractmethod
    def launch(self) -> subprocess.Popen[bytes]: ...

    @abstractmethod
    def is_ready(self) -> bool: ...

    def stop(self) -> None:
        """End whatever is left of the server, whoever started it."""
        processes.terminate(self.record, self.stop_signal, patience=30)
