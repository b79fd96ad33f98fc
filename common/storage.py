"""The uploads' storage, which may be a folder or an S3 bucket."""

from collections.abc import Callable
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

# Stores content under a path, and returns the path that it got.
FileWriter = Callable[[str, IO[bytes]], str]


def store_once(path: str, content: IO[bytes]) -> str:
    """For a path that is named by the content."""
    return path if default_storage.exists(path) else default_storage.save(path, File(content))


def storage_errors() -> tuple[type[Exception], ...]:
    """Call it in the `except` clause, so that S3's libraries load only once something fails."""
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    return OSError, Boto3Error, BotoCoreError, ClientError
