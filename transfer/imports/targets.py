"""The course and cohort that an import goes to."""

from django.db import connection
from django.utils.translation import gettext as _

from courses.models import Cohort, Course
from formats.base.errors import ImportRefused
from text.clean import clean


def course_named(slug: str) -> Course:
    if course := Course.objects.filter(slug=clean(slug)).first():
        return course
    raise no_such_course(slug)


def no_such_course(slug: str) -> ImportRefused:
    problem = _("There is no course “%(slug)s”. Create it with import_course.")
    return ImportRefused(problem % {"slug": clean(slug)})


def cohort_named(course: Course, name: str | None) -> Cohort:
    """Find a cohort by its name, or the newest if there is no name."""
    cohorts = list(course.cohorts.all())
    if name is None and cohorts:
        return cohorts[0]
    wanted = clean(name or "").strip()
    alike = [cohort for cohort in cohorts if cohort.name.casefold() == wanted.casefold()]
    if alike:
        return min(alike, key=lambda cohort: cohort.name != wanted)
    problem = _("The course has no cohort “%(name)s”. Its cohorts are: %(names)s.")
    raise ImportRefused(problem % {"name": wanted, "names": ", ".join(map(str, cohorts))})


def wait_for_other_imports(slug: str) -> None:
    """Lock the course's imports until the transaction ends, so two at once duplicate nothing."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"import {slug}"])
