from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from common.task_queue import queue_on_commit
from courses.models import Upload, UploadState
from courses.models.upload import OPEN
from transfer.uploads import files
from transfer.uploads.leases import MOST_AT_ONCE
from transfer.uploads.worker import process_upload

UNDECIDED_FOR = timedelta(days=7)
REPORTS_KEPT_FOR = timedelta(days=90)


@shared_task
def run_upload(pk: int) -> None:
    if process_upload(pk):
        sweep_uploads()


@shared_task
def sweep_uploads() -> None:
    """Catch up after a lost task or a killed worker, and start those that had to wait."""
    for pk in Upload.objects.waiting().order_by("pk").values_list("pk", flat=True)[:MOST_AT_ONCE]:
        queue_on_commit(run_upload, pk)


@shared_task
def forget_uploads() -> None:
    now = timezone.now()
    undecided = Upload.objects.filter(state=UploadState.READY, created_at__lt=now - UNDECIDED_FOR)
    undecided.update(state=UploadState.DISCARDED, report={})
    Upload.objects.filter(created_at__lt=now - REPORTS_KEPT_FOR).exclude(state__in=OPEN).delete()
    files.delete_unclaimed()
