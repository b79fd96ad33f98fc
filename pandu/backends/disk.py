"""Uploads in a folder, where a file gets its name only when it is whole, as it does on S3."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

PARTIAL = ".partial-"


class AtomicFolder(FileSystemStorage):
    """Writes under a hidden name, and then renames. Saving replaces a file of the same name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: "File[Any]") -> str:
        target = Path(self.path(name))
        partial = target.with_name(PARTIAL + uuid4().hex)
        target.parent.mkdir(parents=True, exist_ok=True)
        _delete_abandoned(target.parent)
        with _descriptor(target.parent) as folder:
            with suppress(OSError):  # a file system without locks is never swept
                fcntl.flock(folder, fcntl.LOCK_SH)
            try:
                super()._save(str(PurePosixPath(name).with_name(partial.name)), content)  # type: ignore[misc]
                with _descriptor(partial) as file:
                    os.fsync(file)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
            os.fsync(folder)
        return name

    def listdir(self, path: Any) -> tuple[list[str], list[str]]:
        _delete_abandoned(Path(self.path(path)))
        folders, files = super().listdir(path)
        return folders, [name for name in files if not name.startswith(PARTIAL)]


def _delete_abandoned(folder: Path) -> None:
    """Delete what killed writers left, unless a live one holds the folder's lock."""
    with suppress(OSError), _descriptor(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        for path in folder.glob(f"{PARTIAL}*"):
            path.unlink()


@contextmanager
def _descriptor(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
