"""TCP ports on the loopback address."""

import random
import socket
from pathlib import Path

LOOPBACK = "127.0.0.1"
# Below the ports of outgoing connections, one of which could take ours during a restart.
PRIVATE_PORTS = range(20000, 32000)


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def free_port() -> int:
    return next(filter(is_free, random.sample(PRIVATE_PORTS, 200)))


def remember_free_port(path: Path) -> None:
    """Keep the port in `path`, unless something else has taken it."""
    remembered = path.read_text().strip() if path.exists() else ""
    if not (remembered.isdecimal() and is_free(int(remembered))):
        path.write_text(str(free_port()))
