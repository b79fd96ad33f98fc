import pytest

from tests.lms.platform import Lms


@pytest.fixture
def lms(site):
    with Lms() as server:
        yield server


@pytest.fixture
def platform(lms, course):
    return lms.add_by_hand(course)


@pytest.fixture
def teacher(lms, platform, course):
    """The client of a teacher who has linked their course."""
    return lms.link(course)
