"""The backup file: a ZIP archive with a manifest that gives the checksum of everything in it."""

import hashlib
import json
import lzma
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from pandu.backups.errors import BackupError
from pandu.release import release

# Raise it when an earlier release would misread the file, and go on reading every earlier one.
FORMAT = 1
MANIFEST = "pandu-backup.json"
MANIFEST_BYTES = 256 * 2**20
CHUNK_BYTES = 2**20
DRAFT_SUFFIX = ".unfinished"

# What `zipfile`, `json` and pydantic raise, depending on which bytes are wrong.
_READ_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class Trigger(StrEnum):
    COMMAND = "command"
    NIGHT = "night"
    UPGRADE = "upgrade"


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    # By column, the last number that its sequence gave out.
    sequences: dict[str, int]
    sha256: str

    @property
    def member(self) -> str:
        return f"tables/{self.name}"


@dataclass(frozen=True)
class Upload:
    name: str
    sha256: str

    @property
    def member(self) -> str:
        return f"uploads/{self.name}"


@dataclass(frozen=True)
class Manifest:
    format: int
    release: str
    trigger: Trigger
    made_at: datetime
    # Tells whether a site has the same secret key, without giving the key away.
    key_check: str
    migrations: list[tuple[str, str]]
    tables: list[Table]
    uploads: list[Upload]
    # Where the site keeps its record of what happens after a backup.
    journal_folder: str = ""


_MANIFEST = TypeAdapter(Manifest)


@contextmanager
def create_archive(path: Path) -> Iterator[ZipFile]:
    """Open a new archive, which gets its name only once it is whole and on the disk."""
    descriptor, name = tempfile.mkstemp(DRAFT_SUFFIX, ".pandu-", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def add_member(archive: ZipFile, member: str, chunks: Iterable[bytes | memoryview]) -> str:
    """Write a member to the archive, and return its checksum."""
    digest = hashlib.sha256()
    with archive.open(member, "w", force_zip64=True) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()


def add_manifest(archive: ZipFile, manifest: Manifest) -> None:
    add_member(archive, MANIFEST, [_MANIFEST.dump_json(manifest, indent=1)])


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _READ_ERRORS:
        return False


@contextmanager
def open_archive(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open an archive, after checking every member against the manifest."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive, path)
            _verify(archive, manifest)
        except (*_READ_ERRORS, KeyError) as error:
            raise BackupError(
                _("%(file)s is damaged, or is not a Pandu backup. Nothing was changed."), file=path
            ) from error
        yield archive, manifest


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK_BYTES), b"")


def checksum(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks_of(file):
        digest.update(chunk)
    return digest.hexdigest()


def too_new_error(path: Path, made_by: str) -> BackupError:
    return BackupError(
        _(
            "%(file)s was made by Pandu %(made_by)s, and is too new for this one (%(release)s). "
            "Upgrade Pandu, then restore it."
        ),
        file=path,
        made_by=made_by,
        release=release(),
    )


def _read_manifest(archive: ZipFile, path: Path) -> Manifest:
    if archive.getinfo(MANIFEST).file_size > MANIFEST_BYTES:
        raise ValueError("The manifest is too long")
    fields = json.loads(archive.read(MANIFEST))
    match fields:
        case {"format": int(number), "release": str(made_by)} if number > FORMAT:
            raise too_new_error(path, made_by)
    return _MANIFEST.validate_python(fields)


def _verify(archive: ZipFile, manifest: Manifest) -> None:
    for upload in manifest.uploads:
        if {"", ".", ".."} & set(upload.name.split("/")):
            raise ValueError(f"{upload.name} is not inside the uploads")
    parts: list[Table | Upload] = [*manifest.tables, *manifest.uploads]
    for part in parts:
        with archive.open(part.member) as file:
            if checksum(file) != part.sha256:
                raise ValueError(f"{part.member} has another checksum")


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
