from collections.abc import Callable
from functools import cache
from itertools import islice

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry


def release_connection() -> None:
    """Give up the connection, and with it the place in the queue. Call it before any long wait."""
    if not connection.in_atomic_block:
        connection.close()


def hold_connection() -> None:
    """Wait in the queue now, and not at the next query, which may be on a clock."""
    connection.ensure_connection()


def is_connection_lost(error: Exception) -> bool:
    """Whether the database is down or restarting, rather than the query being wrong."""
    state = getattr(error.__cause__, "sqlstate", None) or "08"
    return isinstance(error, OperationalError | InterfaceError) and state.startswith(("08", "57P"))


def redis_client() -> Redis:
    """The shared Redis client. It gives up at once, because its callers can do without."""
    return _client(settings.REDIS_URL)


def delete_keys(is_unwanted: Callable[[list[str]], bool]) -> bool:
    """Delete those of Pandu's keys whose parts, between colons, match. False if Redis is down."""
    client = redis_client()
    keys = client.scan_iter("pandu:*", count=5000)
    unwanted = (key for key in keys if is_unwanted(key.decode(errors="replace").split(":")))
    try:
        while batch := list(islice(unwanted, 1000)):
            client.unlink(*batch)
    except RedisError:
        return False
    return True


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_connect_timeout=0.3,
        socket_timeout=0.3,
        retry=Retry(NoBackoff(), 0),
        max_connections=1000,
    )
