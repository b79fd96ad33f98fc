"""Turn a lesson's draft into what students read, and take it back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max

from courses.models import Lesson, LessonVersion, User
from courses.search.indexer import embed_pending, index_lesson


@transaction.atomic
def publish(lesson: Lesson, author: User | None = None) -> bool:
    """Publish the saved draft, and say whether students now read something else.

    The words are searchable at once. The caller makes or queues the vectors, which take longer.
    """
    current = Lesson.pages.select_for_update(no_key=True).get(pk=lesson.pk).published
    if current and (current.title, current.body) == (lesson.title, lesson.body):
        lesson.published = current
        return False
    latest = lesson.versions.aggregate(number=Max("number", default=0))["number"]
    lesson.published = LessonVersion.objects.create(
        lesson=lesson, number=latest + 1, title=lesson.title, body=lesson.body, author=author
    )
    lesson.is_archived = False
    lesson.save(update_fields=["published", "is_archived"])
    index_lesson(lesson)
    return True


@transaction.atomic
def republish(lesson: Lesson, version: LessonVersion) -> None:
    """Give students a version that they had before, and leave the draft as it is."""
    lesson.published = version
    lesson.save(update_fields=["published"])
    index_lesson(lesson)


@contextmanager
def as_if_published(lesson: Lesson) -> Iterator[None]:
    """Publish a draft for this connection alone, and roll back all that is written meanwhile."""
    with transaction.atomic():
        publish(Lesson.pages.get(pk=lesson.pk))
        embed_pending(Lesson.pages.filter(pk=lesson.pk))
        yield
        transaction.set_rollback(True)


@transaction.atomic
def unpublish(lesson: Lesson) -> None:
    lesson.published = None
    lesson.save(update_fields=["published"])
    index_lesson(lesson)
