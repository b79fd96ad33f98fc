"""Restore a backup into an empty site, in one transaction."""

from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.utils.translation import gettext_lazy as _

from common.connections import delete_keys
from courses.models import Course, User
from pandu import database
from pandu.backups import archive, tables, uploads
from pandu.backups.archive import Manifest, Trigger
from pandu.backups.errors import BackupError, explain_errors
from pandu.backups.later_changes import LaterChanges, apply_later_changes
from pandu.backups.schema import Schema, applied_migrations, migrate_to
from pandu.release import is_newer

_FAILED = _("Can't restore %(file)s, and nothing was changed: %(reason)s")


def restore(path: Path) -> tuple[Manifest, LaterChanges]:
    with explain_errors(_FAILED, file=path), archive.open_archive(path) as (file, manifest):
        _refuse_newer(manifest, path)
        with database.migration_lock():
            _refuse_site_in_use()
            later = _replace_everything(file, manifest, path)
    # What an outside Redis holds of these conversations may be later than the backup.
    delete_keys(lambda parts: True)
    return manifest, later


def is_empty() -> bool:
    """Whether the site has no account and no course, which all other data needs first."""
    present = connection.introspection.table_names()
    return not any(
        model._meta.db_table in present and model._default_manager.exists()
        for model in (User, Course)
    )


def _refuse_newer(manifest: Manifest, path: Path) -> None:
    # The backup before an upgrade is written by the new release, for going back to the old one.
    is_from_later = manifest.trigger is not Trigger.UPGRADE and is_newer(manifest.release)
    if is_from_later or database.unknown_migrations(manifest.migrations):
        raise archive.too_new_error(path, manifest.release)


def _refuse_site_in_use() -> None:
    if not is_empty():
        raise BackupError(
            _(
                "This site already has accounts or courses, so nothing was restored. Set "
                "PANDU_HOME to a new folder, or DATABASE_URL to an empty database."
            )
        )


def _replace_everything(file: ZipFile, manifest: Manifest, path: Path) -> LaterChanges:
    missing = uploads.find_missing(manifest.uploads)
    # The files are watched over until the commit, which may itself fail.
    with ExitStack() as until_committed, transaction.atomic():
        tables.prepare_transaction()
        _match_schema(manifest)
        names = [table.name for table in manifest.tables]
        tables.run_on("TRUNCATE {}", names)
        for table in manifest.tables:
            tables.load(table, file)
        connection.check_constraints()
        tables.run_on("ANALYZE {}", names)
        until_committed.enter_context(uploads.restore_files(missing, file))
        _upgrade()
        return apply_later_changes(path, manifest)


def _match_schema(manifest: Manifest) -> None:
    """Make the tables what they were when the backup was made."""
    database.refuse_newer_tables()
    present = Schema.current().tables
    tables.run_on("LOCK TABLE {}", present)
    _refuse_site_in_use()  # again, now that nobody can add to it
    if applied_migrations() - set(manifest.migrations):
        tables.run_on("DROP TABLE {} CASCADE", present)
    migrate_to(manifest.migrations)


def _upgrade() -> None:
    before = applied_migrations()
    migrate_to()
    ContentType.objects.clear_cache()
    if applied_migrations() != before:
        # It has only the permissions and content types of new models left to add.
        call_command("migrate", interactive=False, verbosity=0)
