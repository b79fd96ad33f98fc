"""The uploads' storage, which may be a folder or an S3 bucket."""

from collections.abc import Callable
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

# Stores content under a path, and returns the path that it got.
FileWriter = Callable[[str, IO[bytes]], str]


def store_once(path: str, content: IO[bytes]) -> str:
    """Save content under a path named by its digest, unless that path already exists."""
    return path if default_storage.exists(path) else default_storage.save(path, File(content))


def storage_errors() -> tuple[type[Exception], ...]:
    """The errors that storage raises. Call it in `except`, so that boto loads only on failure."""
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    return OSError, Boto3Error, BotoCoreError, ClientError
