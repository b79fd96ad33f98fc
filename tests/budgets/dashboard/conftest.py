import pytest
import time_machine
from django.contrib.auth.models import Group
from django.test import Client

from courses.models import OPS_GROUP, Course, User
from tests.budgets.dashboard.rows import NOW


@pytest.fixture
def clock():
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


@pytest.fixture
def iklan(db, clock):
    """A course with no lessons, for tests that write their own rows."""
    return Course.objects.create(slug="iklan", title="Kursus Iklan")


@pytest.fixture
def lain(db, clock):
    return Course.objects.create(slug="lain", title="Kursus Lain")


@pytest.fixture
def desk(iklan, static_files):
    """The browser of someone in ops."""
    user = User.objects.create_user("desk@example.com")
    user.groups.add(Group.objects.get_or_create(name=OPS_GROUP)[0])
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client
