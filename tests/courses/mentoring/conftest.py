import pytest
from django.test import Client

from tests.courses.mentoring.planning import make_slot


@pytest.fixture
def slot(cohort, mentor):
    return make_slot(cohort, mentor)


@pytest.fixture
def live_class(cohort, mentor):
    return make_slot(cohort, mentor, capacity=None, title="Kelas langsung")


@pytest.fixture
def client_of(site):
    def sign_in(user):
        client = Client(headers={"accept-language": "en"})
        client.force_login(user)
        return client

    return sign_in
