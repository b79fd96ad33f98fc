"""Leases, by which one worker at a time has an upload for as long as it renews its lease."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from courses.models import Course, Upload, UploadState
from formats.base.progress import Progress, Stage
from transfer.imports.report_text import Json

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
BEAT_SECONDS = 1
# The worker's other threads stay free for summaries and mail.
MOST_AT_ONCE = 2


class LeaseLost(Exception):
    """The editor stopped the upload, or another worker has taken it over."""


class PreviewOutdated(Exception):
    """Publishing would take something from students that the preview did not name."""

    def __init__(self, report: Json) -> None:
        self.report = report


@transaction.atomic
def claim_upload(pk: int) -> Upload | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('uploads'))")
    if Upload.objects.leased().count() >= MOST_AT_ONCE:
        return None
    lease = uuid4()
    Upload.objects.waiting().filter(pk=pk).update(
        lease=lease, leased_until=timezone.now() + LEASE, tries=F("tries") + 1
    )
    return Upload.objects.filter(pk=pk, lease=lease).select_related("course").first()


class Lease(Progress):
    def __init__(self, upload: Upload) -> None:
        self._row = Upload.objects.filter(pk=upload.pk, lease=upload.lease)
        self._is_publishing = upload.state == UploadState.PUBLISHING
        self._progress = Stage.READING, 0, 0
        self._is_lost = False
        self._previewed = set(upload.report.get("withdrawn", []))

    def begin(self, stage: Stage, total: int = 0) -> None:
        self._progress = stage, 0, total
        self.advance(0)

    def advance(self, steps: int = 1) -> None:
        if self._is_lost:
            raise LeaseLost
        stage, done, total = self._progress
        self._progress = stage, done + steps, total

    def finish(self, course: Course | None, report: Json) -> None:
        """Mark the upload as published, in the same transaction as the course."""
        if self._is_publishing:
            if not self._previewed.issuperset(report.get("withdrawn", [])):
                raise PreviewOutdated(report)
            self.end(UploadState.PUBLISHED, course=course, report=report)

    def end(self, state: UploadState, **fields: Any) -> None:
        if not self._row.update(state=state, lease=None, leased_until=None, **fields):
            raise LeaseLost

    @contextmanager
    def keep_alive(self) -> Iterator[None]:
        """Renew the lease from a thread, whose own connection commits while the import's can't."""
        is_over = threading.Event()

        def keep() -> None:
            while not is_over.wait(BEAT_SECONDS):
                self._renew()

        thread = threading.Thread(target=keep, name="upload-lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def _renew(self) -> None:
        stage, done, total = self._progress
        try:
            self._is_lost = not self._row.update(
                leased_until=timezone.now() + LEASE, stage=stage, done=done, total=total
            )
        except DatabaseError as error:
            logger.warning("An import's lease could not be renewed: %s", error)
        finally:
            connection.close()
