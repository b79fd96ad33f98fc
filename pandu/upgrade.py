"""Bring the database's tables up to date, after a backup of the embedded one."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.database import is_embedded, migration_lock, refuse_newer_tables


def migrate() -> None:
    with migration_lock():
        back_up_if_migrating()
        _migrate()


def migrate_if_needed(*, may_upgrade: bool) -> None:
    """Fill an empty database. One in use is upgraded only if no other site can be running on it."""
    with migration_lock():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if executor.loader.applied_migrations and not may_upgrade:
            raise SetupError(
                _("The database in DATABASE_URL is out of date. Run the `migrate` command first.")
            )
        back_up_if_migrating()
        say(_("Preparing the database…"))
        _migrate()


def back_up_if_migrating(*, may_go_back: bool = False) -> None:
    """Back up the embedded database if it is about to be migrated. Hold `migration_lock`."""
    if not is_embedded():
        return
    refuse_newer_tables()
    executor = MigrationExecutor(connection)
    will_change = may_go_back or executor.migration_plan(executor.loader.graph.leaf_nodes())
    if will_change and executor.loader.applied_migrations:
        from pandu.backups.nightly import back_up_before_upgrade  # it needs the models loaded

        say(_("Backing up the database before it is migrated…"))
        say(_("The backup is %(file)s") % {"file": back_up_before_upgrade()})


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)
