"""The embedded PostgreSQL."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from pandu import folders
from pandu.console import SetupError
from pandu.console import gettext as _
from pandu.embedded import processes
from pandu.embedded.ports import LOOPBACK
from pandu.embedded.programs import POSTGRES_MAJOR
from pandu.embedded.server import Server
from pandu.embedded.spawn import die_with_parent

INITDB_OPTIONS = [
    "--username=pandu",
    "--auth=reject",
    "--encoding=UTF8",
    "--locale=C",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
]


class Postgres(Server):
    name = "postgres"
    stop_signal = signal.SIGINT  # "fast shutdown": it doesn't wait for clients to leave

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def url(self) -> str:
        return f"postgres://pandu:{self.password}@{LOOPBACK}:{self.port}/pandu"

    def prepare(self) -> None:
        if not self.data.exists():
            self._create_cluster()
        self._refuse_another_version()
        _set_owner(self.data)
        # After a crash the id in this file may be another process's, which would block the start.
        (self.data / "postmaster.pid").unlink(missing_ok=True)

    def launch(self) -> subprocess.Popen[bytes]:
        options = ["-h", LOOPBACK, "-p", str(self.port), "-k", "", "-c", "log_checkpoints=off"]
        command = [str(self.programs / "postgres"), *options]
        return processes.launch(command, self.record, self.stop_signal, **_owner_options(self.data))

    def is_ready(self) -> bool:
        address = ["-h", LOOPBACK, "-p", str(self.port), "-U", "pandu"]
        return subprocess.call([self.programs / "pg_isready", "-q", *address], env={}) == 0

    def stop(self) -> None:
        crashed = self.record.exists() and (self.data / "postmaster.pid").exists()
        super().stop()
        if crashed:
            self._kill_orphans()

    def _refuse_another_version(self) -> None:
        stamp = self.data / "PG_VERSION"
        if stamp.exists() and (found := stamp.read_text().strip()) != POSTGRES_MAJOR:
            raise SetupError(
                _(
                    "The database in %(folder)s is PostgreSQL %(found)s's, and this Pandu has "
                    "PostgreSQL %(own)s, so it was not opened. Run `backup FILE` with the Pandu "
                    "that last used it, then `restore FILE` with this one and a new PANDU_HOME."
                )
                % {"folder": self.data, "found": found, "own": POSTGRES_MAJOR}
            )

    def _kill_orphans(self) -> None:
        """Kill backends that outlived a killed server: their shared memory blocks the next one."""
        orphans = [
            process
            for process in psutil.process_iter(["name", "cwd"])
            if process.info == {"name": "postgres", "cwd": str(self.data)}
        ]
        for orphan in orphans:
            with suppress(psutil.NoSuchProcess):
                orphan.kill()
        processes.wait_until(lambda: all(map(processes.has_ended, orphans)), 10)

    def _create_cluster(self) -> None:
        """Create the cluster under another name first, so that `data` is never half made."""
        for abandoned in self.folder.glob("draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=self.folder))
        _set_owner(draft)
        self._run(draft, "initdb", INITDB_OPTIONS)
        (draft / "pg_hba.conf").write_text(f"host all all {LOOPBACK}/32 scram-sha-256\n")
        single_user = ["--single", "-c", "exit_on_error=on", "-c", "log_min_error_statement=panic"]
        statements = f"CREATE DATABASE pandu\nALTER ROLE pandu PASSWORD '{self.password}'\n"
        self._run(draft, "postgres", [*single_user, "postgres"], statements)
        draft.rename(self.data)

    def _run(self, data: Path, program: str, arguments: list[str], statements: str = "") -> None:
        result = subprocess.run(
            [str(self.programs / program), *arguments],
            input=statements,
            capture_output=True,
            text=True,
            preexec_fn=die_with_parent(),
            **_owner_options(data),
        )
        if result.returncode:
            raise SetupError(
                _("Can't create the database in %(folder)s: %(reason)s")
                % {"folder": self.folder, "reason": result.stderr.strip()}
            )


def _set_owner(data: Path) -> None:
    """Make the data private and, under root, `nobody`'s: PostgreSQL refuses to run as root."""
    data.chmod(0o700)
    if folders.is_root() and data.stat().st_uid == 0:
        nobody = pwd.getpwnam("nobody")
        # The folder itself goes last: once it is handed over, so is everything in it.
        for path in [*data.rglob("*"), data]:
            os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)


def _owner_options(data: Path) -> dict[str, Any]:
    """Process options to work on `data` as its owner, unaffected by the caller's PG* variables."""
    if not folders.is_root():
        return {"cwd": data, "env": {"PGDATA": str(data)}}
    # The child enters the folder while still root. Through /proc it then needs no right to
    # the folders above, which may be private.
    path = "/proc/self/cwd" if sys.platform == "linux" else str(data)
    owner = data.stat()
    user = {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
    return {"cwd": data, "env": {"PGDATA": path}, **user}
