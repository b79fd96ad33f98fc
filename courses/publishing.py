"""Turn a lesson's draft into what students read, and take it back."""

from django.db import transaction
from django.db.models import Max

from courses.models import Lesson, LessonVersion, User
from courses.search.indexing import cut_lesson


@transaction.atomic
def publish(lesson: Lesson, author: User | None = None) -> bool:
    """Publish the saved draft, and say whether students now read something else.

    The words are searchable at once. The caller sees to the vectors, which take longer.
    """
    current = Lesson.pages.select_for_update(no_key=True).get(pk=lesson.pk).published
    if current and (current.title, current.body) == (lesson.title, lesson.body):
        lesson.published = current
        return False
    latest = lesson.versions.aggregate(number=Max("number", default=0))["number"]
    lesson.published = LessonVersion.objects.create(
        lesson=lesson, number=latest + 1, title=lesson.title, body=lesson.body, author=author
    )
    lesson.save(update_fields=["published"])
    cut_lesson(lesson)
    return True


@transaction.atomic
def unpublish(lesson: Lesson) -> None:
    lesson.published = None
    lesson.save(update_fields=["published"])
    cut_lesson(lesson)
