"""Students' files in storage. Each has a folder, which changes only while their account is locked.

A file is named by its digest, so an upload that is sent again, or kept for the next try, is stored
once.
"""

import hashlib
import io
import logging
from contextlib import suppress
from functools import partial
from typing import Any

from celery import shared_task
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from common.storage import store_once
from courses.models import SubmissionFile, User

logger = logging.getLogger(__name__)

FOLDER = "submissions"


def path_for(student: User, content: bytes) -> str:
    return _folder(student.pk) + hashlib.sha256(content).hexdigest()[:32]


def store_file(student: User, content: bytes) -> str:
    """Store a file, in the transaction that locks the student and adds its row."""
    return store_once(path_for(student, content), io.BytesIO(content))


def keep_files() -> None:
    """Let no student's file be deleted until this transaction ends, as a backup needs."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [FOLDER])


@transaction.atomic
def delete_unclaimed_files(student_id: int) -> bool:
    """Delete a student's stored files that no row names. False if that can't be done now."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(hashtext(%s))", [FOLDER])
        if cursor.fetchone() != (True,):
            return False
    User.objects.select_for_update(no_key=True).filter(pk=student_id).first()
    rows = SubmissionFile.objects.filter(submission__user=student_id)
    claimed, folder = set(rows.values_list("file", flat=True)), _folder(student_id)
    try:
        for name in default_storage.listdir(folder)[1]:
            if folder + name not in claimed:
                default_storage.delete(folder + name)
    except FileNotFoundError:
        pass
    except OSError:
        logger.exception("A student's files could not be deleted")
        return False
    return True


@shared_task
def sweep_files() -> None:
    """Delete the files that a backup, a rollback or an outage of storage has left behind."""
    with suppress(FileNotFoundError):
        for name in filter(str.isdecimal, default_storage.listdir(FOLDER)[0]):
            delete_unclaimed_files(int(name))


@receiver(post_delete, sender=SubmissionFile)
def _delete_with_row(instance: SubmissionFile, **details: Any) -> None:
    """A signal, since rows also go by cascade: with their account, assignment or course."""
    student_id = int(str(instance.file.name).split("/")[1])
    transaction.on_commit(partial(delete_unclaimed_files, student_id), robust=True)


def _folder(student_id: int) -> str:
    return f"{FOLDER}/{student_id}/"
