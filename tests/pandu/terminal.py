"""Runs real commands on a data folder of their own, as an operator would."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil

from pandu.embedded.processes import has_ended, wait_until
from tests.paths import CHECKOUT

PATIENCE = 120
# Says when it has its servers, then runs each line of its input as SQL and prints the first value.
SQL_SHELL = """
import sys
from django.db import connection
print("ready", flush=True)
for line in sys.stdin:
    connection.close()
    with connection.cursor() as cursor:
        cursor.execute(line)
        print(cursor.fetchone()[0] if cursor.description else "done", flush=True)
"""


def eventually(condition):
    return wait_until(condition, PATIENCE)


def shell(code):
    return ["shell", "--no-imports", "--command", code]


def sql(process, statement):
    print(statement, file=process.stdin, flush=True)
    return process.stdout.readline().strip()


def assert_refused(result, *words):
    """One message that names the cause."""
    assert result.returncode != 0
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for word in words:
        assert word in result.stderr


class Terminal:
    def __init__(self, folder):
        folder.chmod(0o700)
        self.folder = folder
        self.home = folder.resolve() / "data folder"
        self.environment = os.environ | {
            "PANDU_HOME": str(self.home),
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self._started:
            with process:
                process.kill()
        assert eventually(lambda: not self.processes())

    def start(self, *arguments, stderr=None, **variables):
        process = subprocess.Popen(
            [sys.executable, CHECKOUT / "manage.py", *arguments],
            cwd=self.folder,
            env=self.environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )
        self._started.append(process)
        return process

    def run(self, *arguments, **variables):
        process = self.start(*arguments, stderr=subprocess.PIPE, **variables)
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def start_sql_shell(self, **options):
        process = self.start(*shell(SQL_SHELL), **options)
        assert process.stdout.readline() == "ready\n"
        return process

    def recorded(self, record):
        """The process that a file in the data folder names."""
        return psutil.Process(int((self.home / record).read_text().split()[0]))

    def processes(self):
        """Whatever runs in this terminal's folder: its commands and all that they started."""
        inside = f"{self.home.parent}/"
        return [
            process
            for process in psutil.process_iter(["cwd"])
            if f"{process.info['cwd']}/".startswith(inside) and not has_ended(process)
        ]

    def kill_everything(self):
        """Like a power cut: all are frozen first, so that none can tidy up after another."""
        victims = self.processes()
        for end in (psutil.Process.suspend, psutil.Process.kill):
            for victim in victims:
                with suppress(psutil.NoSuchProcess):
                    end(victim)
