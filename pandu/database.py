"""Connections outside the pool, and the locks that migrations and backups hold."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import ProgrammingError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from pandu.console import SetupError
from pandu.console import gettext as _
from pandu.embedded.postgres import Postgres
from pandu.release import release

MIGRATION_LOCK = int.from_bytes(b"pandu")
LOCK_POLL_SECONDS = 0.1

# A lock's transaction is idle for as long as the work takes. The second setting came with 17.
_NO_TIMEOUTS = """
    SELECT set_config(name, '0', true) FROM pg_settings
    WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')
"""


def refuse_newer_tables() -> None:
    if names := unknown_migrations(MigrationRecorder(connection).applied_migrations()):
        raise SetupError(
            _(
                "A newer Pandu than this one (%(release)s) has migrated the database (%(name)s). "
                "Use that release, or restore an earlier backup into an empty site."
            )
            % {"release": release(), "name": ".".join(min(names))}
        )


def unknown_migrations(migrations: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """The given migrations that this release doesn't have."""
    return set(migrations) - set(MigrationLoader(None).disk_migrations)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold a lock in the database itself, so that it counts for commands on other hosts too."""
    with advisory_lock(MIGRATION_LOCK, wait=True):
        try:
            yield
        except ProgrammingError as error:
            if not isinstance(error.__cause__, psycopg.errors.InsufficientPrivilege):
                raise
            raise SetupError(
                _(
                    "The user in DATABASE_URL lacks a right (%(reason)s). Make it the database's "
                    "owner, and have a superuser run `CREATE EXTENSION vector` there."
                )
                % {"reason": first_line(error)}
            ) from error


@contextmanager
def advisory_lock(key: int, *, wait: bool) -> Iterator[bool]:
    """Hold a lock in a transaction on a connection of its own. Yields whether it is held.

    Behind a pooler, a session's lock would outlive its process. Waiting is done between
    transactions, or those who wait could take all the sessions that the holder needs.
    """
    with connect() as holder:
        while not (is_held := _try_lock(holder, key)) and wait:
            holder.rollback()
            time.sleep(LOCK_POLL_SECONDS)
        try:
            yield is_held
        finally:
            with suppress(psycopg.Error):  # the connection is lost, and the lock with it
                holder.rollback()


def _try_lock(holder: psycopg.Connection, key: int) -> bool:
    holder.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
    holder.execute(_NO_TIMEOUTS)
    return holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [key]).fetchone() == (True,)


def connect() -> psycopg.Connection:
    """A connection outside the pool, which would retry in silence and then report a time-out."""
    try:
        parameters = {"connect_timeout": 5, **connection.get_connection_params()}
        return psycopg.connect(**parameters, autocommit=True)
    except (psycopg.Error, ImproperlyConfigured) as error:
        raise SetupError(
            _("Can't use the database in DATABASE_URL: %(reason)s") % {"reason": first_line(error)}
        ) from error


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def is_embedded() -> bool:
    """Whether the database is the embedded one, as told by its password."""
    password = settings.PANDU_HOME / Postgres.name / "password"
    return password.exists() and password.read_text() == connection.settings_dict["PASSWORD"]
