from celery import shared_task

from lms.sync.runner import sync_due


@shared_task
def sync_courses() -> None:
    sync_due()
