"""A lock that spans transactions and holds no connection.

Behind a pooler an advisory lock needs an open transaction, and a class that sends its forms
together would take every session for those.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from uuid import UUID, uuid4

import psycopg
from django.db import Error, connection
from django.db.models import Q
from django.db.models.functions import Now

from common.connections import release_connection
from pandu import database
from pandu.console import SetupError
from pandu.models import Lease

LASTS_SECONDS = 30
RENEW_SECONDS = 5
POLL_SECONDS = 0.05

_CLAIM = """
    INSERT INTO pandu_lease (name, holder, expires_at)
    VALUES (%s, %s, now() + make_interval(secs => %s))
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
    WHERE pandu_lease.expires_at < now()
"""
_RENEW = "UPDATE pandu_lease SET expires_at = now() + make_interval(secs => %s) WHERE holder = %s"


@contextmanager
def hold_lease(name: str, seconds: float) -> Iterator[bool]:
    """Hold a name against all processes. Yields False if it isn't free within these seconds."""
    holder, deadline = uuid4(), time.monotonic() + seconds
    while not _claim(name, holder):
        if time.monotonic() > deadline:
            yield False
            return
        release_connection()
        time.sleep(POLL_SECONDS)
    ended = Event()
    Thread(target=_renew_until, args=[ended, holder], daemon=True).start()
    try:
        yield True
    finally:
        ended.set()
        with suppress(Error):  # it lapses by itself
            Lease.objects.filter(Q(holder=holder) | Q(expires_at__lt=Now())).delete()


def _claim(name: str, holder: UUID) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, [name, holder, LASTS_SECONDS])
        return cursor.rowcount == 1


def _renew_until(ended: Event, holder: UUID) -> None:
    while not ended.wait(RENEW_SECONDS):
        # Not through the pool, which is likely to be empty just when requests are slow.
        with suppress(SetupError, psycopg.Error), database.connect() as own:
            own.execute(_RENEW, [LASTS_SECONDS, holder])
