"""Preflight checks for the commands that ask questions in a student's place."""

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from assistant.runtime.runner import warm_up
from courses.models import Course
from formats.base.errors import ImportRefused
from text.encoding.encoders import SearchModelError
from transfer.imports.targets import course_named


def course_or_error(slug: str) -> Course:
    try:
        course = course_named(slug)
    except ImportRefused as error:
        raise CommandError(error) from None
    if not course.is_published:
        raise CommandError(_("The course “%(slug)s” is not published.") % {"slug": slug})
    if not course.has_assistant:
        raise CommandError(_("This course has no assistant."))
    return course


def warm_up_or_error() -> None:
    try:
        warm_up()
    except SearchModelError as error:
        raise CommandError(error) from None
