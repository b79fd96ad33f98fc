from celery import shared_task

from courses.models import Lesson
from courses.search import indexer


@shared_task
def embed_lesson(lesson_id: int) -> None:
    indexer.embed_pending(Lesson.pages.filter(pk=lesson_id))


@shared_task
def sweep_index() -> None:
    """Catch up after a lost task, an upgrade or a change of embedding model."""
    indexer.reindex_outdated()
    indexer.embed_pending(Lesson.pages.all())
