"""Pandu behind a real PgBouncer in transaction mode, on the test run's own database."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from threading import Barrier
from unittest.mock import patch

import pytest
from django.db import connection, connections
from django.urls import reverse

from courses.models import Announcement
from pandu import database, folders
from pandu.backups import nightly
from pandu.embedded.ports import free_port
from pandu.upgrade import migrate_if_needed
from tests.pandu.terminal import shell
from tests.pandu.test_submissions import NEWS, browser, opened, twin
from tests.programs import find_program, listening

SESSIONS = 3
# Sessions take turns, so that whatever counts on keeping one fails at once.
CONFIGURATION = """
[databases]
{NAME} = host={HOST} port={PORT} timezone=Asia/Jakarta
[pgbouncer]
listen_addr = {HOST}
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
query_wait_timeout = 20
"""
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


def disconnect():
    connection.close()
    connection.close_pool()


@pytest.fixture
def pooler(course, tmp_path_factory):
    """Send this process through PgBouncer, and give the address for others."""
    folder, port, direct = tmp_path_factory.mktemp("pooler"), free_port(), connection.settings_dict
    (folder / "users.txt").write_text('"{USER}" "{PASSWORD}"\n'.format(**direct))
    (folder / "pooler.ini").write_text(CONFIGURATION.format(**direct, port=port, sessions=SESSIONS))
    user = ["--user=nobody"] if folders.is_root() else []
    command = [find_program("pgbouncer"), *user, "pooler.ini"]
    with listening(command, port, folder), patch.dict(direct, PORT=port):
        disconnect()
        with ExitStack() as stack:
            for _ in range(SESSIONS):
                stack.enter_context(database.connect()).execute("BEGIN")
        yield "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**direct)
        disconnect()


def value_of(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def test_second_start_question_download_and_backup(pooler, chat, terminal, settings, tmp_path):
    migrate_if_needed(may_upgrade=False)
    assert value_of(LOCKS) == 0
    assert terminal.run(*shell("print('up')"), DATABASE_URL=pooler).stdout == "up\n"
    assert {value_of("SHOW TIME ZONE") for _ in range(SESSIONS)} == {"UTC"}

    turn = chat.ask("Bagaimana cara menghitung ROAS?")
    assert turn["source"] == "extract"

    download = json.loads(b"".join(chat.client.get(reverse("download-data")).streaming_content))
    assert [row["answer"] for row in download["turns"]] == [turn["answer"]]

    settings.PANDU_BACKUP_FOLDER = tmp_path / "backups"
    nightly.back_up_if_due()
    assert len(list(settings.PANDU_BACKUP_FOLDER.glob("nightly-*.zip"))) == 1
    assert value_of(LOCKS) == 0


def test_admin_form_lists_its_choices(pooler, editor, course):
    page = browser(editor).get(reverse("admin:courses_lesson_add"))
    assert course.modules.first().title in page.text


def test_more_forms_at_once_than_sessions_are_each_saved_once(pooler, mentor, cohort):
    client, url = browser(mentor), reverse("cohort-announcements", args=[cohort.pk])
    forms = [opened(client, url) | NEWS for _ in range(SESSIONS + 1)] * 2
    start = Barrier(len(forms))

    def send(fields):
        start.wait()
        try:
            return twin(client).post(url, fields).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(forms)) as threads:
        assert set(threads.map(send, forms)) == {302}
    assert Announcement.objects.count() == SESSIONS + 1


def test_commands_that_wait_to_migrate_leave_sessions_to_the_one_that_does(pooler):
    def start():
        with database.migration_lock():
            pass

    with ThreadPoolExecutor(SESSIONS) as threads:
        with database.migration_lock():
            waiting = [threads.submit(start) for _ in range(SESSIONS)]
            assert not wait(waiting, timeout=0.5).done
            assert value_of(LOCKS) == 1
        assert [future.result() for future in waiting] == [None] * SESSIONS
