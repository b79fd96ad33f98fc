"""Make a backup: the site at one moment, while it goes on running."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import psycopg
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from psycopg.sql import SQL, Identifier

from budgets.models import Backup
from courses.assignments.storage import keep_files
from pandu import database
from pandu.backups import archive, tables, uploads
from pandu.backups.archive import Manifest, Trigger
from pandu.backups.errors import BackupError, explain_errors
from pandu.backups.schema import Schema, applied_migrations
from pandu.release import release

TRIES = 3


@dataclass(frozen=True)
class BackupResult:
    manifest: Manifest
    # Uploads that rows name, and that the site itself has lost.
    lost: list[str]


class _SnapshotStale(Exception):
    """The site changed in a way that the snapshot doesn't shield from."""


def back_up(path: Path, trigger: Trigger = Trigger.COMMAND) -> BackupResult:
    with explain_errors(_("Can't write the backup %(file)s: %(reason)s"), file=path):
        target = _check_target(path)
        for _try in range(TRIES):
            try:
                return _back_up(target, trigger)
            except _SnapshotStale:
                continue
    raise BackupError(_("Uploads kept being deleted while the backup was made. Try again."))


def key_check() -> str:
    return salted_hmac("backup", "key check", algorithm="sha256").hexdigest()[:16]


def _check_target(path: Path) -> Path:
    target = path.resolve()
    if target.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise BackupError(
            _("%(file)s would be among the uploads. Choose another place."), file=path
        )
    if not target.parent.is_dir():
        raise BackupError(_("There is no folder %(folder)s."), folder=path.parent)
    if target.exists() and not _may_be_replaced(target):
        raise BackupError(
            _("%(file)s exists and is not a Pandu backup. Choose another file name."), file=path
        )
    return target


def _may_be_replaced(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or archive.is_backup(path))


def _back_up(path: Path, trigger: Trigger) -> BackupResult:
    schema = Schema.current()
    database.refuse_newer_tables()
    with transaction.atomic():
        _take_snapshot(schema)
        now = timezone.now()
        # Inside the snapshot, so that the file holds it too, and it counts only if that is whole.
        if schema.is_latest:
            Backup.objects.create(made_at=now, is_nightly=trigger is Trigger.NIGHT)
        with archive.create_archive(path) as file:
            manifest = _write_contents(file, schema, trigger, now)
            return BackupResult(manifest, _lost_uploads(schema, manifest))


def _take_snapshot(schema: Schema) -> None:
    """Begin the snapshot. It locks before any query, since a migration could empty a table."""
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    tables.prepare_transaction()
    tables.run_on("LOCK TABLE {} IN ACCESS SHARE MODE", schema.tables)
    # Students remove drafts' files all day, and each would start the backup again.
    keep_files()
    if applied_migrations() != schema.migrations:
        raise _SnapshotStale


def _write_contents(file: ZipFile, schema: Schema, trigger: Trigger, now: datetime) -> Manifest:
    manifest = Manifest(
        format=archive.FORMAT,
        release=release(),
        trigger=trigger,
        made_at=now,
        key_check=key_check(),
        journal_folder=str(settings.PANDU_BACKUP_FOLDER),
        migrations=sorted(schema.migrations),
        # First, since only the rows are sure to stay as they were.
        uploads=list(uploads.dump(file)),
        tables=[tables.dump(name, file) for name in schema.tables],
    )
    archive.add_manifest(file, manifest)
    return manifest


def _lost_uploads(schema: Schema, manifest: Manifest) -> list[str]:
    """The uploads that rows name and the site lacks. One deleted meanwhile forces a retry."""
    missing = _file_names(schema, connection.connection) - {file.name for file in manifest.uploads}
    if missing:
        with database.connect() as now:
            if missing - _file_names(schema, now):
                raise _SnapshotStale
    return sorted(missing)


def _file_names(schema: Schema, conn: psycopg.Connection) -> set[str]:
    query = SQL("SELECT DISTINCT {1} FROM {0} WHERE {1} <> ''")
    return {
        name
        for place in schema.file_columns
        for (name,) in conn.execute(query.format(*map(Identifier, place)))
    }
