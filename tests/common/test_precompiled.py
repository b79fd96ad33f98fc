from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from common.precompiled import precompiled
from courses.models import Enrolment, User


def test_it_is_built_once_and_answered_anew_in_any_thread(course, student, classmate):
    built = []

    @precompiled
    def enrolments(course_id, users, but):
        built.append(len(users))
        rows = Enrolment.objects.filter(course=course_id, user__in=users, is_suspended=False)
        return rows.exclude(user__email=but).select_related("user").order_by("user")

    def found(*users, but=""):
        return [row.user for row in enrolments(course.pk, tuple(user.pk for user in users), but)]

    def found_apart(user):
        try:
            return found(user)
        finally:
            connection.close()

    assert (found(student), found(classmate)) == ([student], [classmate])
    assert found(student, classmate, but=student.email) == [classmate]
    assert found(student, but="%s' OR true --") == [student]
    with ThreadPoolExecutor(4) as pool:
        people = [student, classmate] * 10
        assert list(pool.map(found_apart, people)) == [[each] for each in people]
    student.enrolments.update(is_suspended=True)
    assert found(student) == []
    assert built == [1, 2]


@pytest.mark.parametrize(
    "condition",
    [
        lambda name: Q(name=name.upper()),
        lambda name: Q(name__startswith=name),
        lambda name: Q(name=name, last_login__lt=timezone.now()),
    ],
)
def test_what_would_be_frozen_into_the_statement_is_refused(condition):
    with pytest.raises(TypeError, match="reads the clock, or alters"):
        precompiled(lambda name: User.objects.filter(condition(name)))("Example")
