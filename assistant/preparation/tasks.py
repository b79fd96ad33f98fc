from celery import shared_task

from assistant.preparation.runner import prepare_due

# Until just before the next sweep.
SECONDS = 55


@shared_task
def prepare_courses() -> None:
    prepare_due(SECONDS)
