from datetime import timedelta

import time_machine
from django.utils import timezone

from courses.models import Lesson, User
from courses.search.material import material_of


def on_the_shelf(reader, course):
    return set(Lesson.pages.filter(material_of(reader, course).holds("published")))


def test_the_material_is_what_each_reader_may_read_at_that_moment(
    course, cohort, student, classmate, mentor, editor, outsider
):
    now = timezone.now()
    course.lessons.filter(pk=course.lessons.first().pk).update(release_at=now + timedelta(days=2))
    course.lessons.filter(pk=course.lessons.last().pk).update(release_day=400)
    classmate.enrolments.update(ends_at=now + timedelta(days=1))
    mentor.viewing_as = cohort
    owner = User.objects.create_superuser("owner@example.com", None)
    readers = [student, classmate, mentor, editor, outsider, owner, User.objects.preview_student()]
    seen = set()

    for days in (0, 3, 500):
        with time_machine.travel(now + timedelta(days=days)):
            for reader in readers:
                found = on_the_shelf(reader, course)
                assert found == set(Lesson.pages.readable_by(reader).filter(course=course))
                seen.add(len(found))

    assert len(seen) >= 4
