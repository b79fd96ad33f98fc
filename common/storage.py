"""The uploads' storage, which may be a folder or an S3 bucket."""

import errno
import hashlib
import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

# Stores content under a path, and returns the path that it got.
FileWriter = Callable[[str, IO[bytes]], str]

# A larger file is judged by its size, since reading it may mean fetching it from S3.
LARGEST_COMPARED = 10 * 2**20
# The start of a file's SHA-256: all of its name, or the end of an unsaved picture's.
_DIGEST = re.compile(
    r"^(?:attachments|pictures|school|submissions/\d+)/([0-9a-f]{32})|^unsaved/.*-([0-9a-f]{8})\."
)


class DamagedFile(FileNotFoundError):
    """A stored file isn't what its name or its row says, so it counts as missing."""


def store_once(path: str, content: IO[bytes]) -> str:
    """Save content under a path named by its digest, unless it is already there, and whole."""
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    if default_storage.exists(path) and is_whole(path, size):
        return path
    return default_storage.save(path, File(content))


def is_whole(path: str, size: int | None = None) -> bool:
    try:
        if size is not None and size > LARGEST_COMPARED:
            return default_storage.size(path) == size
        open_whole(path, size).close()
    except FileNotFoundError:
        return False
    return True


def open_whole(path: str, size: int | None = None) -> "File[Any]":
    """Open a stored file, checked against its size and its name. Raises `FileNotFoundError`."""
    with ExitStack() as cleanup:
        file = cleanup.enter_context(default_storage.open(path))
        is_large = size is not None and size > LARGEST_COMPARED
        if size not in (None, file.size) or not (is_large or _fits_name(path, file)):
            raise DamagedFile(errno.EIO, _("the stored file is damaged"))
        cleanup.pop_all()
    return file


def _fits_name(path: str, file: "File[Any]") -> bool:
    if not (named := _DIGEST.search(path)):
        return True
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest().startswith(named[1] or named[2])


def storage_errors() -> tuple[type[Exception], ...]:
    """The errors that storage raises. Call it in `except`, so that boto loads only on failure."""
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    return OSError, Boto3Error, BotoCoreError, ClientError


def is_disk_full(error: Exception) -> bool:
    """Whether the disk of the uploads, or that of PostgreSQL, has no room."""
    is_database_full = getattr(error.__cause__, "sqlstate", None) == "53100"
    return is_database_full or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)


def not_stored_message(error: Exception) -> str:
    """Tell someone why what they sent could not be stored, without the server's paths."""
    if is_disk_full(error):
        return _("Not saved: the server’s disk is full. Try again once room has been made.")
    text = _("Not saved: the server could not store a file (%(cause)s). Try again later.")
    return text % {"cause": getattr(error, "strerror", None) or error}
