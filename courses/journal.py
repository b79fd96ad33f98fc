"""The journal beside the backups: the deletions and refusals that a restore must repeat."""

import fcntl
import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.migrations.recorder import MigrationRecorder

from courses.models import Change, JournalEntry, User
from courses.models.user import register_save_hook

LOCK_SECONDS = 2

Key = dict[str, int | str]


def record(change: Change, key: Key) -> None:
    """Note a change in its own transaction. A folder that can't be written only delays the line."""
    JournalEntry.objects.create(change=change, key=key)
    transaction.on_commit(write_journal, robust=True)


def account_key(user: User) -> Key:
    """Name an account. Its id alone is given out again after a restore."""
    return {"id": user.pk, "created_at": user.created_at.isoformat()}


def password_stamp(user: User) -> str:
    """Tell one stored password from another. Without the hash's salt, it allows no guessing."""
    return hashlib.sha256(user.password.encode()).hexdigest()[:16]


def _record_account_changes(before: User, after: User, has_new_password: bool) -> None:
    key = account_key(after)
    if has_new_password:
        record(Change.PASSWORD_CHANGED, key | {"replaced": password_stamp(before)})
    if before.is_active != after.is_active:
        record(Change.ACCOUNT_ACTIVATED if after.is_active else Change.ACCOUNT_DEACTIVATED, key)


@transaction.atomic
def write_journal() -> None:
    """Move the waiting entries to the file. One that is written twice is still read once."""
    if not (entries := list(JournalEntry.objects.select_for_update(skip_locked=True))):
        return
    with locked_file(settings.PANDU_BACKUP_FOLDER / journal_name()) as file:
        # A crash may have cut the last line short.
        size = os.fstat(file.fileno()).st_size
        file.write(b"\n" if size and os.pread(file.fileno(), 1, size - 1) != b"\n" else b"")
        file.writelines(map(_as_line, entries))
        file.flush()
        os.fsync(file.fileno())
    JournalEntry.objects.filter(pk__in=[entry.pk for entry in entries]).delete()


def read_journal(path: Path) -> list[JournalEntry | None]:
    """A journal's entries, with None for a line that is damaged."""
    return [_from_line(line) for line in path.read_bytes().splitlines() if line.strip()]


def journal_name() -> str:
    return f"journal-{site_stamp()}.jsonl"


def site_stamp() -> str:
    """When the database was first migrated. It tells sites apart, and every backup holds it."""
    first = MigrationRecorder.Migration.objects.earliest("id")
    return f"{first.applied.astimezone(UTC):%Y%m%d-%H%M%S-%f}"


@contextmanager
def locked_file(path: Path) -> Iterator[IO[bytes]]:
    """Open a private file for appending, as its only writer."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        _lock(file)
        yield file


def _lock(file: IO[bytes]) -> None:
    """Raises `OSError` in the end, so that a process that froze with the lock stops no other."""
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.005)
    return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _as_line(entry: JournalEntry) -> bytes:
    fields = {"id": str(entry.pk), "at": entry.at.isoformat(), "change": entry.change}
    return f"{json.dumps(fields | {'key': entry.key})}\n".encode()


def _from_line(line: bytes) -> JournalEntry | None:
    try:
        fields = json.loads(line)
        at, change = datetime.fromisoformat(fields["at"]), Change(fields["change"])
        return JournalEntry(UUID(fields["id"]), at.astimezone(UTC), change, dict(fields["key"]))
    except (ValueError, KeyError, TypeError, AttributeError):
        return None


register_save_hook(_record_account_changes)
