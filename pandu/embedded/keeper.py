"""`python -m pandu.embedded.keeper NAME HOME PROGRAMS` runs a server while any command uses it.

A server can't be the child of a command, which may end while others still need it. Nor can its
stopping be left to the last command, which may be killed.
"""

import os
import signal
import sys
import time
from pathlib import Path

from pandu.embedded.locks import Lock
from pandu.embedded.postgres import Postgres
from pandu.embedded.server import Server
from pandu.embedded.valkey import Valkey

SERVERS: dict[str, type[Server]] = {Postgres.name: Postgres, Valkey.name: Valkey}


def keep_running(server: Server) -> None:
    gate, users = Lock(server.gate_lock), Lock(server.users_lock)
    process = server.launch()
    try:
        while process.poll() is None and not _is_unused(gate, users):
            time.sleep(0.1)
    finally:
        server.stop()
        process.poll()


def _is_unused(gate: Lock, users: Lock) -> bool:
    """Whether no command uses the server. If so, the gate stays locked until this process ends."""
    if not gate.try_to_take():
        return False
    if users.try_to_take():
        users.release()
        return True
    gate.release()
    return False


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    name, home, programs = sys.argv[1:]
    keep_running(SERVERS[name](Path(home), Path(programs)))
    # Commands take the freed locks to mean that this process is gone, so it doesn't linger.
    os._exit(0)
