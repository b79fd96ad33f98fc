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


def keep(server: Server) -> None:
    gate, users = Lock(server.gate_lock), Lock(server.users_lock)
    process = server.launch()
    try:
        while process.poll() is None and not _abandoned(gate, users):
            time.sleep(0.1)
    finally:
        server.stop()
        process.poll()


def _abandoned(gate: Lock, users: Lock) -> bool:
    """If so, the gate stays shut until this process ends, and a newcomer starts afresh."""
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
    keep(SERVERS[name](Path(home), Path(programs)))
    # Commands take the freed locks to mean that this process is gone, so it doesn't linger.
    os._exit(0)
