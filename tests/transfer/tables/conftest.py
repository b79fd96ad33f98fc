import io

import pytest
from django.core.management import call_command

from courses.models import Course, Role
from tests.conftest import enrol


@pytest.fixture
def course(db, settings):
    """Tables need no lessons, and so no transaction that is committed."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return Course.objects.create(slug="uji", title="Kursus Uji")


@pytest.fixture
def outsider(course):
    return enrol("outsider", Course.objects.create(slug="lain", title="Kursus Lain"), Role.EDITOR)


@pytest.fixture
def run(course, tmp_path):
    """Run a command on a file, and return what it printed."""

    def run(command, content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content)
        output = io.StringIO()
        call_command(command, tmp_path / name, stdout=output, **{"course": "uji", **options})
        return output.getvalue()

    return run
