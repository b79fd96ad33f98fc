"""When students last did anything in a course."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, time

from django.db.models import Max, Q
from django.db.models.functions import Greatest

from courses.models import Attempt, Booking, Course, LessonProgress, ReviewItem, Submission

# Given a course and users, it gives the ids of those who were active, with their latest time.
ActivitySource = Callable[[Course, Collection[int]], Iterable[tuple[int, datetime]]]

_sources: list[ActivitySource] = []


def register_activity_source(source: ActivitySource) -> None:
    """Add a way of being active that a higher layer keeps. It should make one query."""
    _sources.append(source)


def last_active(course: Course, users: Collection[int]) -> dict[int, datetime]:
    found = [pair for source in (_studies, _reviews, *_sources) for pair in source(course, users)]
    return dict(sorted(found))


def _studies(course: Course, users: Collection[int]) -> Iterable[tuple[int, datetime]]:
    lessons = LessonProgress.objects.filter(user__in=users, lesson__course=course)
    attempts = Attempt.objects.filter(user__in=users, quiz__course=course)
    work = Submission.objects.filter(user__in=users, assignment__course=course)
    bookings = Booking.objects.filter(student__in=users, slot__cohort__course=course).order_by()
    return [
        *lessons.values_list("user").annotate(at=Max("opened_at")),
        *attempts.values_list("user").annotate(at=Max("started_at")),
        *work.values_list("user").annotate(at=Max(Greatest("saved_at", "submitted_at"))),
        *bookings.values_list("student").annotate(at=Max("booked_at")),
    ]


def _reviews(course: Course, users: Collection[int]) -> Iterable[tuple[int, datetime]]:
    here = Q(card__lesson__course=course) | Q(question__quiz__course=course)
    items = ReviewItem.objects.filter(here | Q(lesson__course=course), user__in=users)
    days = items.values_list("user").annotate(day=Max("answered_on"))
    return [(user, datetime.combine(day, time(12), course.zone)) for user, day in days]
