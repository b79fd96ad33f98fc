"""Brings the database's tables up to date, one command at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.embedded.postgres import Postgres
from pandu.release import release

MIGRATION_LOCK = int.from_bytes(b"pandu")


def migrate() -> None:
    with migrating():
        safeguard()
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
        safeguard()
        say(_("Preparing the database…"))
        _migrate()


def safeguard(*, may_go_back: bool = False) -> None:
    """Back up the embedded database if it is about to be migrated. Hold `migrating` meanwhile."""
    if not is_embedded():
        return
    refuse_newer_tables()
    executor = MigrationExecutor(connection)
    will_change = may_go_back or executor.migration_plan(executor.loader.graph.leaf_nodes())
    if will_change and executor.loader.applied_migrations:
        from pandu.backups.nightly import back_up_before_upgrade  # it needs the models loaded

        say(_("Backing up the database before it is migrated…"))
        say(_("The backup is %(file)s") % {"file": back_up_before_upgrade()})


def refuse_newer_tables() -> None:
    if names := unknown(MigrationRecorder(connection).applied_migrations()):
        raise SetupError(
            _(
                "A newer Pandu than this one (%(release)s) has migrated the database (%(name)s). "
                "Use that release, or restore an earlier backup into an empty site."
            )
            % {"release": release(), "name": ".".join(min(names))}
        )


def unknown(migrations: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those that this release doesn't have."""
    return set(migrations) - set(MigrationLoader(None).disk_migrations)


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


def is_embedded() -> bool:
    """`DATABASE_URL` is set either way, but only the embedded server has its password."""
    password = settings.PANDU_HOME / Postgres.name / "password"
    return password.exists() and password.read_text() == connection.settings_dict["PASSWORD"]


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)
