from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from botocore.exceptions import BotoCoreError, ClientError
from django.db import DatabaseError
from django_stubs_ext import StrOrPromise

from pandu.console import SetupError
from pandu.database import first_line


class BackupError(SetupError):
    """A failed backup or restore. It is translated late, so an alert can give each language."""

    def __init__(self, message: StrOrPromise, **values: object) -> None:
        self._message, self._values = message, values

    def __str__(self) -> str:
        return str(self._message) % self._values


@contextmanager
def explain_errors(message: StrOrPromise, **values: object) -> Iterator[None]:
    """Give a fault of the disk, the database or S3 as the `reason` in `message`."""
    try:
        yield
    except (OSError, psycopg.Error, DatabaseError, BotoCoreError, ClientError) as error:
        raise BackupError(message, reason=first_line(error), **values) from error
