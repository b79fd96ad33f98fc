"""Checks of uploads, disk space and backups."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.utils import timezone
from django.utils.translation import gettext as _

from pandu.backups.nightly import last_backup_at
from pandu.console import program
from pandu.doctor.findings import Finding, fault, note, ok

GIGABYTE = 10**9
LEAST_FREE, LOW_FREE = 1 * GIGABYTE, 5 * GIGABYTE
# One night may have been missed.
OLDEST_BACKUP = timedelta(hours=50)


def uploads() -> Iterator[Finding]:
    is_on_disk = isinstance(default_storage, FileSystemStorage)
    place = str(settings.MEDIA_ROOT) if is_on_disk else "PANDU_S3_URL"
    try:
        name = default_storage.save(f"doctor-{uuid4().hex}", ContentFile(b"pandu"))
        try:
            default_storage.open(name).close()
            default_storage.listdir("")
        finally:
            default_storage.delete(name)
    except OSError as error:
        on_disk = _("Let the user that runs Pandu write to %(folder)s.") % {"folder": place}
        in_bucket = _(
            "Make the bucket, and check PANDU_S3_URL, AWS_DEFAULT_REGION and the key. "
            "The key must be allowed to list, read, write and delete."
        )
        text = _("A file can't be stored: %(reason)s") % {"reason": error}
        yield fault(text, on_disk if is_on_disk else in_bucket)
    else:
        yield ok(_("Stored in %(place)s") % {"place": place})


def disks() -> Iterator[Finding]:
    folders = [settings.PANDU_HOME, settings.PANDU_CACHE, settings.PANDU_BACKUP_FOLDER]
    by_device = {_nearest_existing(folder).stat().st_dev: folder for folder in reversed(folders)}
    for folder in by_device.values():
        free = shutil.disk_usage(_nearest_existing(folder)).free
        size = f"{free / GIGABYTE:.1f}"
        text = _("%(size)s GB free for %(folder)s") % {"size": size, "folder": folder}
        mend = _("Make room, or enlarge the disk. PostgreSQL stops when it is full.")
        if free < LOW_FREE:
            yield fault(text, mend) if free < LEAST_FREE else note(text, mend)
        else:
            yield ok(text)


def backups() -> Iterator[Finding]:
    by_hand = _("Run: %(command)s") % {"command": f"{program()} backup FILE"}
    if (last := last_backup_at()) is None:
        yield note(_("None has been made yet."), by_hand)
        return
    age = timezone.now() - last
    text = _("Hours since the last one: %(hours)d") % {"hours": age // timedelta(hours=1)}
    if age <= OLDEST_BACKUP:
        yield ok(text)
    elif settings.PANDU_BACKUPS_KEPT:
        mend = _("Check that a worker and beat run, and can write to PANDU_BACKUP_FOLDER.")
        yield fault(text, f"{mend} {by_hand}")
    else:
        yield note(text, by_hand)


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if path.exists())
