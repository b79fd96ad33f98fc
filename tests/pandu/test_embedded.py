import os
import signal
import socket
import subprocess

import psycopg
import pytest
import redis

from pandu.embedded.processes import has_ended
from tests.pandu.terminal import SQL_SHELL, eventually, shell, sql


def test_commands_started_together_share_servers_until_the_last_one_ends(terminal):
    commands = [terminal.start(*shell(SQL_SHELL)) for _ in range(3)]
    assert [each.stdout.readline() for each in commands] == ["ready\n"] * 3
    assert len({sql(each, "SELECT pg_postmaster_start_time()") for each in commands}) == 1

    for command in commands:
        assert sql(command, "SELECT count(*) FROM courses_course") == "0"
        command.communicate()
        assert command.returncode == 0

    assert terminal.processes() == []


def test_servers_want_their_passwords(used_terminal):
    used_terminal.start_sql_shell()
    postgres, valkey = (
        int((used_terminal.home / name / "port").read_text()) for name in ("postgres", "valkey")
    )

    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(host="127.0.0.1", port=postgres, user="pandu", password="a guess")
    with pytest.raises(redis.AuthenticationError):
        redis.Redis("127.0.0.1", valkey).ping()


def test_ctrl_c_stops_the_servers_without_a_traceback(used_terminal):
    command = used_terminal.start_sql_shell(stderr=subprocess.PIPE)

    command.send_signal(signal.SIGINT)

    assert command.wait() == 130
    assert "Traceback" not in command.stderr.read()
    assert used_terminal.processes() == []


def test_servers_stop_when_their_only_command_is_killed(used_terminal):
    used_terminal.start_sql_shell().kill()

    assert eventually(lambda: not used_terminal.processes())


def test_data_survives_killing_everything_and_losing_the_port(used_terminal):
    sql(used_terminal.start_sql_shell(), "CREATE TABLE kept AS SELECT 'Ékspor' AS word")
    port = int((used_terminal.home / "postgres/port").read_text())
    used_terminal.kill_everything()
    assert eventually(lambda: not used_terminal.processes())
    # As after a reboot, the ids on record now belong to something else.
    (used_terminal.home / "postgres/data/postmaster.pid").write_text("1\n")
    (used_terminal.home / "valkey/process").write_text(f"{os.getpid()} 1.0")

    with socket.create_server(("127.0.0.1", port)):
        assert sql(used_terminal.start_sql_shell(), "SELECT lower(word) FROM kept") == "ékspor"


def test_backend_left_busy_by_a_killed_server_does_not_block_the_next(used_terminal):
    command = used_terminal.start_sql_shell(stderr=subprocess.DEVNULL)
    postgres = used_terminal.recorded("postgres/process")
    print("DO $$ BEGIN LOOP END LOOP; END $$", file=command.stdin, flush=True)
    watcher = used_terminal.start_sql_shell()
    busy = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO %'"
    assert eventually(lambda: sql(watcher, busy) == "1")

    keeper = postgres.parent()
    keeper.suspend()  # or it would clear the backend away itself
    for process in (command, watcher, postgres, keeper):
        process.kill()

    assert sql(used_terminal.start_sql_shell(), "SELECT 1") == "1"


def test_killed_server_or_keeper_is_replaced_under_a_running_command(used_terminal):
    command = used_terminal.start_sql_shell()
    postgres, valkey = (
        used_terminal.recorded("postgres/process"),
        used_terminal.recorded("valkey/process"),
    )
    port = int((used_terminal.home / "valkey/port").read_text())

    postgres.kill()
    valkey.parent().kill()

    assert eventually(lambda: has_ended(postgres) and has_ended(valkey) and is_listening(port))
    used_terminal.start_sql_shell().communicate()  # returns once the database answers again
    assert sql(command, "SELECT 1") == "1"


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
