"""A small course that needs no import, and people whose work needs no commit."""

import pytest
from django.test import Client

from courses.models import Course, Enrolment, Role, User
from courses.publication import publish


@pytest.fixture(autouse=True)
def _site(db, static_files, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def course():
    return Course.objects.create(slug="kopi", title="Kursus Kopi")


@pytest.fixture
def module(course):
    return course.modules.create(key="dasar", title="Dasar Seduh", position=1)


@pytest.fixture
def lesson(module):
    lesson = module.lessons.create(
        course=module.course, key="dasar/air", title="Suhu Air", body="Air panas.\n", position=1
    )
    publish(lesson)
    return lesson


def sign_in(name, course=None, role=Role.EDITOR, **fields):
    user = User.objects.create_user(f"{name}@example.com", name=f"Example {name}", **fields)
    if course:
        Enrolment.objects.create(user=user, course=course, role=role)
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def editor(course):
    return sign_in("editor", course)


@pytest.fixture
def colleague(course):
    return sign_in("colleague", course)


@pytest.fixture
def student(course):
    return sign_in("student", course, Role.STUDENT)


@pytest.fixture
def outsider():
    return sign_in("outsider", Course.objects.create(slug="lain", title="Kursus Lain"))


@pytest.fixture
def owner():
    return sign_in("owner", is_superuser=True)
