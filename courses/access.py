"""Fetch what a user may access, or raise a 404 that doesn't reveal whether it exists."""

from django.http import Http404
from django.utils.translation import gettext as _

from courses.models import Cohort, Course, Lesson, User
from text.clean import clean


class NotAvailable(Http404):
    """A 404 whose message is meant for the person who asked."""


def course_for(user: User, slug: str) -> Course:
    if course := Course.objects.readable_by(user).filter(slug=clean(slug)).first():
        return course
    enrolments = user.reachable_enrolments.filter(course__slug=clean(slug))
    if enrolments.active().exists():
        raise NotAvailable(_("This course is not open at the moment."))
    if enrolments.exists():
        raise NotAvailable(_("Your access to this course is paused or has ended."))
    if user.is_launched:
        raise NotAvailable(_("You opened another course from your LMS. Open this one from there."))
    raise NotAvailable(_("You are not enrolled in this course, or it does not exist."))


def cohort_for(user: User, course: Course) -> Cohort:
    """The cohort whose dates and schedule a user sees: their own, or else the current one."""
    cohorts = course.cohorts.all()
    mentored = user.reachable_enrolments.active().values("cohort")
    return (
        cohorts.followed_by(user).first()
        or cohorts.filter(pk__in=mentored).first()
        or cohorts.current().get()
    )


def taught_cohort(user: User, pk: int) -> Cohort:
    if cohort := Cohort.objects.taught_by(user).select_related("course").filter(pk=pk).first():
        return cohort
    raise NotAvailable(_("You do not teach this cohort, or it does not exist."))


def lesson_for(user: User, course: Course, key: str) -> Lesson:
    lessons = Lesson.pages.readable_by(user).select_related("course", "module", "published")
    if lesson := lessons.filter(course=course, key=clean(key)).first():
        return lesson
    raise NotAvailable(_("This lesson is not open yet, or it is no longer in the course."))
