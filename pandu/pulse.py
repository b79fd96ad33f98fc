"""Heartbeats of workers and beat, kept in Redis for `doctor` and for health checks.

`python -m pandu.pulse DUTY` fails unless this host has that heartbeat. It starts without Django.
"""

import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

from redis import Redis, RedisError

BEAT = "beat"
QUEUES = ("default", "index")
EVERY_SECONDS = 5
LASTS_SECONDS = 30


def send_heartbeat(client: Redis, duties: Iterable[str]) -> None:
    """Record a heartbeat for each duty: "beat", or the name of a queue."""
    with suppress(RedisError):
        for duty in duties:
            for key in (_key(duty), _key(duty, socket.gethostname())):
                client.set(key, "", ex=LASTS_SECONDS)


def is_alive(client: Redis, duty: str, host: str = "") -> bool:
    return bool(client.exists(_key(duty, host)))


def _key(duty: str, host: str = "") -> str:
    return f"pandu:alive:{duty}:{host}"


if __name__ == "__main__":
    server = Redis.from_url(os.environ["REDIS_URL"], socket_connect_timeout=3, socket_timeout=3)
    sys.exit(not any(is_alive(server, duty, socket.gethostname()) for duty in sys.argv[1:]))
