"""Cards for the test course's lesson on ad metrics."""

from content.cards import CardContent
from courses.models import CardState, Lesson, LessonProgress, PracticeCard
from courses.publication import publish

KEY = "01-iklan/01-metrik"
ROAS = CardContent(
    "Seberapa sering ROAS dipantau?", "Setiap minggu", "Angka ini sebaiknya dipantau setiap minggu."
)
CPM = CardContent(
    "CPM itu biaya untuk apa?", "Seribu tayangan", "CPM adalah biaya untuk seribu tayangan iklan."
)


def metrics():
    return Lesson.objects.get(key=KEY)


def add_card(content, state=CardState.ACCEPTED, **fields):
    return PracticeCard.objects.create(lesson=metrics(), state=state, **vars(content) | fields)


def open_lesson(user):
    LessonProgress.objects.create(user=user, lesson=metrics())


def rewrite(old, new):
    lesson = metrics()
    lesson.body = lesson.body.replace(old, new)
    lesson.save()
    publish(lesson)
