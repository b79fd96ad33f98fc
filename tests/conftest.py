"""One cast for every test: a student, a classmate, a mentor, an editor, ops and an outsider."""

import gc
from decimal import Decimal
from functools import cache as cache_results
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import settings as hypothesis_settings
from hypothesis.internal.conjecture import providers

from assistant.understand.intents.recognition import prepare_intents
from budgets.api import load_sdk
from courses.models import OPS_GROUP, Course, Enrolment, Role, User
from tests import tables
from tests.chat import Chat
from tests.courses.folders import write
from tests.provider import Provider
from tests.smtp import Inbox
from text.encoding.encoders import _Encoder, prepare_search_models
from transfer.imports.pipeline import import_course

COURSE_FOLDER = Path(__file__).parent / "course"
PASSWORD = "kopi-susu-gula-aren"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
# Or it would draw from the constants of whichever modules earlier tests happened to import.
providers._get_local_constants = lambda: providers._local_constants


def pytest_sessionstart(session):
    if session.config.option.quick:
        return
    # Outside any test, because a first download may take longer than a test is allowed.
    prepare_search_models()
    prepare_intents()
    load_sdk()
    # The real models run, but once for each text: most tests ask the same few questions.
    _Encoder._run = cache_results(_Encoder._run)
    # Or each test's client would first read the list of all static files.
    django_settings.WHITENOISE_AUTOREFRESH = True
    TransactionTestCase._fixture_teardown = lambda case: tables.empty()


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the collector needn't keep walking through it."""
    gc.freeze()


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread, for whichever test comes next."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What a tool finds, and who is let in, must not depend on how busy the machine is."""
    monkeypatch.setattr("pandu.web.admission.LONGEST_WAIT_SECONDS", 3600)
    monkeypatch.setattr("budgets.replay.limits.TIMEOUT_MS", 120_000)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Nothing here has to outlast a power cut."""
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            cursor.execute(f"ALTER SYSTEM SET {setting} = off")
        cursor.execute("SELECT pg_reload_conf()")


@pytest.fixture(scope="session")
def static_files():
    call_command("collectstatic", interactive=False, verbosity=0)


@pytest.fixture
def site(transactional_db, static_files, settings):
    """Turns run in threads of their own, which see only what was committed."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cache.clear()


@pytest.fixture(scope="session")
def imported(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        import_course(COURSE_FOLDER, "uji")
        tables.keep_copy()
        tables.empty()


@pytest.fixture
def course(imported, site):
    tables.restore_copy()
    return Course.objects.get(slug="uji")


def enrol(name, course, role=Role.STUDENT, cohort=None):
    user = User.objects.create_user(f"{name}@example.com", PASSWORD, name=f"Example {name}")
    Enrolment.objects.create(user=user, course=course, role=role, cohort=cohort)
    return user


@pytest.fixture
def student(course):
    return enrol("student", course)


@pytest.fixture
def classmate(course):
    return enrol("classmate", course)


@pytest.fixture
def mentor(course):
    return enrol("mentor", course, Role.MENTOR)


@pytest.fixture
def editor(course):
    return enrol("editor", course, Role.EDITOR)


@pytest.fixture
def ops(site):
    user = User.objects.create_user("ops@example.com", PASSWORD)
    user.groups.add(Group.objects.get_or_create(name=OPS_GROUP)[0])
    return user


@pytest.fixture
def outsider(site):
    """An editor, but of another course."""
    return enrol("outsider", Course.objects.create(slug="lain", title="Kursus Lain"), Role.EDITOR)


@pytest.fixture
def cohort(course):
    return course.cohorts.get()


@pytest.fixture
def inbox(settings):
    inbox = Inbox()
    inbox.server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    settings.PANDU_SMTP_URL = f"smtp://127.0.0.1:{inbox.port}"
    yield inbox
    inbox.server.stop()


@pytest.fixture
def chat(student, course):
    return Chat(student, course)


@pytest.fixture
def provider(settings, monkeypatch):
    # To every test the model is new, and its first reply would be held back.
    monkeypatch.setattr("budgets.gateway.attempt.HOLD_SECONDS", 0)
    with Provider() as server:
        settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = server.url, "sk-test-key"
        settings.PANDU_MODEL = "scripted"
        settings.PANDU_MODEL_PRICE = (Decimal("0.15"), Decimal("0.60"))
        yield server


@pytest.fixture
def load(db, tmp_path):
    """Change some files of a folder, and import it as the course "kecil"."""

    def load(files, **options):
        return import_course(write(tmp_path, files), "kecil", **options)

    return load
