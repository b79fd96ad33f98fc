"""Uploads in a private bucket, behaving as they do on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from http import HTTPStatus
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from common.admission import current_ticket
from common.connections import release_connection

CLIENT = Config(
    connect_timeout=5,
    read_timeout=30,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=64,
    s3={"addressing_style": "path"},
    signature_version="s3v4",
    # Many S3-compatible servers refuse the checksums that boto3 adds by default.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


class BucketError(OSError):
    """The bucket can't be used. Its message names no file and no key."""


class PrivateBucket(S3Storage):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            client_config=CLIENT, file_overwrite=True, max_memory_size=8 * 2**20, **options
        )

    @cached_property
    def connection(self) -> Any:
        """The connection that all threads share. It is thread-safe, and each costs megabytes."""
        return super().connection

    def url(self, name: str | None, *args: Any, **kwargs: Any) -> str:
        raise ValueError("An upload has no address of its own: a view checks who may read it.")

    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        with _bucket_call():
            return super()._open(name, mode).open()  # downloads it, so that reading can't fail

    def _save(self, name: str, content: "File[Any]") -> str:
        with _bucket_call():
            return super()._save(name, content)

    def delete(self, name: str) -> None:
        with _bucket_call():
            super().delete(name)

    def exists(self, name: str) -> bool:
        with _bucket_call():
            return super().exists(name)

    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        with _bucket_call():
            return super().listdir(name)

    def size(self, name: str) -> int:
        with _bucket_call():
            return super().size(name)

    def get_modified_time(self, name: str) -> datetime:
        with _bucket_call():
            return super().get_modified_time(name)


@contextmanager
def _bucket_call() -> Iterator[None]:
    """Call the bucket, without a place in the queue, and raise what a disk would."""
    if current_ticket():
        release_connection()
    try:
        yield
    except ClientError as error:
        code = error.response["Error"].get("Code")
        if code in (str(HTTPStatus.NOT_FOUND.value), "NoSuchKey"):
            raise FileNotFoundError from error
        raise BucketError(f"PANDU_S3_URL: {code}") from error
    except (BotoCoreError, Boto3Error) as error:
        raise BucketError(f"PANDU_S3_URL: {type(error).__name__}") from error
