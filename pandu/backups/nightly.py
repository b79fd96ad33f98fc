"""The backups that Pandu makes unasked: each night, and before it upgrades the tables."""

from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from budgets.alerts import notify_ops
from budgets.models import Backup
from courses.journal import write_journal
from pandu import database
from pandu.backups.archive import DRAFT_SUFFIX, Trigger
from pandu.backups.create import back_up
from pandu.backups.errors import explain_errors
from pandu.backups.schema import applied_migrations

HOUR = 2
UPGRADE_BACKUPS_LAST = timedelta(days=30)
NIGHTLY_LOCK = int.from_bytes(b"backup")

_DAY = "[0-9]" * 4 + "-[0-9][0-9]" * 2
_NO_FOLDER = gettext_lazy("Can't use the folder for backups, %(folder)s: %(reason)s")


def last_backup_at() -> datetime | None:
    """The moment that the newest finished backup shows, be it nightly or made by the command."""
    return Backup.objects.aggregate(last=Max("made_at"))["last"]


def back_up_if_due() -> None:
    """Make the nightly backup if it is missing. Called hourly, to make up for a failed one."""
    night = _last_night()
    try:
        with database.advisory_lock(NIGHTLY_LOCK, wait=False) as is_held:
            if is_held:
                _back_up_and_prune(night)
    except Exception as error:
        _alert(night, error)
        raise


def back_up_before_upgrade() -> Path:
    """Back up under a name that the retry of a half-done upgrade won't overwrite."""
    with explain_errors(_NO_FOLDER, folder=settings.PANDU_BACKUP_FOLDER):
        path = _folder() / f"before-upgrade-{timezone.localdate()}-{len(applied_migrations())}.zip"
    back_up(path, Trigger.UPGRADE)
    return path


def _last_night() -> datetime:
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    return (now - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0, second=0, microsecond=0)


def _back_up_and_prune(night: datetime) -> None:
    kept = settings.PANDU_BACKUPS_KEPT
    with explain_errors(_NO_FOLDER, folder=settings.PANDU_BACKUP_FOLDER):
        write_journal()  # whatever couldn't be written at the time
        _delete_older(f".pandu-*{DRAFT_SUFFIX}", timedelta(minutes=50))
        _delete_older(f"before-upgrade-{_DAY}-*.zip", UPGRADE_BACKUPS_LAST)
        if kept and not Backup.objects.filter(is_nightly=True, made_at__gte=night).exists():
            back_up(_folder() / f"nightly-{night.date()}.zip", Trigger.NIGHT)
            for path in sorted(_folder().glob(f"nightly-{_DAY}.zip"))[:-kept]:
                path.unlink()


def _delete_older(pattern: str, age: timedelta) -> None:
    for path in settings.PANDU_BACKUP_FOLDER.glob(pattern):
        if path.stat().st_mtime < (timezone.now() - age).timestamp():
            path.unlink()


def _folder() -> Path:
    settings.PANDU_BACKUP_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings.PANDU_BACKUP_FOLDER


def _alert(night: datetime, error: Exception) -> None:
    def message() -> str:
        text = gettext("The nightly backup failed, and is tried again every hour. %(reason)s")
        return text % {"reason": database.first_line(error) or type(error).__name__}

    notify_ops(f"backup:{night.date()}", None, message)
