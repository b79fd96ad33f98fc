"""Fetch one thing for one person, or say that it isn't theirs without saying whether it exists."""

from django.http import Http404
from django.utils.translation import gettext as _

from courses.models import Course, Lesson, User
from courses.text.clean import clean


class NotAvailable(Http404):
    """A 404 whose message is meant for the person who asked."""


def course_for(user: User, slug: str) -> Course:
    if course := Course.objects.readable_by(user).filter(slug=clean(slug)).first():
        return course
    raise NotAvailable(_("You are not enrolled in this course, or it does not exist."))


def lesson_for(user: User, course: Course, key: str) -> Lesson:
    lessons = Lesson.objects.readable_by(user).select_related("course", "module", "published")
    if lesson := lessons.filter(course=course, key=clean(key)).first():
        return lesson
    raise NotAvailable(_("This lesson is not open yet, or it is no longer in the course."))
