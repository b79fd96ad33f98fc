from celery import shared_task

from courses.models import Lesson
from courses.search import indexing


@shared_task
def embed_lesson(lesson_id: int) -> None:
    indexing.embed_pending(Lesson.pages.filter(pk=lesson_id))


@shared_task
def sweep_index() -> None:
    """Catch up after a lost task, an upgrade or a change of embedding model."""
    indexing.recut_outdated()
    indexing.embed_pending(Lesson.pages.all())
