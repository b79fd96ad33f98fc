"""Uploads out and in, through the storage API, since they may be on S3."""

from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext_lazy as _

from pandu.backups import archive
from pandu.backups.archive import Upload
from pandu.backups.errors import BackupError


def names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    # On S3, a folder made in a console is an object named after it.
    yield from (folder + name for name in sorted(files) if name not in ("", "."))
    for name in sorted(folders):
        yield from names(f"{folder}{name}/")


def dump(into: ZipFile) -> Iterator[Upload]:
    for name in names():
        try:
            file = default_storage.open(name)
        except FileNotFoundError:
            continue  # deleted since the listing; the caller looks whether a row needed it
        with file:
            yield Upload(name, archive.add(into, f"uploads/{name}", archive.chunks_of(file)))


def lacking(uploads: list[Upload]) -> list[Upload]:
    """A bucket may outlive its database, so a file that is already there and equal is no fault."""
    present = set(names())
    for each in uploads:
        if each.name in present:
            with default_storage.open(each.name) as file:
                if archive.checksum(file) != each.sha256:
                    raise BackupError(
                        _(
                            "This site's uploads already hold another %(name)s. Move it away, "
                            "or restore into an empty site. Nothing was changed."
                        ),
                        name=each.name,
                    )
    return [each for each in uploads if each.name not in present]


@contextmanager
def loaded(uploads: list[Upload], source: ZipFile) -> Iterator[None]:
    """They are taken away again unless the block ends well."""
    begun = []
    try:
        for each in uploads:
            begun.append(each.name)
            begun[-1] = _save(each, source)
            if begun[-1] != each.name:
                raise FileExistsError(each.name)
        yield
    except BaseException:
        for name in begun:
            default_storage.delete(name)
        raise


def _save(upload: Upload, source: ZipFile) -> str:
    with source.open(upload.member) as member:
        file = File(member, upload.name)
        file.size = source.getinfo(upload.member).file_size
        return default_storage.save(upload.name, file)
