import pytest

from tests.courses.assignments.samples import make_assignment


@pytest.fixture
def assignment(course, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return make_assignment(course)
