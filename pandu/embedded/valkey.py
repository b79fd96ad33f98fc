"""The embedded Valkey, which speaks Redis's protocol."""

import signal
import socket
import subprocess

from pandu.embedded import processes
from pandu.embedded.ports import LOOPBACK
from pandu.embedded.server import Server

# Nothing is saved: whatever must last is in PostgreSQL, where the periodic sweeps find it.
CONFIGURATION = """\
bind {address}
port {port}
requirepass "{password}"
save ""
appendonly no
loglevel warning
"""


class Valkey(Server):
    name = "valkey"
    stop_signal = signal.SIGTERM

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@{LOOPBACK}:{self.port}/0"

    def prepare(self) -> None:
        # In a file, because other users can read a command line.
        text = CONFIGURATION.format(address=LOOPBACK, port=self.port, password=self.password)
        (self.folder / "valkey.conf").write_text(text)

    def launch(self) -> subprocess.Popen[bytes]:
        command = [self.programs / "valkey-server", self.folder / "valkey.conf"]
        return processes.launch(command, self.record, self.stop_signal, cwd=self.folder, env={})

    def is_ready(self) -> bool:
        try:
            with socket.create_connection((LOOPBACK, self.port), timeout=1) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(64).startswith(b"-NOAUTH")
        except OSError:
            return False
