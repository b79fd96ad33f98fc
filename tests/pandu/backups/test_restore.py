import json
import shutil
from zipfile import ZipFile

import psycopg
import pytest
from django.contrib.sessions.models import Session
from django.db.migrations.loader import MigrationLoader
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common.connections import redis_client
from courses.models import Lesson, User
from lms.models import ToolKey, Webhook
from pandu.backups import archive
from pandu.backups import restore as restoring
from pandu.backups.create import back_up
from pandu.backups.errors import BackupError
from pandu.backups.restore import restore
from pandu.embedded.leases import shared_server
from pandu.embedded.postgres import Postgres
from pandu.embedded.programs import server_programs
from tests import tables
from tests.pandu.backups.comparison import files, rows
from tests.pandu.terminal import assert_refused

QUESTION = "Apa itu ROAS?"


@pytest.fixture
def backup(student, uploads, tmp_path):
    back_up(tmp_path / "site.zip")
    return tmp_path / "site.zip"


@pytest.fixture
def emptied(backup, uploads):
    tables.empty()
    shutil.rmtree(uploads)


def rewritten(path, change):
    """A sound ZIP archive, with the manifest and the members as `change` leaves them."""
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    manifest = json.loads(members[archive.MANIFEST])
    change(manifest, members)
    with ZipFile(path.with_name("other.zip"), "w") as new:
        for name, content in (members | {archive.MANIFEST: json.dumps(manifest)}).items():
            new.writestr(name, content)
    return path.with_name("other.zip")


@pytest.fixture
def url(terminal):
    """Of the terminal's empty database, whose server stays up from one command to the next."""
    terminal.home.mkdir()
    with shared_server(Postgres(terminal.home, server_programs())) as url:
        yield url


def test_site_moves_to_an_empty_home_and_back_from_older_tables(
    chat, uploads, terminal, url, tmp_path
):
    cited = chat.ask(QUESTION)["citations"]
    chat.ask("tab\there, \\N, \\. dan\nbaris baru 🙂")
    Lesson.objects.first().likely_questions.create(heading="ROAS", text="balik modal iklan")
    secrets = [ToolKey.objects.signing(), Webhook.objects.create(url="https://crm.example/x")]
    back_up(tmp_path / "site.zip")

    restored = terminal.run("restore", "site.zip")

    assert restored.returncode == 0, restored.stderr
    assert "another secret key" in restored.stderr
    assert all(str(row) in restored.stderr for row in secrets)
    assert rows(url) == rows()
    assert files(terminal.home / "uploads") == files(uploads)
    assert len(files(uploads)) == 3
    asking = terminal.start("ask", "--course", "uji", "--json")
    again = json.loads(asking.communicate(QUESTION)[0])["citations"]
    assert cited
    assert [(each["lesson"], each["quote"], each["url"]) for each in again] == [
        (each["lesson"], each["quote"], each["url"]) for each in cited
    ]

    # The tables of a release that had no sessions yet. The next command backs up, then migrates.
    with psycopg.connect(url) as connection:
        connection.execute(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    assert terminal.run("clearsessions").returncode == 0
    (older,) = (terminal.home / "backups").iterdir()
    assert "tables/django_session" not in ZipFile(older).namelist()
    tables.empty()

    restore(older)

    assert len(rows()[0]["memory_turn"]) == 3
    assert not Session.objects.exists()


def test_site_in_use_is_refused(backup):
    before = rows()

    with pytest.raises(BackupError, match="already has accounts or courses"):
        restore(backup)

    assert rows() == before


@pytest.mark.usefixtures("emptied")
def test_wrong_files_are_refused_by_their_cause(backup, uploads):
    def outside(manifest, members):
        members["uploads/../out"] = members["uploads/empty.txt"]
        manifest["uploads"][0]["name"] = "../out"

    before = rows()
    for change, words in [
        (lambda _, members: members.update({"uploads/logo.webp": b"other"}), "damaged"),
        (lambda _, members: members.pop("tables/courses_user"), "damaged"),
        (lambda manifest, _: manifest.pop("tables"), "damaged"),
        (outside, "damaged"),
        (lambda manifest, _: manifest.update(release="12.0.1"), "made by Pandu 12.0.1"),
        (lambda manifest, _: manifest.update(format=2, tables=None), "too new"),
        (lambda manifest, _: manifest["migrations"].append(["memory", "0999_later"]), "too new"),
    ]:
        with pytest.raises(BackupError, match=words):
            restore(rewritten(backup, change))
    with pytest.raises(BackupError, match="No such file"):
        restore(backup.with_name("nothing.zip"))

    assert rows() == before
    assert files(uploads) == {}


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7), is_cut=st.booleans())
def test_damage_is_refused_unless_it_changes_nothing(backup, place, bit, is_cut):
    def content(path):
        with archive.open_archive(path) as (file, manifest):
            return manifest, [file.read(each.member) for each in manifest.tables + manifest.uploads]

    data = bytearray(backup.read_bytes())
    # From the end, where the archive's own structure is.
    at = -1 - int(place**4 * len(data))
    data[at] ^= 1 << bit
    backup.with_name("damaged.zip").write_bytes(data[:at] if is_cut else data)

    try:
        read = content(backup.with_name("damaged.zip"))
    except BackupError:
        return
    assert not is_cut
    assert read == content(backup)


@pytest.mark.usefixtures("emptied")
def test_failure_at_the_last_step_leaves_the_site_empty(backup, uploads, monkeypatch):
    def fail():
        assert User.objects.exists()
        assert files(uploads)
        raise OSError("No space left on device")

    before, _sequences = rows()
    monkeypatch.setattr(restoring, "_upgrade", fail)

    with pytest.raises(BackupError, match="nothing was changed: No space left"):
        restore(backup)

    assert rows()[0] == before
    assert files(uploads) == {}


def test_uploads_that_outlived_the_database_are_kept_only_if_equal(backup, uploads):
    before = files(uploads)
    tables.empty()
    (uploads / "logo.webp").write_bytes(b"another site's")
    with pytest.raises(BackupError, match=r"another logo\.webp"):
        restore(backup)
    (uploads / "logo.webp").unlink()
    redis_client().set("pandu:working:later", 1)
    redis_client().set("not-ours", 1)
    for_going_back = {"release": "12.0.1", "trigger": "upgrade"}

    restore(rewritten(backup, lambda manifest, _: manifest.update(for_going_back)))

    assert files(uploads) == before
    assert User.objects.exists()
    assert (redis_client().exists("pandu:working:later"), redis_client().delete("not-ours")) == (
        0,
        1,
    )


def test_every_migration_can_run_inside_a_restore():
    assert all(each.atomic for each in MigrationLoader(None).disk_migrations.values())


def test_data_of_another_major_version_is_not_opened(terminal):
    data = terminal.home / "postgres/data"
    data.mkdir(parents=True)
    (data / "PG_VERSION").write_text("17\n")

    assert_refused(terminal.run("up"), "PostgreSQL 17", "backup FILE", "restore FILE")

    assert files(data) == {"PG_VERSION": b"17\n"}
