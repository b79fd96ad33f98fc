import io

import pytest
from django.core.management import CommandError, call_command

from courses.models import Lesson, LessonVersion
from lms.models import FollowedCourse
from tests.lms.sync.canvas import Canvas
from tests.lms.sync.moodle import Moodle
from tests.lms.sync.server import STUDENT, TEACHER, Site


@pytest.fixture(autouse=True)
def _home(db, settings, tmp_path):
    settings.PANDU_HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


@pytest.fixture
def elsewhere():
    with Site() as site:
        yield site


@pytest.fixture
def moodle():
    with Moodle() as site:
        yield site


@pytest.fixture
def canvas(elsewhere):
    with Canvas(elsewhere) as site:
        yield site


@pytest.fixture
def sync(monkeypatch):
    """Run the command for the course "ikut", and give what it printed."""

    def sync(site=None, token="", **options):
        monkeypatch.setenv("PANDU_LMS_TOKEN", token)
        options |= {site.option: site.url, "id": "7"} if site else {}
        call_command(
            "sync_course", slug="ikut", verbosity=0, stdout=(out := io.StringIO()), **options
        )
        return out.getvalue()

    return sync


@pytest.fixture
def refused(sync, caplog):
    """Run a sync that must fail, change nothing and tell no token. Gives its message."""

    def state():
        settings = FollowedCourse.objects.values_list("url", "remote_id", "token")
        return published(), LessonVersion.objects.count(), list(settings)

    def refused(*args, **options):
        before = state()
        with pytest.raises(CommandError) as failure:
            sync(*args, **options)
        assert state() == before
        told = f"{failure.value} {caplog.text} {list(FollowedCourse.objects.values('error'))}"
        assert TEACHER not in told
        assert STUDENT not in told
        return str(failure.value)

    return refused


def published():
    lessons = Lesson.pages.filter(course__slug="ikut", published__isnull=False)
    return dict(lessons.values_list("key", "published__body"))


def readable(student):
    return set(Lesson.pages.readable_by(student).values_list("key", flat=True))
