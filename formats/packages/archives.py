"""Unpack a ZIP or a gzipped tar, a piece at a time and within limits.

Members are written under numbers, so no name in an archive decides where anything goes.
"""

import gzip
import re
import stat
import struct
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, skipped_note
from formats.base.progress import Progress
from formats.base.signatures import Signature, signature_of
from text.clean import clean

MB = 1024 * 1024
MAX_BYTES = 2048 * MB
MAX_UNPACKED_BYTES = 4096 * MB
# Beyond this size, an archive may unpack to at most so many times its own.
FREE_BYTES, MAX_RATIO = 256 * MB, 100
MAX_MEMBERS = 100_000
MAX_DEPTH = 32
MAX_NAME = 1024
MAX_SECONDS = 30 * 60

_JUNK = re.compile(r"(?:^|/)(?:__MACOSX/|\._|\.DS_Store$|\.git/|Thumbs\.db$|desktop\.ini$)")
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_LARGEST_LISTING = 32 * MB
# What the libraries raise on a damaged archive.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, struct.error),
    *(EOFError, ValueError, IndexError, NotImplementedError, OverflowError, RecursionError),
)


@dataclass(frozen=True)
class Deadline:
    progress: Progress = field(default_factory=Progress)
    start: float = field(default_factory=time.monotonic)

    def check(self, steps: int = 0) -> None:
        # Whoever waits may have stopped the import.
        self.progress.advance(steps)
        if time.monotonic() - self.start > MAX_SECONDS:
            problem = _("Reading it takes longer than %(count)d minutes. Export it in parts.")
            raise ImportRefused(problem % {"count": MAX_SECONDS // 60})


@dataclass
class Archive:
    # Where each member now lies, by its name.
    files: dict[str, Path]
    notes: list[str]

    def find(self, name: str) -> str | None:
        """Find a member's name in any case, since a manifest from Windows may differ in that."""
        return name if name in self.files else self._folded.get(clean(name).casefold())

    def without_wrapper(self) -> "Archive":
        """The archive without the one folder that holds everything, if there is such a folder."""
        tops = {name.partition("/")[:2] for name in self.files if not name.startswith(".")}
        if len(tops) != 1 or not (top := "".join(tops.pop())).endswith("/"):
            return self
        inside = {n.removeprefix(top): path for n, path in self.files.items() if n.startswith(top)}
        return Archive(inside, self.notes)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.files}


@dataclass(frozen=True)
class _Member:
    name: str
    is_folder: bool
    is_ordinary: bool
    open: Callable[[], Any]


def unpack(path: Path, target: Path, deadline: Deadline) -> Archive:
    """Unpack an archive into `target`. Raises `ImportRefused`, or `OSError` if the disk fails."""
    archive, quota = Archive({}, []), _Quota(path.stat().st_size)
    target.mkdir()
    with path.open("rb") as file:
        members = _tar_members if signature_of(file.peek(2)) is Signature.GZIP else _zip_members
        try:
            for number, member in enumerate(members(file, quota)):
                deadline.check()
                if name := _name_to_keep(member, archive):
                    archive.files[name] = target / str(number)
                    with member.open() as content, archive.files[name].open("xb") as copy:
                        copyfileobj(content, copy, MB)
        except DAMAGE:
            raise damaged_archive_error() from None
    return archive


def damaged_archive_error() -> ImportRefused:
    return ImportRefused(_("The archive is damaged or cut short. Download or export it again."))


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    bounded: Any = _BoundedFile(file, _LARGEST_LISTING)
    return zipfile.ZipFile(bounded)


def _name_to_keep(member: _Member, archive: Archive) -> str:
    name = clean(member.name).replace("\\", "/").replace("\n", " ")
    if member.is_folder or name.endswith("/") or _JUNK.search(name):
        return ""
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if len(parts) > MAX_DEPTH or len(name) > MAX_NAME:
        problem = _(
            "A path in it is more than %(depth)d folders deep or %(length)d characters long."
        )
        raise ImportRefused(problem % {"depth": MAX_DEPTH, "length": MAX_NAME})
    if _OUTSIDE.search(name) or not member.is_ordinary:
        archive.notes.append(skipped_note(name, _("It is not an ordinary file inside the folder.")))
        return ""
    if (name := "/".join(parts)) in archive.files:
        note = _("%(file)s is in the archive twice. The later one is read.")
        archive.notes.append(note % {"file": name})
    return name


class _Quota:
    def __init__(self, packed: int) -> None:
        if packed > MAX_BYTES:
            raise ImportRefused(_("The archive is larger than %(count)d MB.") % _in_mb(MAX_BYTES))
        self.most = min(MAX_UNPACKED_BYTES, max(FREE_BYTES, packed * MAX_RATIO))
        self.size = self.members = 0

    def take(self, size: int, members: int = 1) -> None:
        self.size, self.members = self.size + size, self.members + members
        if size < 0:
            raise damaged_archive_error()
        if self.members > MAX_MEMBERS:
            raise _too_many()
        if self.size > self.most:
            problem = _(
                "It unpacks to more than %(count)d MB, the most for an archive of its size."
            )
            raise ImportRefused(problem % _in_mb(self.most))


def _in_mb(size: int) -> dict[str, int]:
    return {"count": size // MB}


def _too_many() -> ImportRefused:
    problem = _("The archive lists more than %(count)d files, or its list of them is too long.")
    return ImportRefused(problem % {"count": MAX_MEMBERS})


class _BoundedFile:
    """A file that caps each read. Both libraries load a listing at whatever length it claims."""

    def __init__(self, file: Any, most: int) -> None:
        self._file, self._most = file, most

    def read(self, size: int = -1) -> Any:
        if size > self._most:
            raise _too_many()
        return self._file.read(size if size >= 0 else self._most)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _zip_members(file: IO[bytes], quota: _Quota) -> Iterator[_Member]:
    with open_zip(file) as archive:
        for info in archive.infolist():
            # The library stops at the stated size, so it can be trusted.
            quota.take(info.file_size)
            check_zip_member(info)
        for info in archive.infolist():
            is_ordinary = stat.S_IFMT(info.external_attr >> 16) in (0, stat.S_IFREG)
            opener = partial(archive.open, info)
            is_folder = info.filename.endswith("/")
            yield _Member(_zip_name(info), is_folder, is_ordinary, opener)


def check_zip_member(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED:
        raise ImportRefused(_("The archive is encrypted. Make it again without a password."))
    if member.header_offset < 0:
        raise damaged_archive_error()
    # Python unpacks the others whole in memory, or not at all.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ImportRefused(_("Its compression is not supported. Make an ordinary ZIP (Deflate)."))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Decode a member's name. macOS writes UTF-8 unflagged, and Windows ZIP's old code page."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _tar_members(file: IO[bytes], quota: _Quota) -> Iterator[_Member]:
    with gzip.open(file) as stream:
        if stream.read(512)[257:262] != b"ustar":
            raise ImportRefused(_("It is one gzipped file, not an archive. Unpack it first."))
        stream.seek(0)
        bounded: Any = _BoundedFile(stream, 2 * MB)
        with tarfile.open(fileobj=bounded, mode="r:") as archive:
            while each := archive.next():
                quota.take(each.size)
                quota.take(max(0, each.offset_data - each.offset), members=0)
                archive.members.clear()  # type: ignore[attr-defined]
                opener = partial(archive.extractfile, each)
                yield _Member(each.name, each.isdir(), each.isreg(), opener)
        # The library takes a broken header for the end, and gzip checks its sum only at its own.
        while rest := stream.read(MB):
            quota.take(len(rest), members=0)
            if rest.strip(b"\0"):
                raise damaged_archive_error()
