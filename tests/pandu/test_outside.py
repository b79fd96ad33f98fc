"""The test run's own servers play the outside ones."""

import os
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest

from pandu.embedded.ports import free_port
from tests.pandu.terminal import assert_refused, shell

COUNT = shell("from courses.models import Course; print(Course.objects.count())")


@pytest.fixture
def outside():
    name = f"outside_{secrets.token_hex(4)}"
    server = urlsplit(os.environ["DATABASE_URL"])
    with psycopg.connect(server.geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'hunter2'")
        admin.execute(f"CREATE DATABASE {name} OWNER {name}")
        yield {
            "DATABASE_URL": server._replace(path=name).geturl(),
            "REDIS_URL": os.environ["REDIS_URL"],
        }
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        admin.execute(f"DROP ROLE {name}")


def test_outside_database_is_filled_if_empty_and_upgraded_only_on_request(terminal, outside):
    assert terminal.run(*COUNT, **outside).stdout == "0\n"
    assert not (terminal.home / "postgres").exists()
    assert not (terminal.home / "valkey").exists()

    database = {"DATABASE_URL": outside["DATABASE_URL"]}
    with psycopg.connect(outside["DATABASE_URL"]) as older:
        older.execute("DROP TABLE django_session")
        older.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert_refused(terminal.run(*COUNT, **database), "migrate")

    assert terminal.run("migrate", **database).returncode == 0
    assert terminal.run(*COUNT, **database).stdout == "0\n"
    assert (terminal.home / "valkey").exists()


def test_user_who_cannot_add_pgvector_is_told_who_can(terminal, outside):
    url = urlsplit(outside["DATABASE_URL"])
    owner = url._replace(netloc=f"{url.path[1:]}:hunter2@127.0.0.1:{url.port}").geturl()

    result = terminal.run("migrate", "-v0", **outside | {"DATABASE_URL": owner})

    assert_refused(result, "CREATE EXTENSION vector")


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/pandu"),
        ("DATABASE_URL", "postgres://me:hunter2/x@127.0.0.1:{closed}/pandu"),
        ("DATABASE_URL", "sqlite:///hunter2.sqlite3"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}/0"),
        ("REDIS_URL", "hunter2"),
    ],
)
def test_unusable_url_is_refused_without_showing_its_password(terminal, outside, variable, url):
    result = terminal.run(*COUNT, **outside | {variable: url.format(closed=free_port())})

    assert_refused(result, variable)
    assert "hunter2" not in result.stderr
