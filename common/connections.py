import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from itertools import islice

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

LOCK_POLL_SECONDS = 0.05

_holds_lock = ContextVar("holds_lock", default=False)


def release_connection() -> None:
    """Give the connection back to the pool, which is smaller than the number of open streams."""
    if not (connection.in_atomic_block or _holds_lock.get()):
        connection.close()


@contextmanager
def advisory_lock(name: str, seconds: float) -> Iterator[bool]:
    """Hold a lock across transactions and processes. Yields False if it isn't free in time.

    It ends with its connection, so a killed process leaves none. Waiting holds no connection.
    """
    deadline = time.monotonic() + seconds
    while not _call_lock("pg_try_advisory_lock", name):
        if time.monotonic() > deadline:
            yield False
            return
        release_connection()
        time.sleep(LOCK_POLL_SECONDS)
    before = _holds_lock.set(True)
    try:
        yield True
    finally:
        _holds_lock.reset(before)
        with suppress(Error):  # the connection is lost, and the lock with it
            _call_lock("pg_advisory_unlock", name)


def _call_lock(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
        return cursor.fetchone()[0]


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
