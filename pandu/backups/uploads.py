"""Dump and load uploads through the storage API, since they may be on S3."""

from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext_lazy as _

from pandu.backups import archive
from pandu.backups.archive import Upload
from pandu.backups.errors import BackupError


def list_names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    # On S3, a folder made in a console is an object named after it.
    yield from (folder + name for name in sorted(files) if name not in ("", "."))
    for name in sorted(folders):
        yield from list_names(f"{folder}{name}/")


def dump(into: ZipFile) -> Iterator[Upload]:
    for name in list_names():
        try:
            file = default_storage.open(name)
        except FileNotFoundError:
            continue  # deleted since the listing; the caller looks whether a row needed it
        with file:
            yield Upload(name, archive.add_member(into, f"uploads/{name}", archive.chunks_of(file)))


def find_missing(uploads: list[Upload]) -> list[Upload]:
    """The uploads that storage lacks. Equal ones may be there: a bucket can outlive its site."""
    present = set(list_names())
    for upload in uploads:
        if upload.name in present:
            with default_storage.open(upload.name) as file:
                if archive.checksum(file) != upload.sha256:
                    raise BackupError(
                        _(
                            "This site's uploads already hold another %(name)s. Move it away, "
                            "or restore into an empty site. Nothing was changed."
                        ),
                        name=upload.name,
                    )
    return [upload for upload in uploads if upload.name not in present]


@contextmanager
def restore_files(uploads: list[Upload], source: ZipFile) -> Iterator[None]:
    """Restore uploads, and delete them again if the block raises."""
    saved = []
    try:
        for upload in uploads:
            saved.append(upload.name)
            _save(upload, source)
        yield
    except BaseException:
        for name in saved:
            default_storage.delete(name)
        raise


def _save(upload: Upload, source: ZipFile) -> None:
    with source.open(upload.member) as member:
        file = File(member, upload.name)
        file.size = source.getinfo(upload.member).file_size
        default_storage.save(upload.name, file)
