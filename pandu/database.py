"""Brings the database's tables up to date, one command at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

from pandu.console import SetupError, say
from pandu.console import gettext as _

MIGRATION_LOCK = int.from_bytes(b"pandu")


def migrate() -> None:
    with migrating():
        _migrate()


def migrate_if_needed(*, may_upgrade: bool) -> None:
    """Fill an empty database. One in use is upgraded only if no other site can be running on it."""
    with migrating():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if executor.loader.applied_migrations and not may_upgrade:
            raise SetupError(
                _("The database in DATABASE_URL is out of date. Run the `migrate` command first.")
            )
        say(_("Preparing the database…"))
        _migrate()


@contextmanager
def migrating() -> Iterator[None]:
    """Hold a lock in the database itself, so that it counts for commands on other hosts too."""
    with connect() as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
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


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)
