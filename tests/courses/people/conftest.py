import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client

from courses.models import Course, User

NEW_PASSWORD = "es-teh-manis-dingin"
ENROLMENTS = "/admin/courses/enrolment/"


@pytest.fixture
def course(site):
    """No lessons, which makes it quicker."""
    return Course.objects.create(slug="uji", title="Kursus <Uji> & Coba", language="en")


@pytest.fixture
def later(cohort):
    return cohort.course.cohorts.create(name="Cohort 2", starts_on=cohort.date_of(30))


@pytest.fixture
def owner(site):
    return User.objects.create_superuser("owner@example.com", NEW_PASSWORD)


def browser_of(user=None, **options):
    client = Client(headers={"Accept-Language": "en"}, **options)
    if user:
        client.force_login(user)
    return client


def link_in(text):
    found = re.search(r"http\S+/password/set/[^/]+/", text)
    return found and urlsplit(found[0]).path


def set_password(link, password=NEW_PASSWORD, client=None):
    return (client or browser_of()).post(link, {"password": password, "again": password})


def act(staff, action, enrolments, **more):
    chosen = [each.pk for each in enrolments]
    data = {"action": action, "_selected_action": chosen, **more}
    return browser_of(staff).post(ENROLMENTS, data, follow=True)


def at_once(work, arguments):
    barrier = Barrier(len(arguments))

    def run(argument):
        barrier.wait()
        try:
            return work(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))
