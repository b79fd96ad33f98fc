import pytest
from django.test import Client

from courses.models import Course, Enrolment, Role, User


@pytest.fixture
def visit(db, static_files):
    """A signed-in browser. Unlike the shared cast, it needs no transaction to be committed."""

    def visit(role=Role.STUDENT, slug="kecil"):
        course = Course.objects.get_or_create(slug=slug, defaults={"title": slug})[0]
        user = User.objects.create_user(f"{role}@{slug}.example.com")
        Enrolment.objects.create(user=user, course=course, role=role)
        client = Client(headers={"Accept-Language": "en"})
        client.force_login(user)
        client.user = user
        return client

    return visit
