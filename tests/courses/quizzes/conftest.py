import pytest

from tests.courses.quizzes.samples import Taker


@pytest.fixture
def ads(course):
    return course.modules.get(key="01-iklan")


@pytest.fixture
def taker(student):
    return Taker(student)
