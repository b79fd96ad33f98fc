import os
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import StringIO
from zipfile import ZipFile

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from budgets.models import Alert, Backup
from courses.assignments.storage import sweep_files
from courses.models import Mail, SubmissionFile
from pandu import database
from pandu.backups import nightly, tables
from pandu.backups import uploads as stored
from pandu.backups.create import back_up
from pandu.backups.errors import BackupError
from pandu.celery import app
from pandu.console import SetupError
from pandu.upgrade import back_up_if_migrating
from tests.chat import eventually
from tests.courses.assignments.samples import hand_in, make_assignment
from tests.pandu.backups.comparison import files
from tests.worker import running_worker

# 02:10 on 2 May in Jakarta.
NIGHT = datetime(2031, 5, 1, 19, 10, tzinfo=UTC)


def meanwhile(monkeypatch, statement, then=lambda: None):
    """Another connection commits this once the snapshot is taken, and before anything is read."""
    dump = stored.dump

    def interrupted(into):
        monkeypatch.setattr(stored, "dump", dump)
        with database.connect() as other:
            other.execute(statement)
        then()
        return dump(into)

    monkeypatch.setattr(stored, "dump", interrupted)


def test_backup_is_private_and_shows_one_moment(student, uploads, tmp_path, monkeypatch):
    meanwhile(monkeypatch, "UPDATE courses_user SET name = 'Later'")
    said = StringIO()

    call_command("backup", tmp_path / "site.zip", stdout=said)

    assert b"Example student" in ZipFile(tmp_path / "site.zip").read("tables/courses_user")
    assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600
    assert "uploads: 3" in said.getvalue()
    assert nightly.last_backup_at()


def test_upload_deleted_with_its_row_meanwhile_is_in_neither(uploads, tmp_path, monkeypatch):
    meanwhile(monkeypatch, "UPDATE courses_school SET logo = ''", (uploads / "logo.webp").unlink)

    assert back_up(tmp_path / "site.zip").lost == []

    assert b"logo.webp" not in ZipFile(tmp_path / "site.zip").read("tables/courses_school")
    assert Backup.objects.count() == 1


def test_a_student_who_removes_a_file_meanwhile_does_not_restart_it(
    student, course, uploads, tmp_path, monkeypatch
):
    hand_in(student, make_assignment(course), files=["kept.txt", "removed.txt"])
    kept, removed = SubmissionFile.objects.all()
    monkeypatch.setattr("pandu.backups.create.TRIES", 1)

    def remove():
        removed.delete()
        connection.close()

    with ThreadPoolExecutor() as pool:
        meanwhile(monkeypatch, "SELECT 1", lambda: pool.submit(remove).result())
        result = back_up(tmp_path / "site.zip")

    assert removed.file.name in {upload.name for upload in result.manifest.uploads}
    sweep_files()
    assert list(stored.list_names("submissions/")) == [kept.file.name]


def test_failure_keeps_the_earlier_file_and_leaves_no_other(uploads, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError("No space left on device")

    (uploads / "logo.webp").unlink()
    assert back_up(tmp_path / "site.zip").lost == ["logo.webp"]
    before, at = files(tmp_path), nightly.last_backup_at()
    monkeypatch.setattr(tables, "dump", full)

    with pytest.raises(BackupError, match="No space left"):
        back_up(tmp_path / "site.zip")

    assert (files(tmp_path), nightly.last_backup_at()) == (before, at)


def test_wrong_places_are_refused(uploads, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    before = files(tmp_path)

    for path, words in [
        (tmp_path / "notes.txt", "is not a Pandu backup"),
        (tmp_path, "is not a Pandu backup"),
        (tmp_path / "no" / "site.zip", "no folder"),
        (uploads / "site.zip", "among the uploads"),
    ]:
        with pytest.raises(BackupError, match=words):
            back_up(path)

    assert files(tmp_path) == before


def test_tables_of_a_newer_release_are_refused(db):
    MigrationRecorder.Migration.objects.create(app="memory", name="0999_later")

    with pytest.raises(SetupError, match=r"newer Pandu.*memory\.0999_later"):
        back_up_if_migrating()


def test_each_night_has_one_backup_and_the_newest_are_kept(uploads, settings):
    settings.PANDU_BACKUPS_KEPT = 2
    folder = settings.PANDU_BACKUP_FOLDER
    folder.mkdir()
    old = ["nightly-2031-04-01.zip", "before-upgrade-2031-03-01-30.zip", ".pandu-x.unfinished"]
    for name in [*old, "mine.zip"]:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))

    for hours in (0, 1, 23, 30):
        with time_machine.travel(NIGHT + timedelta(hours=hours)):
            nightly.back_up_if_due()

    assert set(files(folder)) == {"nightly-2031-05-02.zip", "nightly-2031-05-03.zip", "mine.zip"}
    assert Backup.objects.count() == 2


def test_second_worker_leaves_the_night_to_the_first(uploads, settings):
    with database.connect() as first:
        first.execute("SELECT pg_advisory_lock(%s)", [nightly.NIGHTLY_LOCK])
        nightly.back_up_if_due()
        assert nightly.last_backup_at() is None

    with running_worker("backups"):
        app.send_task(settings.CELERY_BEAT_SCHEDULE["backup"]["task"], queue="backups")
        eventually(nightly.last_backup_at)

    assert len(files(settings.PANDU_BACKUP_FOLDER)) == 1


def test_failed_night_is_told_once_with_its_cause(uploads, ops, settings, inbox):
    settings.PANDU_BACKUP_FOLDER.write_text("in the way")

    for _ in range(2):
        with time_machine.travel(NIGHT), pytest.raises(BackupError):
            nightly.back_up_if_due()

    assert str(settings.PANDU_BACKUP_FOLDER) in Alert.objects.get().texts["en"]
    assert Mail.objects.get().to == ops.email
