import pytest

from budgets.gateway import calls, transport
from courses.models import Course
from tests.budgets.calling import Caller
from tests.provider import Provider


@pytest.fixture
def call(db, provider):
    return Caller(Course.objects.create(slug="hemat", title="Kursus Hemat"))


@pytest.fixture
def spare():
    """A second provider, which answers whatever it is asked."""
    with Provider() as server:
        server.always(lambda body: "Dari cadangan.")
        yield server


@pytest.fixture
def brisk(monkeypatch):
    """Shorter waits, so that tests of silence and retries don't take seconds."""
    monkeypatch.setattr(transport, "PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(calls, "FIRST_BACKOFF_SECONDS", 0.001)
